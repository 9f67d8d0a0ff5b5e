// How fast the water, a body or the land in each pixel is moving, for motion vectors.
import package::bodies::shapes::{NO_HIT, velocity_at};
import package::drawing::picture::{is_scene_pixel, load_texel, shows_surface};
import package::drawing::trace::trace;
import package::drawing::view_ray::{screen_of, view_ray};
import package::packing::HALF_MAX;
import package::underwater::lens::lens_depth;
import spume::camera::camera;
import spume::math::finite_or_zero;
import spume::view::Movement;

// Ripples and glints do not ride with the water, and a long history would wipe them smooth. So near water takes the
// first share from each new frame. What is too far off to show them, and what has none, takes the second.
const RIPPLED_FRESHNESS = 0.3;
const STEADY_FRESHNESS = 0.1;
// The footprints, in metres, that count as near and as far.
const NEAR_FOOTPRINT = 0.05;
const FAR_FOOTPRINT = 0.6;
// A point is on a body within this share of its range, which the picture holds as a half float.
const BODY_TOLERANCE = 0.01;

// That of the body which a ray meets at about this range, or 0 if it meets none there.
fn body_velocity(direction: vec3f, range: f32) -> vec3f {
    let position = camera().eye + range * direction;
    let hit = trace(position - BODY_TOLERANCE * range * direction, direction, 2.0 * BODY_TOLERANCE * range);
    return select(vec3f(), velocity_at(input::bodies::body(hit.index), position), hit.range < NO_HIT);
}

fn find_movement(pixel: vec2u) -> Movement {
    let stored = load_texel(pixel);
    // Only the host knows how its own scene moves.
    if is_scene_pixel(stored) {
        return Movement(vec3f(), 1.0);
    }
    let ray = view_ray(pixel);
    let range = abs(stored.a);
    // Under water, caustics and shafts play over everything.
    let is_wet = lens_depth(screen_of(pixel)) > 0.0;
    if !shows_surface(stored, ray) {
        let velocity = body_velocity(ray.direction, range);
        return Movement(velocity, select(STEADY_FRESHNESS, RIPPLED_FRESHNESS, is_wet));
    }
    let is_water = stored.a > 0.0 || is_wet;
    if !is_water {
        return Movement(vec3f(), STEADY_FRESHNESS);
    }
    let distant = smoothstep(NEAR_FOOTPRINT, FAR_FOOTPRINT, ray.at_rest.footprint);
    return Movement(input::waves::velocity(ray.at_rest), mix(RIPPLED_FRESHNESS, STEADY_FRESHNESS, distant));
}

// A pass of its own, so that the probe need not bind all that the waves do.
@compute @workgroup_size(8, 8)
fn store_movement(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < engine::viewport()) {
        let movement = find_movement(id.xy * input::supersampling + input::supersampling / 2u);
        let packed = finite_or_zero(vec4f(movement.velocity, movement.freshness));
        textureStore(write::movement, id.xy, clamp(packed, vec4f(-HALF_MAX), vec4f(HALF_MAX)));
    }
}

// `foam` rides with the water, and so bears a long history. `spray` flies across it, and would leave trails.
fn movement_at(at: vec2u, foam: f32, spray: f32) -> Movement {
    let stored = textureLoad(read::movement, at, 0);
    let freshness = select(mix(stored.w, STEADY_FRESHNESS, saturate(foam)), stored.w, stored.w >= 1.0);
    return Movement(stored.xyz, mix(freshness, 1.0, sqrt(saturate(spray))));
}
