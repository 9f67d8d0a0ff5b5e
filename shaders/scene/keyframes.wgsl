// Keyframes: a curve over time, which repeats by itself, follows the scene's loop, or plays once.

import package::maths::interpolate::{COUNT, curve_at};
import package::scene::clock::{SplitTime, split_time};

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let start = input::points::at(0u).x;
    let duration = input::points::at(max(COUNT, 1u) - 1u).x - start;
    var time = split_time();
    if in.repeat && duration > 0.0 {
        time = SplitTime(start, duration * fract(cycle(1.0 / duration) - fract(start / duration)));
    } else if scene::loop_seconds() > 0.0 {
        time = SplitTime(0.0, scene::loop_seconds() * cycle(1.0 / scene::loop_seconds()));
    }
    return Outputs(curve_at(time.coarse, time.fine));
}
