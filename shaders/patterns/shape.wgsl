import package::patterns::lattice::from_nearest_repeat;
import package::patterns::space::position_of;
import spume::math::{ease, turning};

// Each round takes the ellipse for its circle of curvature at the last guess.
fn ellipse_distance(at: vec2f, radii: vec2f) -> f32 {
    let place = abs(at);
    var way = vec2f(0.70710678);
    for (var round = 0; round < 4; round++) {
        let centre = (radii * radii - radii.yx * radii.yx) * way * way * way / radii;
        let onward = normalize(place - centre + 1e-9) * distance(radii * way, centre);
        way = normalize(saturate((centre + onward) / radii) + 1e-9);
    }
    return distance(place, radii * way) * select(1.0, -1.0, length(at / radii) < 1.0);
}

fn edge_distance(at: vec2f, half: vec2f, thickness: f32) -> f32 {
    let beyond = abs(at) - half;
    switch input::shape {
        case input::shape::box: {
            return length(max(beyond, vec2f())) + min(max(beyond.x, beyond.y), 0.0);
        }
        case input::shape::ring: {
            return abs(ellipse_distance(at, half)) - 0.5 * thickness;
        }
        case input::shape::band: {
            return beyond.y;
        }
        case input::shape::half_plane: {
            return at.x;
        }
        default: {
            return ellipse_distance(at, half);
        }
    }
}

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let at = turning(-in.rotation) * from_nearest_repeat(p, position_of(p) - in.center);
    let outside = edge_distance(at, 0.5 * in.size, in.thickness);
    let edge = 0.5 * max(in.softness, p.footprint);
    return Outputs(1.0 - ease(-edge, edge, outside), outside);
}
