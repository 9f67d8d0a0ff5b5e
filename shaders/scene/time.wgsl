import spume::math::TAU;

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let turns = cycle(1.0 / in.period);
    return Outputs(seconds(), turns, sin(TAU * turns));
}
