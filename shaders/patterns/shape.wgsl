// Shape: the signed distance to a simple shape, which is negative inside, and a mask from it.

import package::patterns::lattice::from_nearest_repeat;
import package::patterns::space::position_of;
import spume::math::{ease, turning};

const ELLIPSE_ITERATIONS = 4;

// Each iteration takes the ellipse for its circle of curvature at the last guess.
fn ellipse_distance(position: vec2f, radii: vec2f) -> f32 {
    let folded = abs(position);
    var direction = vec2f(0.70710678);
    for (var iteration = 0; iteration < ELLIPSE_ITERATIONS; iteration++) {
        let curvature_center = (radii * radii - radii.yx * radii.yx) * direction * direction * direction / radii;
        let to_ellipse = normalize(folded - curvature_center + 1e-9) * distance(radii * direction, curvature_center);
        direction = normalize(saturate((curvature_center + to_ellipse) / radii) + 1e-9);
    }
    return distance(folded, radii * direction) * select(1.0, -1.0, length(position / radii) < 1.0);
}

fn signed_distance(position: vec2f, half_size: vec2f, thickness: f32) -> f32 {
    let beyond = abs(position) - half_size;
    switch input::shape {
        case input::shape::box: {
            return length(max(beyond, vec2f())) + min(max(beyond.x, beyond.y), 0.0);
        }
        case input::shape::ring: {
            return abs(ellipse_distance(position, half_size)) - 0.5 * thickness;
        }
        case input::shape::band: {
            return beyond.y;
        }
        case input::shape::half_plane: {
            return position.x;
        }
        default: {
            return ellipse_distance(position, half_size);
        }
    }
}

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let position = turning(-in.rotation) * from_nearest_repeat(p, position_of(p) - in.center);
    let outside = signed_distance(position, 0.5 * in.size, in.thickness);
    let edge = 0.5 * max(in.softness, p.footprint);
    return Outputs(1.0 - ease(-edge, edge, outside), outside);
}
