// What a wet pixel's line of sight ends on. Both materials draw from this.
import package::bodies::shapes::NO_HIT;
import package::drawing::ground::bed_at;
import package::drawing::host_scene::{scene_hides_bed, scene_range};
import package::drawing::trace::{Hit, trace};
import package::drawing::view_ray::ViewRay;
import package::underwater::bed::trace_bed;
import spume::camera::camera;

const OPEN_WATER = 0u;
const SURFACE = 1u;
const BED = 2u;
const BODY = 3u;
const HOST_SCENE = 4u;

// The rings are taken to lie on the land where they are less than this far above it, in metres.
const SHORE_GAP = 0.005;

struct Sight {
    kind: u32,
    range: f32,
    // For a BODY.
    body: Hit,
}

// Nothing is looked for past `limit` metres, which is the range of OPEN_WATER.
fn sight_under_water(pixel: vec2u, ray: ViewRay, limit: f32) -> Sight {
    let eye = camera().eye;
    var sight = Sight(OPEN_WATER, limit, Hit());
    if textureLoad(read::depth, pixel, 0).x > 0.0 && ray.range < limit {
        sight.kind = select(SURFACE, BED, ray.hit.y - bed_at(ray.hit.xz, ray.at_rest.footprint) < SHORE_GAP);
        sight.range = ray.range;
    }
    let to_bed = trace_bed(eye, ray.direction, sight.range, ray.pixel_angle);
    if to_bed < NO_HIT {
        sight = Sight(BED, to_bed, Hit());
    }
    let body = trace(eye, ray.direction, sight.range);
    if body.range < NO_HIT {
        sight = Sight(BODY, body.range, body);
    }
    let to_scene = scene_range(pixel);
    if to_scene < sight.range || (sight.kind == BED && scene_hides_bed(ray, to_scene - sight.range, 0.0)) {
        sight = Sight(HOST_SCENE, to_scene, Hit());
    }
    return sight;
}
