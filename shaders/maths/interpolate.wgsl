// One span of a curve through pairs of numbers. The editor's keys, in `src/editor/keys/curve.rs`, must agree with it.

// Its two ends, and the pairs on either side of it. Where the curve ends, a pair stands twice.
struct Span {
    before: vec2f,
    low: vec2f,
    high: vec2f,
    after: vec2f,
}

fn secant(start: vec2f, end: vec2f) -> f32 {
    let step = end - start;
    return select(0.0, step.y / step.x, step.x > 0.0);
}

// The harmonic mean of the secants (Fritsch and Butland 1984), with which the curve never overshoots.
fn tangent(before: f32, after: f32) -> f32 {
    return select(0.0, 2.0 * before * after / (before + after), before * after > 0.0);
}

// The curve at `origin + x`. The sum is never formed, so a small `x` keeps its bits beside a large origin.
// `eases` are the shares of its slope that it loses at each end.
fn along_span(span: Span, origin: f32, x: f32, is_smooth: bool, eases: vec2f) -> f32 {
    let width = span.high.x - span.low.x;
    let t = select(0.0, saturate((x - (span.low.x - origin)) / width), width > 0.0);
    if !is_smooth && all(eases == vec2f()) {
        return mix(span.low.y, span.high.y, t);
    }
    let own = secant(span.low, span.high);
    let rounded = vec2f(tangent(secant(span.before, span.low), own), tangent(own, secant(span.high, span.after)));
    let slopes = select(vec2f(own), rounded, is_smooth) * (1.0 - eases);
    // A cubic Hermite spline, as the smoothstep between its ends plus the tangents' part.
    let bend = width * t * (1.0 - t) * ((1.0 - t) * slopes.x - t * slopes.y);
    return mix(span.low.y, span.high.y, smoothstep(0.0, 1.0, t)) + bend;
}
