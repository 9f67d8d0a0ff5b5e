// Shades each pixel once: water where the rings or the plane beyond them were hit, and sky elsewhere.

import package::material::foam::{foam_coverage, foam_on, foam_radiance};
import package::material::light::{Light, crest_glow, daylight, light_entering, sky_reflection, sun_glitter};
import spume::camera::{NEAR, camera, ray_through};
import spume::math::{PI, finite_or};
import spume::waves::{compression, displaced, normal};

// In radians.
const SUN_RADIUS = 0.0075;
// The most that a half float holds.
const BRIGHTEST = 65000.0;
// The sea ends here, in metres, as it would at the horizon.
const FARTHEST = 200000.0;

// The water that a pixel covers: `width` across the line of sight, and longer along it the lower the view.
fn pixel_on_water(rest: vec2f, eye: vec3f, width: f32) -> Point {
    // What is seen of a far sea is the faces that lean towards the eye, so the view is never quite flat.
    let elongation = inverseSqrt(min(abs(eye.y) + 0.06, 1.0));
    var p = point_at(rest, width * elongation);
    p.stretch = eye.xz / max(length(eye.xz), 1e-6) * (elongation - 1.0);
    return p;
}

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
    let size = textureDimensions(write::picture);
    if any(id.xy >= size) {
        return;
    }
    let view = camera();
    let ray = ray_through(view, (vec2f(id.xy) + 0.5) / vec2f(size));
    let direction = normalize(ray);
    let pixel_angle = 2.0 * view.reach.y / (f32(size.y) * dot(ray, ray));
    let depth = textureLoad(read::depth, id.xy, 0).x;
    let drop = scene::sea_level() - view.eye.y;

    var color: vec3f;
    if depth > 0.0 || direction.y < 0.0 {
        var range = min(abs(drop / min(direction.y, -1e-9)), FARTHEST);
        var rest = direction.xz * range;
        if depth > 0.0 {
            range = length(ray) * NEAR / depth;
            rest = textureLoad(read::rest, id.xy, 0).xy;
        }
        color = shade_water(pixel_on_water(view.eye.xz + rest, -direction, range * pixel_angle), -direction, range);
    } else {
        color = shade_sky(direction, pixel_angle);
    }
    let finite = vec3f(finite_or(color.r, 0.0), finite_or(color.g, 0.0), finite_or(color.b, 0.0));
    textureStore(write::picture, id.xy, vec4f(clamp(finite, vec3f(0.0), vec3f(BRIGHTEST)), 1.0));
}
