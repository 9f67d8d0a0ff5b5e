// Curve: reads the input `points`, which is level beyond its ends.
import package::maths::interpolate::{Span, along_span};

fn curve_at(x: f32) -> f32 {
    var low = 0u;
    while low + 1u < input::points::count && input::points::at(low + 1u).x <= x {
        low++;
    }
    let span = Span(input::points::at(max(low, 1u) - 1u), input::points::at(low), input::points::at(low + 1u), input::points::at(low + 2u));
    return along_span(span, 0.0, x, input::interpolation == input::interpolation::smooth, vec2f());
}

fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(curve_at(in.x));
}
