// The G-buffer: the waves are read once a pixel, for the passes that follow.
//
// `shape` holds the slope along X and Z, the height above the mesh, and the compression.
// `statistics` holds the variances of the slopes that are averaged away and of those that are shown, and the
// standard deviation of the sea's height. Its alpha is 1 where the surface is seen from below.
import package::drawing::view_ray::{ViewRay, picture_size, screen_of, view_ray};
import package::material::unseen_slopes::unseen_slopes;
import package::material::water_point::{Water, water_at};
import package::material::wavelets::wavelet_slope;
import package::underwater::lens::lens_depth;
import spume::camera::camera;
import spume::waves::{compression, displaced, normal};

// Where a crest folds, its normal would point into the water. This keeps it up: less allows steeper faces.
const MIN_NORMAL_Y = 0.3;
// The most that is kept in a half float.
const MAX_LIFT = 6e4;

@compute @workgroup_size(8, 8)
fn gbuffer_shape(@builtin(global_invocation_id) id: vec3u) {
    let ray = view_ray(id.xy);
    if any(id.xy >= picture_size()) || ray.is_sky {
        return;
    }
    let water = input::waves::surface(ray.at_rest);
    let raw = normal(water);
    let tilt = input::regions::slope(displaced(ray.at_rest, water)) + wavelet_slope(ray.at_rest);
    // The underside of a lip sees no sky, so it is shaded as a wall that faces the eye.
    let wall = normalize(camera().eye.xz - ray.hit.xz + 1e-6) / MIN_NORMAL_Y;
    let slope = mix((raw.xz - tilt) / max(abs(raw.y), MIN_NORMAL_Y), wall, smoothstep(0.0, MIN_NORMAL_Y, -raw.y));
    // From the mesh, which is so near that half a float is enough.
    let lift = clamp(scene::sea_level() + water.displacement.y - ray.hit.y, -MAX_LIFT, MAX_LIFT);
    textureStore(write::shape, id.xy, vec4f(slope, lift, compression(water)));
}

@compute @workgroup_size(8, 8)
fn gbuffer_statistics(@builtin(global_invocation_id) id: vec3u) {
    let ray = view_ray(id.xy);
    if any(id.xy >= picture_size()) || ray.is_sky {
        return;
    }
    let sea = input::waves::statistics(ray.at_rest);
    let deviation = sqrt(sea.kept.height + sea.lost.height + 1e-4);
    let is_wet = lens_depth(screen_of(id.xy)) > 0.0;
    textureStore(write::statistics, id.xy, vec4f(unseen_slopes(sea, ray.at_rest.footprint), sea.kept.slope, deviation, f32(is_wet)));
}

// Lets the passes for dry pixels skip the others, with no further texture to bind.
fn is_seen_from_below(pixel: vec2u) -> bool {
    return textureLoad(read::statistics, pixel, 0).w > 0.0;
}

fn load_point(pixel: vec2u, ray: ViewRay) -> Point {
    let lift = textureLoad(read::shape, pixel, 0).z;
    var p = ray.at_rest;
    p.world = ray.hit + vec3f(0.0, lift, 0.0);
    return p;
}

fn load_water(pixel: vec2u, ray: ViewRay) -> Water {
    let shape = textureLoad(read::shape, pixel, 0);
    let statistics = textureLoad(read::statistics, pixel, 0);
    return water_at(load_point(pixel, ray), normalize(vec3f(shape.x, 1.0, shape.y)), shape.w, statistics.xyz);
}
