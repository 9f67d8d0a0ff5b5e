// Reads the waves once a pixel, for the passes that follow.
import package::drawing::sight::{Sight, picture_size, sight_through};
import spume::waves::{compression, normal};

struct Water {
    // Where the waves have put it.
    point: Point,
    normal: vec3f,
    // The variance of the slopes that the pixel is too wide to show, and of those that it does.
    blur: f32,
    shown: f32,
    // Above the mean level, in deviations.
    rise: f32,
    // From 0 at the mean level to 1 on a high, pinched crest.
    crest: f32,
}

@compute @workgroup_size(8, 8)
fn survey_shape(@builtin(global_invocation_id) id: vec3u) {
    let sight = sight_through(id.xy);
    if any(id.xy >= picture_size()) || sight.is_sky {
        return;
    }
    let water = input::waves::surface(sight.at_rest);
    let raw = normal(water);
    let tilt = input::regions::slope(spume::waves::displaced(sight.at_rest, water));
    // Where a crest folds, its normal would point into the water.
    let slope = (raw.xz - tilt) / max(abs(raw.y), 0.3);
    // From the mesh, which is so near that half a float is enough.
    let lift = clamp(scene::sea_level() + water.displacement.y - sight.hit.y, -6e4, 6e4);
    textureStore(write::shape, id.xy, vec4f(slope, lift, compression(water)));
}

@compute @workgroup_size(8, 8)
fn survey_statistics(@builtin(global_invocation_id) id: vec3u) {
    let sight = sight_through(id.xy);
    if any(id.xy >= picture_size()) || sight.is_sky {
        return;
    }
    let sea = input::waves::statistics(sight.at_rest);
    // Close up, ripples are separate glints and not a blur, so the surface is left nearly sharp.
    let ripples = sea.ripple_slope * mix(0.03, 1.0, smoothstep(0.0, 1.0, sight.at_rest.footprint));
    let deviation = sqrt(sea.kept.height + sea.lost.height + 1e-4);
    textureStore(write::statistics, id.xy, vec4f(sea.lost.slope + ripples, sea.kept.slope, deviation, 0.0));
}

fn point_seen(pixel: vec2u, sight: Sight) -> Point {
    var p = sight.at_rest;
    p.world = sight.hit + vec3f(0.0, textureLoad(read::shape, pixel, 0).z, 0.0);
    return p;
}

fn water_seen(pixel: vec2u, sight: Sight) -> Water {
    let p = point_seen(pixel, sight);
    let shape = textureLoad(read::shape, pixel, 0);
    let sea = textureLoad(read::statistics, pixel, 0);
    // A river may run far above the sea level without being a crest.
    let rise = min((p.world.y - scene::sea_level()) / sea.z, 3.5) * saturate(10.0 * sea.z);
    return Water(p, normalize(vec3f(shape.x, 1.0, shape.y)), sea.x, sea.y, rise, saturate(0.24 + 0.22 * rise + 0.12 * shape.w));
}

// Fine detail can turn a point that is plainly in view away from the eye.
fn facing(normal: vec3f, eye: vec3f) -> vec3f {
    return normalize(normal + eye * 1.4 * max(0.02 - dot(normal, eye), 0.0));
}

fn slope_variance(water: Water, bubbles: f32) -> f32 {
    return max(input::roughness(water.point), 0.0) * water.blur + 0.03 * bubbles + 2e-4;
}
