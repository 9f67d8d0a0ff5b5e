// The G-buffer: the waves are read once a pixel, for the passes that follow.
//
// `shape` holds the slope along X and Z, the height above the mesh, and the compression.
// `statistics` holds the variances of the slopes that are averaged away and of those that are shown, and the
// standard deviation of the sea's height. Its alpha is 1 where the surface is seen from below.
import package::drawing::view_ray::{ViewRay, picture_size, screen_of, view_ray};
import package::material::wavelets::wavelet_slope;
import package::underwater::lens::lens_depth;
import spume::camera::camera;
import spume::waves::{compression, displaced, normal};

// Where a crest folds, its normal would point into the water. This keeps it up: less allows steeper faces.
const MIN_NORMAL_Y = 0.3;
// The most that is kept in a half float.
const MAX_LIFT = 6e4;
// Close up, ripples are separate glints and not a blur, so only this share of their slopes roughens the surface.
const NEAR_RIPPLE_SHARE = 0.03;
// A river may run far above the sea level without being a crest. So a rise counts for at most this many deviations,
// and fades out where the waves' own deviation is under 1 / CALM_FADE metres.
const MAX_RISE = 3.5;
const CALM_FADE = 10.0;
// What makes a crest, and so its glow: a base, and a share for each deviation of height and each unit of compression.
const CREST_BASE = 0.24;
const CREST_BY_RISE = 0.22;
const CREST_BY_COMPRESSION = 0.12;
// A normal that faces the eye by less than this cosine is turned towards it, this many times as far as it falls short.
const MIN_FACING = 0.02;
const FACING_GAIN = 1.4;
// The slope variance that bubbles add, and that of the stillest water. The last sets the size of the sun in a mirror.
const BUBBLE_VARIANCE = 0.03;
const MIN_VARIANCE = 2e-4;

struct Water {
    // Where the waves have put it.
    point: Point,
    normal: vec3f,
    // The variance of the slopes that the pixel is too wide to show, and of those that it does.
    subpixel_variance: f32,
    resolved_variance: f32,
    // Above the mean level, in deviations.
    rise: f32,
    // From 0 at the mean level to 1 on a high, pinched crest.
    crest: f32,
}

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
    let ripples = sea.ripple_slope * mix(NEAR_RIPPLE_SHARE, 1.0, smoothstep(0.0, 1.0, ray.at_rest.footprint));
    let deviation = sqrt(sea.kept.height + sea.lost.height + 1e-4);
    let is_wet = lens_depth(screen_of(id.xy)) > 0.0;
    textureStore(write::statistics, id.xy, vec4f(sea.lost.slope + ripples, sea.kept.slope, deviation, f32(is_wet)));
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
    let deviation = statistics.z;
    var water: Water;
    water.point = load_point(pixel, ray);
    water.normal = normalize(vec3f(shape.x, 1.0, shape.y));
    water.subpixel_variance = statistics.x;
    water.resolved_variance = statistics.y;
    water.rise = min((water.point.world.y - scene::sea_level()) / deviation, MAX_RISE) * saturate(CALM_FADE * deviation);
    water.crest = saturate(CREST_BASE + CREST_BY_RISE * water.rise + CREST_BY_COMPRESSION * shape.w);
    return water;
}

// Fine detail can turn a point that is plainly in view away from the eye.
fn face_forward(normal: vec3f, to_eye: vec3f) -> vec3f {
    return normalize(normal + to_eye * FACING_GAIN * max(MIN_FACING - dot(normal, to_eye), 0.0));
}

// The roughness that the water is shaded with.
fn slope_variance(water: Water, bubbles: f32) -> f32 {
    return max(input::roughness(water.point), 0.0) * water.subpixel_variance + BUBBLE_VARIANCE * bubbles + MIN_VARIANCE;
}
