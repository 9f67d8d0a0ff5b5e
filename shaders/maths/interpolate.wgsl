// Reads the curve in the input `points`, which is level beyond its ends.

const COUNT = input::points::count;

fn secant(first: u32) -> f32 {
    let step = input::points::at(first + 1u) - input::points::at(first);
    return select(0.0, step.y / step.x, step.x > 0.0);
}

// The harmonic mean of the secants (Fritsch and Butland 1984), with which the curve never overshoots.
fn tangent(index: u32) -> f32 {
    let before = select(0.0, secant(index - 1u), index > 0u);
    let after = secant(index);
    return select(0.0, 2.0 * before * after / (before + after), before * after > 0.0);
}

// The curve at `origin + x`. The sum is never formed, so a small `x` keeps its bits beside a large origin.
fn curve_at(origin: f32, x: f32) -> f32 {
    var first = 0u;
    while first + 1u < COUNT && input::points::at(first + 1u).x - origin <= x {
        first++;
    }
    let low = input::points::at(first);
    let high = input::points::at(first + 1u);
    let width = high.x - low.x;
    let t = select(0.0, saturate((x - (low.x - origin)) / width), width > 0.0);
    if input::interpolation == input::interpolation::linear {
        return mix(low.y, high.y, t);
    }
    // A cubic Hermite spline, as the smoothstep between its ends plus the tangents' part.
    let bend = width * t * (1.0 - t) * ((1.0 - t) * tangent(first) - t * tangent(first + 1u));
    return mix(low.y, high.y, smoothstep(0.0, 1.0, t)) + bend;
}
