// The bodies and the land that the water mirrors, in their own colours.
//
// A rough surface spreads a mirror ray far more in elevation than sideways, which is why reflections at sea are upright
// streaks. So a pixel's rays are a vertical fan. It is narrow where it starts, so a reflection is sharp where a thing
// meets the water and blurs away from it. Each function gives the light times its share of the fan, and that share in alpha.
import package::bodies::shapes::NO_HIT;
import package::drawing::ground::{bed_at, ground_normal};
import package::drawing::trace::{Hit, body_albedo, trace};
import package::material::bodies::light_on_body;
import package::material::land::{ground_color, ground_light};
import package::material::light::Light;

// Bodies are reflected from this far, in metres, by this many rays. More smooths the blur.
const BODY_RANGE = 200.0;
const BODY_RAYS = 4;
// No ray is lower than this sine, or it would find the sea's own bed or a keel.
const LOWEST_RAY = 0.002;

// The land is stepped over from this many metres, and each step is this many times the last. They reach some 200 m.
const LAND_FIRST_STEP = 0.8;
const LAND_GROWTH = 2.0;
const LAND_STEPS = 9;
// Round the highest of those, each is cut into this many.
const FINE_STEPS = 8;
// That is not done where the land stays more than this many fans below the fan, as a beach does under most rays.
const CLEAR_FANS = 1.0;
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
    var shown = Hit(NO_HIT, 0u, 0u);
    var shown_direction = cone.direction;
    for (var ray = 0; ray < BODY_RAYS; ray++) {
        // The jitter moves the rays within their parts of the fan, so that several pictures fill it.
        let across = 2.0 * (f32(ray) + 0.5 + engine::jitter().y) / f32(BODY_RAYS) - 1.0;
        let rise = max(cone.direction.y + across * cone.spread, LOWEST_RAY);
        let direction = normalize(vec3f(cone.direction.x, rise, cone.direction.z));
        let hit = trace(cone.origin, direction, BODY_RANGE);
        if hit.range < NO_HIT {
            let footprint = cone.footprint + 2.0 * cone.spread * hit.range / f32(BODY_RAYS);
            paint += vec4f(body_albedo(hit, cone.origin + hit.range * direction, footprint), 1.0) / f32(BODY_RAYS);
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
    return paint * vec4f(light_on_body(shown, cone.origin + shown.range * shown_direction, -shown_direction, light), 1.0);
}

@if(!wired::bodies)
fn mirrored_bodies(cone: Cone, light: Light) -> vec4f {
    return vec4f();
}

// How far up the fan the land stands.
struct Skyline {
    // It is 0 at the bottom of the fan and 1 at its top, and may be beyond either.
    reach: f32,
    share: f32,
    // The distances of the step that stopped most of the fan, and of the one that stood highest.
    most_stopped_at: f32,
    highest_at: f32,
}

// Each step is `growth` times as far as the last.
fn find_skyline(cone: Cone, first: f32, growth: f32, steps: i32) -> Skyline {
    var skyline = Skyline();
    var most_stopped = 0.0;
    skyline.reach = -NO_HIT;
    var range = first;
    for (var step = 0; step < steps && skyline.share < 1.0; step++) {
        let at = cone.origin + range * cone.direction;
        let bed = bed_at(at.xz, LAND_FOOTPRINT * range);
        // Ground that is under the water mirrors nothing, however low the fan reaches.
        if bed > cone.origin.y {
            let reach = 0.5 + 0.5 * (bed - at.y) / (range * cone.spread);
            if reach > skyline.reach {
                skyline.reach = reach;
                skyline.highest_at = range;
            }
            if saturate(reach) - skyline.share > most_stopped {
                most_stopped = saturate(reach) - skyline.share;
                skyline.most_stopped_at = range;
            }
            skyline.share = saturate(skyline.reach);
        }
        range *= growth;
    }
    return skyline;
}

@if(wired::bed)
fn mirrored_land(cone: Cone, light: Light) -> vec4f {
    // Far water skips whole steps that are within its footprint, so that the others stay where they are.
    let skipped = floor(max(log(max(cone.footprint, 1e-6) / LAND_FIRST_STEP) / log(LAND_GROWTH), 0.0));
    let coarse = find_skyline(cone, LAND_FIRST_STEP * pow(LAND_GROWTH, skipped), LAND_GROWTH, LAND_STEPS);
    if coarse.reach < -CLEAR_FANS {
        return vec4f();
    }
    // Those steps pass over a ridge's top, which would show as bands. It lies within a step of the highest.
    let fine_growth = pow(LAND_GROWTH, 1.0 / f32(FINE_STEPS));
    let skyline = find_skyline(cone, coarse.highest_at * fine_growth / LAND_GROWTH, fine_growth, 2 * FINE_STEPS - 1);
    let share = skyline.share;
    if share == 0.0 {
        return vec4f();
    }
    let reached = skyline.most_stopped_at * inverseSqrt(fine_growth);
    var ground = point_at(cone.origin.xz + reached * cone.direction.xz, cone.footprint + cone.spread * reached);
    ground.world.y = bed_at(ground.rest, ground.footprint);
    let normal = ground_normal(ground.rest, ground.footprint, ground.world.y);
    return vec4f(ground_color(ground, normal, 0.0) * ground_light(normal, light), 1.0) * share;
}

@if(!wired::bed)
fn mirrored_land(cone: Cone, light: Light) -> vec4f {
    return vec4f();
}
