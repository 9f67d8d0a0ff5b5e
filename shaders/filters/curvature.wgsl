// Slope and Curvature: the gradient and the Hessian of a field, by central differences on 3 × 3 taps.

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let step = max(in.step, p.footprint);
    // In rows along X.
    var values: array<f32, 9>;
    for (var tap = 0; tap < 9; tap++) {
        values[tap] = input::value(point_beside(p, step * vec2f(vec2i(tap % 3, tap / 3) - 1)));
    }
    let ahead = vec2f(values[5], values[7]) - values[4];
    let behind = vec2f(values[3], values[1]) - values[4];
    let bends = (ahead + behind) / (step * step);
    let twist = ((values[8] - values[6]) - (values[2] - values[0])) / (4.0 * step * step);
    // The Hessian's eigenvalues are `middle` ± `spread`.
    let middle = 0.5 * (bends.x + bends.y);
    let spread = length(vec2f(0.5 * (bends.x - bends.y), twist));
    let slope = length(ahead - behind) / (2.0 * step);
    return Outputs(slope, -2.0 * middle, max(spread - middle, 0.0), max(spread + middle, 0.0));
}
