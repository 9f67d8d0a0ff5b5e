// Body Distance: the least of the bodies' signed distances, from the water's surface.

import package::bodies::shapes::{reach_of, solid_distance, solid_normal, to_local, velocity_at};
import spume::waves::{displaced, undisplaced};

// The distance given where there is no body, in metres.
const NO_BODY = 1e4;

struct Nearest {
    index: u32,
    distance: f32,
}

fn surface_at(p: Point) -> vec3f {
    if wired::waves {
        return displaced(p, input::waves::surface(undisplaced(p))).world;
    }
    return p.world;
}

fn nearest_body(position: vec3f) -> Nearest {
    var nearest = Nearest(0u, NO_BODY);
    for (var index = 0u; index < input::bodies::count(); index++) {
        let body = input::bodies::body(index);
        if distance(position, body.position) - reach_of(body) < nearest.distance {
            let gap = solid_distance(index, body, to_local(body, position));
            nearest = Nearest(select(nearest.index, index, gap < nearest.distance), min(gap, nearest.distance));
        }
    }
    return nearest;
}

fn out_distance(p: Point) -> f32 {
    return nearest_body(surface_at(p)).distance;
}

fn out_speed(p: Point) -> f32 {
    let position = surface_at(p);
    let nearest = nearest_body(position);
    if nearest.distance >= NO_BODY {
        return 0.0;
    }
    let body = input::bodies::body(nearest.index);
    let normal = body.turn * solid_normal(nearest.index, body, to_local(body, position));
    return dot(velocity_at(body, position - nearest.distance * normal), normal);
}
