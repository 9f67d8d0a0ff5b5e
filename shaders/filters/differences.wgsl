// Central differences over a footprint.

// Below this, in metres, a difference is lost in rounding far from the origin.
const MIN_RADIUS = 0.05;

// The points ahead and behind along X, and then along Z.
fn stencil_points(p: Point, radius: f32) -> array<Point, 4> {
    let x = vec2f(radius, 0.0);
    return array(point_beside(p, x), point_beside(p, -x), point_beside(p, x.yx), point_beside(p, -x.yx));
}

fn stencil_radius(p: Point) -> f32 {
    return max(0.5 * p.footprint, MIN_RADIUS);
}

// From the values at `stencil_points`.
fn central_difference(values: vec4f, radius: f32) -> vec2f {
    return (values.xz - values.yw) / (2.0 * radius);
}
