// Refraction: the bed, a body or the host's scene, seen through the water. Light is absorbed by Beer and Lambert's law,
// on its way down from the sun and back up to the eye, and the colour of deep water takes its place.
import package::drawing::ground::{bed_at, ground_normal};
import package::drawing::host_scene::Submerged;
import package::drawing::optics::{refract_into_water, sun_in_water};
import package::material::bodies::trace_secondary;
import package::material::caustics::{caustics_in_water, caustics_on_bed, entry_point};
import package::material::land::{ground_color, ground_light};
import package::material::light::Light;
import package::material::seabed::{MAX_OPTICAL_DEPTH, SUN_PATH, bed_wetness, descent};
import package::material::water_point::Water;
import spume::host::NO_SCENE;

// What a metre of depth adds to the footprint on the bed, in metres. More blurs a deep bed.
const BLUR_BY_DEPTH = 0.02;
// The same for its caustics, which the waves would otherwise scramble into noise.
const CAUSTIC_BLUR_BY_DEPTH = 0.028;
// The optical depth of the bubbles under whole foam. More wipes the caustics from under thinner foam.
const BUBBLE_DIFFUSION = 5.0;
// The bed is not looked for below this many metres.
const MAX_DEPTH = 200.0;
// The depth where a ray lands is kept within these multiples of that under the surface, or cliffs would smear.
const MIN_DEPTH_RATIO = 0.3;
const MAX_DEPTH_RATIO = 3.0;
// Bodies are looked for this far, in metres, and fade by this much more than the bed does, in 1/m.
const BODY_RANGE = 12.0;
const BODY_EXTINCTION = 0.3;
// How much of the caustics the host's scene takes. Its colour holds its shadows, where there would be none.
const SCENE_CAUSTICS = 0.6;

// What lies under a point of the surface.
struct Below {
    // Down to the bed, in metres.
    depth: f32,
    scene: Submerged,
    // The sun's irradiance without the shadows of bodies. The caustics hold those where they fall on the bed.
    sun: vec3f,
}

// The water that a refracted ray goes through.
struct Medium {
    // Its radiance where it has no bottom.
    deep: vec3f,
    // In 1/m.
    absorption: vec3f,
    // The share of the sunlight that its bubbles do not scatter. Only that makes caustics.
    clarity: f32,
}

// `bubbles` is as in a `Foam`.
fn through_water(water: Water, normal: vec3f, to_eye: vec3f, below: Below, deep: vec3f, bubbles: f32, light: Light) -> vec3f {
    let p = water.point;
    let medium = Medium(deep, max(input::absorption(p), vec3f()), exp(-BUBBLE_DIFFUSION * bubbles));
    let refracted = refract_into_water(-to_eye, normal);
    let limit = min(min(below.depth / descent(refracted), BODY_RANGE), below.scene.path);
    let body = trace_secondary(p.world, refracted, limit, light);
    if body.range < BODY_RANGE {
        return mix(deep, body.color, exp(-(medium.absorption + BODY_EXTINCTION) * 2.0 * body.range));
    }
    if below.scene.path < NO_SCENE {
        return over_scene(p, refracted, below.scene, medium, light);
    }
    var on_bed = light;
    on_bed.sun.irradiance = below.sun;
    return over_bed(p, refracted, below.depth, medium, on_bed);
}

// The host has lit its scene as if it were dry, so the light's way down is taken off it too.
fn over_scene(p: Point, refracted: vec3f, scene: Submerged, medium: Medium, light: Light) -> vec3f {
    let depth = max(p.world.y - scene.position.y, 0.0);
    let entry = entry_point(scene.position, depth, sun_in_water(light.sun.direction));
    let caustics = caustics_in_water(entry, depth, p.footprint + CAUSTIC_BLUR_BY_DEPTH * depth);
    let color = scene.color * mix(1.0, caustics, SCENE_CAUSTICS * medium.clarity);
    // A level view through a crest descends hardly at all, and yet has much water in its way.
    let path = max(depth * (SUN_PATH + 1.0 / descent(refracted)), scene.path);
    return mix(medium.deep, color, exp(-medium.absorption * path));
}

fn over_bed(p: Point, refracted: vec3f, depth_here: f32, medium: Medium, light: Light) -> vec3f {
    let least_absorption = min(medium.absorption.r, min(medium.absorption.g, medium.absorption.b));
    if depth_here * least_absorption > MAX_OPTICAL_DEPTH || depth_here > MAX_DEPTH {
        return medium.deep;
    }
    // One round of finding where the ray lands, as parallax mapping does.
    let aside = refracted.xz / descent(refracted);
    let depth_there = p.world.y - bed_at(p.world.xz + depth_here * aside, p.footprint);
    let depth = 0.5 * (depth_here + clamp(depth_there, MIN_DEPTH_RATIO * depth_here, MAX_DEPTH_RATIO * depth_here));
    var bed = point_at(p.world.xz + depth * aside, p.footprint + BLUR_BY_DEPTH * depth);
    bed.world.y = bed_at(bed.rest, bed.footprint);

    var focused = light;
    let caustics = caustics_on_bed(point_at(bed.rest, p.footprint + CAUSTIC_BLUR_BY_DEPTH * depth));
    focused.sun.irradiance *= mix(1.0, caustics, medium.clarity);
    let normal = ground_normal(bed.rest, bed.footprint, bed.world.y);
    let color = ground_color(bed, normal, bed_wetness(depth)) * ground_light(normal, focused);
    return mix(medium.deep, color, exp(-medium.absorption * depth * (SUN_PATH + length(vec3f(aside, 1.0)))));
}
