// The colour of water and of the foam on it.
import package::material::foam::{foam_on, foam_radiance};
import package::material::land::clearance;
import package::material::light::{Light, crest_glow, daylight, light_entering, sky_reflection, sun_glitter};
import package::material::shallows::through_water;
import package::material::solids::glimpse;
import spume::waves::{Surface, compression, normal, undisplaced};

// Where a crest folds, its normal would point into the water.
fn upward_normal(p: Point, water: Surface) -> vec3f {
    let raw = normal(water);
    let tilt = input::regions::slope(p);
    return normalize(vec3f(raw.x - tilt.x, max(abs(raw.y), 0.3), raw.z - tilt.y));
}

// The sky in the water, or a body or the land where that is in the way.
fn reflection(p: Point, n: vec3f, eye: vec3f, slope_variance: f32, light: Light) -> vec4f {
    let sky = sky_reflection(n, eye, slope_variance);
    let mirrored = reflect(-eye, n);
    let ray = vec3f(mirrored.x, abs(mirrored.y) + 0.5 * sqrt(slope_variance), mirrored.z);
    let solid = glimpse(p.world, normalize(ray), 200.0, light);
    if solid.a < 200.0 {
        return vec4f(sky.a * solid.rgb, sky.a);
    }
    let clear = clearance(p.world, ray, p.footprint);
    if clear >= 1.0 {
        return sky;
    }
    let land = 0.5 * (input::land_color(p).rgb + input::rock_color(p).rgb) * daylight(light);
    return vec4f(mix(0.6 * sky.a * land, sky.rgb, clear), sky.a);
}

// The sun's true path is tens of times brighter than foam, and would be one sheet of white. As an eye
// adapts to it, this keeps its shape and colour, and leaves white to the sharpest glints.
fn eased(glitter: vec3f, white: vec3f) -> vec3f {
    return glitter * pow(1.0 + 6.0 * glitter.g / max(white.g, 1e-6), -0.55);
}

fn shade_water(p: Point, water: Surface, eye: vec3f, depth: f32, coverage: f32, light: Light, in: Inputs) -> vec3f {
    let statistics = input::waves::statistics(undisplaced(p));
    let up = upward_normal(p, water);
    // Fine detail can turn a point that is plainly in view away from the eye.
    let n = normalize(up + eye * max(0.02 - dot(up, eye), 0.0));
    var foam = foam_on(p, coverage, in.flow);
    // There is no room for bubbles under a film.
    foam.bubbles *= saturate(depth / 0.4);

    // Close up, ripples are separate glints and not a blur, so the surface is left nearly sharp.
    let ripples = statistics.ripple_slope * mix(0.03, 1.0, smoothstep(0.0, 1.0, p.footprint));
    let slope_variance = max(in.roughness, 0.0) * (statistics.lost.slope + ripples) + 0.03 * foam.bubbles + 2e-4;

    let deviation = sqrt(statistics.kept.height + statistics.lost.height + 1e-4);
    // A river may run far above the sea level without being a crest.
    let rise = min(water.displacement.y / deviation, 3.5) * saturate(10.0 * deviation);
    let crest = saturate(0.24 + 0.22 * rise + 0.12 * compression(water));
    let own_color = mix(in.water_color.rgb, in.shallow_color.rgb, saturate(in.optical_mask));
    // Crests are lit from the sides too, and troughs are shaded, which shows the swell from above.
    let deep = own_color * light_entering(n, light) * max(1.1 + 0.18 * rise, 0.75) + in.glow_color.rgb * max(in.glow, 0.0) * crest_glow(n, eye, crest, light);
    let ruffling = statistics.kept.slope + statistics.lost.slope;
    let body = through_water(p, n, eye, depth, deep, max(in.absorption, vec3f()), ruffling, light)
        + in.foam_scattering_color.rgb * max(in.foam_scattering, 0.0) * foam.bubbles * daylight(light);

    let sky = reflection(p, n, eye, slope_variance, light);
    let glitter = eased(sun_glitter(n, eye, slope_variance, light.sun), daylight(light)) * pow(max(1.0 - foam.bubbles, 1e-3), 2.0);
    let hidden = foam.opacity * saturate(in.foam_opacity);
    let clear = body * (1.0 - sky.a) + sky.rgb + glitter * (1.0 - hidden);
    return mix(clear, foam_radiance(foam, n, eye, light, in), hidden);
}
