import package::maths::interpolate::{COUNT, curve_at};

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let start = input::points::at(0u).x;
    let duration = input::points::at(max(COUNT, 1u) - 1u).x - start;
    var time = seconds();
    if in.repeat && duration > 0.0 {
        time = start + duration * fract(cycle(1.0 / duration) - start / duration);
    } else if scene::loop_seconds() > 0.0 {
        time = scene::loop_seconds() * cycle(1.0 / scene::loop_seconds());
    }
    return Outputs(curve_at(time));
}
