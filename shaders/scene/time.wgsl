// Time: the seconds, and a cycle and a sine that stay exact however late it is.

import spume::math::TAU;

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let turns = cycle(1.0 / in.period);
    return Outputs(seconds(), turns, sin(TAU * turns));
}
