// Central differences over a footprint.

// Below this, in metres, a difference is lost in rounding far from the origin.
const LEAST_STEP = 0.05;

// The points ahead and behind along X, and then along Z.
fn points_round(p: Point, reach: f32) -> array<Point, 4> {
    let x = vec2f(reach, 0.0);
    return array(point_beside(p, x), point_beside(p, -x), point_beside(p, x.yx), point_beside(p, -x.yx));
}

fn reach_for(p: Point) -> f32 {
    return max(0.5 * p.footprint, LEAST_STEP);
}

// From the values at `points_round`.
fn slope_from(values: vec4f, reach: f32) -> vec2f {
    return (values.xz - values.yw) / (2.0 * reach);
}
