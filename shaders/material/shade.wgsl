// Shades each pixel once: water where the rings or the plane beyond them were hit, and sky elsewhere.

import package::drawing::sight::{picture_size, sight_through, store_pixel};
import package::material::foam::{foam_coverage, foam_on, foam_radiance};
import package::material::light::{Light, crest_glow, daylight, light_entering, sky_reflection, sun_glitter};
import spume::math::PI;
import spume::waves::{compression, displaced, normal};

// In radians.
const SUN_RADIUS = 0.0075;

fn shade_water(at_rest: Point, eye: vec3f, range: f32) -> vec3f {
    let water = input::waves::surface(at_rest);
    let statistics = input::waves::statistics(at_rest);
    let p = displaced(at_rest, water);
    let in = inputs(p);
    let coverage = foam_coverage(in);
    // Where a crest folds, its normal would point into the water.
    let raw = normal(water);
    let up = normalize(vec3f(raw.x, max(abs(raw.y), 0.3), raw.z));
    if input::show == input::show::coverage {
        return vec3f(coverage);
    }
    if input::show == input::show::normals {
        return 0.5 + 0.5 * up.xzy;
    }
    // Fine detail can turn a point that is plainly in view away from the eye.
    let n = normalize(up + eye * max(0.02 - dot(up, eye), 0.0));

    let light = Light(input::sky::sun(), input::sky::ambient());
    let foam = foam_on(p, coverage);
    // Close up, ripples are separate glints and not a blur, so the surface is left nearly sharp.
    let ripples = statistics.ripple_slope * mix(0.03, 1.0, smoothstep(0.0, 1.0, p.footprint));
    let slope_variance = max(in.roughness, 0.0) * (statistics.lost.slope + ripples) + 0.03 * foam.bubbles + 2e-4;

    let deviation = sqrt(statistics.kept.height + statistics.lost.height + 1e-4);
    let crest = saturate(0.24 + 0.22 * water.displacement.y / deviation + 0.12 * compression(water));
    let body = in.water_color.rgb * light_entering(n, light)
        + in.glow_color.rgb * max(in.glow, 0.0) * crest_glow(n, eye, crest, light)
        + in.foam_scattering_color.rgb * max(in.foam_scattering, 0.0) * foam.bubbles * daylight(light);
    let sky = sky_reflection(n, eye, slope_variance);
    let glitter = sun_glitter(n, eye, slope_variance, light.sun) * pow(max(1.0 - foam.bubbles, 1e-3), 2.0);
    let hidden = foam.opacity * saturate(in.foam_opacity);
    let clear = body * (1.0 - sky.a) + sky.rgb + glitter * (1.0 - hidden);

    let surface = mix(clear, foam_radiance(foam, n, light, in.foam_color.rgb), hidden);
    let fog = input::sky::fog(-eye, range);
    return mix(surface, fog.rgb, fog.a);
}

fn shade_sky(direction: vec3f, pixel_angle: f32) -> vec3f {
    let sun = input::sky::sun();
    let disc = saturate(0.5 + (SUN_RADIUS - distance(direction, sun.direction)) / pixel_angle);
    return input::sky::radiance(direction, pixel_angle) + disc * sun.irradiance / (PI * SUN_RADIUS * SUN_RADIUS);
}

@compute @workgroup_size(8, 8)
fn shade(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= picture_size()) {
        return;
    }
    let sight = sight_through(id.xy);
    if sight.is_sky {
        store_pixel(id.xy, shade_sky(sight.direction, sight.pixel_angle));
    } else {
        store_pixel(id.xy, shade_water(sight.at_rest, -sight.direction, sight.range));
    }
}
