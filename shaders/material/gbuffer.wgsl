// The G-buffer: the waves are read once a pixel, for the passes that follow.
//
// `shape` holds half floats: in one layer the slope along X and Z, and in the other the height above the mesh and the compression.
// `statistics` holds the logarithms of the variances of the slopes that are averaged away and of those that are shown, and of
// the standard deviation of the sea's height. Its last bit is set where the surface is seen from below.
import package::drawing::view_ray::{ViewRay, picture_size, screen_of, view_ray};
import package::material::unseen_slopes::unseen_slopes;
import package::material::water_point::{Water, water_at};
import package::material::wavelets::wavelet_slope;
import package::packing::{pack_halves, pack_shares, unpack_shares};
import package::underwater::lens::lens_depth;
import spume::camera::camera;
import spume::waves::{compression, displaced, normal};

// Where a crest folds, its normal would point into the water. This keeps it up: less allows steeper faces.
const MIN_NORMAL_Y = 0.3;
// The statistics' bits, the log2 of the least of each, and how many octaves each spans. A step is at most 1.4%.
const STATISTICS_BITS = vec4u(11u, 10u, 10u, 1u);
const LEAST_OCTAVES = vec3f(-20.0, -18.0, -7.0);
const OCTAVES = vec3f(22.0, 20.0, 14.0);

@compute @workgroup_size(16, 16)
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
    let lift = scene::sea_level() + water.displacement.y - ray.hit.y;
    let words = pack_halves(vec4f(slope, lift, compression(water)));
    textureStore(write::shape, id.xy, 0, vec4u(words.x));
    textureStore(write::shape, id.xy, 1, vec4u(words.y));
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
    let octaves = log2(max(vec3f(unseen_slopes(sea, ray.at_rest.footprint), sea.kept.slope, deviation), exp2(LEAST_OCTAVES)));
    let word = pack_shares(vec4f((octaves - LEAST_OCTAVES) / OCTAVES, f32(is_wet)), STATISTICS_BITS);
    textureStore(write::statistics, id.xy, vec4u(word));
}

fn load_statistics(pixel: vec2u) -> vec4f {
    let shares = unpack_shares(textureLoad(read::statistics, pixel, 0).x, STATISTICS_BITS);
    return vec4f(exp2(LEAST_OCTAVES + OCTAVES * shares.xyz), shares.w);
}

fn load_slope(pixel: vec2u) -> vec2f {
    return unpack2x16float(textureLoad(read::shape, pixel, 0, 0).x);
}

fn load_lift_and_compression(pixel: vec2u) -> vec2f {
    return unpack2x16float(textureLoad(read::shape, pixel, 1, 0).x);
}

// Lets the passes for dry pixels skip the others, with no further texture to bind.
fn is_seen_from_below(pixel: vec2u) -> bool {
    return load_statistics(pixel).w > 0.0;
}

fn load_point(pixel: vec2u, ray: ViewRay) -> Point {
    let lift = load_lift_and_compression(pixel).x;
    var p = ray.at_rest;
    p.world = ray.hit + vec3f(0.0, lift, 0.0);
    return p;
}

fn load_water(pixel: vec2u, ray: ViewRay) -> Water {
    let slope = load_slope(pixel);
    let normal = normalize(vec3f(slope.x, 1.0, slope.y));
    return water_at(load_point(pixel, ray), normal, load_lift_and_compression(pixel).y, load_statistics(pixel).xyz);
}
