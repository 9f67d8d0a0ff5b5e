// The sums of the puffs, in a pyramid of grids that each have half the resolution of the last. A puff goes to the level
// on which it is a few texels wide, so a large one costs no more than a small one.
//
// All but the finest level are merged into the texture `puffs`. Each pixel then reads that and the finest. Every such step
// favours the texels whose scene lies as far off as its own (joint bilateral upsampling), so that mist ends at an outline.
import package::drawing::splats::{FIXED_ONE, Lighting, fixed_light, float_light};

const LEVELS: u32 = node::PUFF_LEVELS;
// The level that the coarser ones are merged on.
const MERGED_LEVEL = 1u;
// The finest level is at most this large.
const MAX_SIZE = vec2u(node::PUFF_MAX_WIDTH, node::PUFF_MAX_HEIGHT);
// A texel whose range differs by this share counts half. Less keeps outlines sharper, and shows the texels more.
const RANGE_TOLERANCE = 0.03;

// The pixels along a side of a texel of the finest level. The manifest's PUFF_SCALE is the same.
fn finest_scale() -> u32 {
    let scales = (engine::viewport() + MAX_SIZE - 1u) / MAX_SIZE;
    return max(scales.x, scales.y);
}

// It is padded, so that every level halves evenly.
fn level_size(level: u32) -> vec2u {
    let coarsest = finest_scale() << (LEVELS - 1u);
    return ((engine::viewport() + coarsest - 1u) / coarsest) << vec2u(LEVELS - 1u - level);
}

// The texels of the levels before this one, which are a geometric series.
fn texels_before(level: u32) -> u32 {
    let finest = level_size(0u).x * level_size(0u).y;
    return (4u * finest - ((4u * finest) >> (2u * level))) / 3u;
}

// Where a level lies in `puff_sums`. That holds all the depths, and then each of the light's three sums in the same way,
// so that neighbouring invocations add to neighbouring words.
struct Level {
    size: vec2u,
    // The pixels along a side of a texel.
    scale: u32,
    first: u32,
    // From one of a texel's sums to the next.
    stride: u32,
}

fn pyramid_level(level: u32) -> Level {
    return Level(level_size(level), finest_scale() << level, texels_before(level), texels_before(LEVELS));
}

fn sum_index(level: Level, texel: vec2u) -> u32 {
    return level.first + texel.y * level.size.x + texel.x;
}

// The range of the scene at the middle of a texel. It is negative unless that is water.
fn scene_behind(texel: vec2u, scale: u32) -> f32 {
    let pixel = min(texel * scale + scale / 2u, engine::viewport() - 1u);
    return textureLoad(read::picture, pixel * input::supersampling, 0).a;
}

fn add_to_pyramid(level: Level, texel: vec2u, depth: f32, lighting: Lighting) {
    let fixed = u32(FIXED_ONE * depth + 0.5);
    if fixed > 0u {
        let index = sum_index(level, texel);
        let light = fixed_light(fixed, lighting);
        atomicAdd(&write::puff_sums[index], fixed);
        atomicAdd(&write::puff_sums[index + level.stride], light.x);
        atomicAdd(&write::puff_sums[index + 2u * level.stride], light.y);
        atomicAdd(&write::puff_sums[index + 3u * level.stride], light.z);
    }
}

// The light as from `float_light`, and in w the optical depth.
fn load_sums(level: Level, texel: vec2u) -> vec4f {
    let index = sum_index(level, texel);
    let depth = atomicLoad(&write::puff_sums[index]);
    if depth == 0u {
        return vec4f();
    }
    let light = vec3u(
        atomicLoad(&write::puff_sums[index + level.stride]),
        atomicLoad(&write::puff_sums[index + 2u * level.stride]),
        atomicLoad(&write::puff_sums[index + 3u * level.stride]),
    );
    return vec4f(float_light(light), f32(depth) / FIXED_ONE);
}

// One of the four texels round a place.
struct Tap {
    texel: vec2u,
    weight: f32,
}

// `middle` is in pixels, and `range` is that of the scene there.
fn upsampling_tap(level: Level, middle: vec2f, range: f32, corner: u32) -> Tap {
    let at = clamp(middle / f32(level.scale) - 0.5, vec2f(), vec2f(level.size - 1u));
    let side = vec2u(corner & 1u, corner >> 1u);
    let texel = min(vec2u(at) + side, level.size - 1u);
    let shares = mix(1.0 - fract(at), fract(at), vec2f(side));
    let other = abs(scene_behind(texel, level.scale));
    return Tap(texel, shares.x * shares.y / (RANGE_TOLERANCE + abs(other - range) / max(max(other, range), 1e-6)));
}

// A level's sums at a place, as for `upsampling_tap`.
fn upsample_sums(level: Level, middle: vec2f, range: f32) -> vec4f {
    var sum = vec4f();
    var weights = 0.0;
    for (var corner = 0u; corner < 4u; corner++) {
        let tap = upsampling_tap(level, middle, range, corner);
        sum += tap.weight * load_sums(level, tap.texel);
        weights += tap.weight;
    }
    return sum / weights;
}

@compute @workgroup_size(8, 8)
fn merge_puffs(@builtin(global_invocation_id) id: vec3u) {
    let level = pyramid_level(MERGED_LEVEL);
    let middle = (vec2f(id.xy) + 0.5) * f32(level.scale);
    let range = abs(scene_behind(id.xy, level.scale));
    var merged = load_sums(level, id.xy);
    for (var coarser = MERGED_LEVEL + 1u; coarser < LEVELS; coarser++) {
        merged += upsample_sums(pyramid_level(coarser), middle, range);
    }
    textureStore(write::puffs, id.xy, min(merged, vec4f(6e4)));
}

// The same for the merged levels. One filtered tap tells whether there is anything to find.
fn upsample_merged(middle: vec2f, range: f32) -> vec4f {
    let level = pyramid_level(MERGED_LEVEL);
    if textureSampleLevel(read::puffs, engine::clamp_sampler, middle / vec2f(level.size * level.scale), 0.0).w == 0.0 {
        return vec4f();
    }
    var sum = vec4f();
    var weights = 0.0;
    for (var corner = 0u; corner < 4u; corner++) {
        let tap = upsampling_tap(level, middle, range, corner);
        sum += tap.weight * textureLoad(read::puffs, tap.texel, 0);
        weights += tap.weight;
    }
    return sum / weights;
}

// As from `load_sums`, for all the puffs in front of a pixel.
fn puffs_at(pixel: vec2u) -> vec4f {
    let finest = pyramid_level(0u);
    let middle = vec2f(pixel) + 0.5;
    let range = abs(scene_behind(pixel, 1u));
    let merged = upsample_merged(middle, range);
    if finest.scale == 1u {
        return merged + load_sums(finest, pixel);
    }
    return merged + upsample_sums(finest, middle, range);
}
