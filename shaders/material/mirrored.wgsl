// The bodies and the land that the water mirrors, in their own colours.
//
// A rough surface spreads a mirror ray far more in elevation than sideways, which is why reflections at sea are upright
// streaks. So a pixel's rays are a vertical fan. It is narrow where it starts, so a reflection is sharp where a thing
// meets the water and blurs away from it. Each function gives the light times its share of the fan, and that share in alpha.
import package::bodies::shapes::NO_HIT;
import package::drawing::ground::{bed_at, ground_normal};
import package::drawing::trace::{Hit, trace};
import package::material::bodies::{body_albedo, light_on_body};
import package::material::land::{ground_color, ground_light};
import package::material::light::Light;

// Bodies are reflected from this far, in metres, by this many rays. More smooths the blur.
const BODY_RANGE = 200.0;
const BODY_RAYS = 5;
// No ray is lower than this sine, or it would find the sea's own bed or a keel.
const LOWEST_RAY = 0.002;

// The land is stepped over from this many metres, and each step is this many times the last. They reach some 400 m.
const LAND_FIRST_STEP = 0.3;
const LAND_GROWTH = 1.9;
const LAND_STEPS = 12;
// The bed is read with this share of the distance as its footprint.
const LAND_FOOTPRINT = 0.1;

struct Cone {
    origin: vec3f,
    // A unit vector.
    direction: vec3f,
    // Half the fan's angle, in radians.
    spread: f32,
    // At its origin, in metres.
    footprint: f32,
}

@if(wired::bodies)
fn mirrored_bodies(cone: Cone, light: Light) -> vec4f {
    var paint = vec4f();
    var shown = Hit(NO_HIT, 0u);
    var shown_direction = cone.direction;
    for (var ray = 0; ray < BODY_RAYS; ray++) {
        // The jitter moves the rays within their parts of the fan, so that several pictures fill it.
        let across = 2.0 * (f32(ray) + 0.5 + engine::jitter().y) / f32(BODY_RAYS) - 1.0;
        let rise = max(cone.direction.y + across * cone.spread, LOWEST_RAY);
        let direction = normalize(vec3f(cone.direction.x, rise, cone.direction.z));
        let hit = trace(cone.origin, direction, BODY_RANGE);
        if hit.range < NO_HIT {
            paint += vec4f(body_albedo(hit.index, cone.origin + hit.range * direction), 1.0) / f32(BODY_RAYS);
            // Only one finds a normal: the middle ray, or the nearest to it that has hit.
            if shown.range == NO_HIT || 2 * ray < BODY_RAYS {
                shown = hit;
                shown_direction = direction;
            }
        }
    }
    if paint.a == 0.0 {
        return vec4f();
    }
    return paint * vec4f(light_on_body(shown, cone.origin + shown.range * shown_direction, light), 1.0);
}

@if(!wired::bodies)
fn mirrored_bodies(cone: Cone, light: Light) -> vec4f {
    return vec4f();
}

// The share of the fan that the land takes is how far up it the skyline stands.
@if(wired::bed)
fn mirrored_land(cone: Cone, light: Light) -> vec4f {
    var share = 0.0;
    // The mean of the distances at which the fan is stopped, times that share.
    var weighted_range = 0.0;
    var last_range = 0.0;
    // How far the middle ray was above the ground there.
    var last_height = max(cone.origin.y - bed_at(cone.origin.xz, cone.footprint), 0.0);
    var range = LAND_FIRST_STEP + cone.footprint;
    for (var step = 0; step < LAND_STEPS && share < 1.0; step++) {
        let at = cone.origin + range * cone.direction;
        let bed = bed_at(at.xz, LAND_FOOTPRINT * range);
        // Ground that is under the water mirrors nothing, however low the fan reaches.
        let covered = select(0.0, saturate(0.5 + 0.5 * (bed - at.y) / (range * cone.spread)), bed > cone.origin.y);
        // If that ray is now in the ground, it went in where a straight line between the two steps would.
        let past_entry = saturate((bed - at.y) / max(last_height + bed - at.y, 1e-6));
        weighted_range += max(covered - share, 0.0) * mix(range, last_range, past_entry);
        last_height = max(at.y - bed, 0.0);
        share = max(share, covered);
        last_range = range;
        range *= LAND_GROWTH;
    }
    if share == 0.0 {
        return vec4f();
    }
    let reached = weighted_range / share;
    var ground = point_at(cone.origin.xz + reached * cone.direction.xz, cone.footprint + cone.spread * reached);
    ground.world.y = bed_at(ground.rest, ground.footprint);
    let normal = ground_normal(ground.rest, ground.footprint, ground.world.y);
    return vec4f(ground_color(ground, normal, 0.0) * ground_light(normal, light), 1.0) * share;
}

@if(!wired::bed)
fn mirrored_land(cone: Cone, light: Light) -> vec4f {
    return vec4f();
}
