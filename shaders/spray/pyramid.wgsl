// The sums of the puffs, in a pyramid of grids that each have half the resolution of the last. A puff goes to the level
// on which it is a few texels wide, so a large one costs no more than a small one.
//
// All but the finest level are merged into the textures `puffs` and `puff_octaves`. Each pixel then reads those and the finest.
// Every such step favours the texels whose scene lies as far off as its own (joint bilateral upsampling), so that
// mist ends at an outline.
import package::drawing::picture::load_range;
import package::drawing::splats::{FIXED_ONE, Lighting, fixed_light, float_light};
import package::packing::HALF_MAX;

const LEVELS: u32 = node::PUFF_LEVELS;
// The level that the coarser ones are merged on.
const MERGED_LEVEL = 1u;
// The finest level is at most this large.
const MAX_SIZE = vec2u(node::PUFF_MAX_WIDTH, node::PUFF_MAX_HEIGHT);
// A texel whose range differs by this share counts half. Less keeps outlines sharper, and shows the texels more.
const RANGE_TOLERANCE = 0.03;
// The log2 of a puff's range is summed this many times finer than its depth.
const OCTAVE_SCALE = 32.0;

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

// Where a level lies in `puff_sums`. That holds all the depths, and then each of the other sums in the same way,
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
    return load_range(pixel * input::supersampling);
}

// `octave` is the log2 of the range in metres, and at least 0.
fn add_to_pyramid(level: Level, texel: vec2u, depth: f32, lighting: Lighting, octave: f32) {
    let fixed = u32(FIXED_ONE * depth + 0.5);
    if fixed > 0u {
        let index = sum_index(level, texel);
        let light = fixed_light(fixed, lighting);
        atomicAdd(&write::puff_sums[index], fixed);
        atomicAdd(&write::puff_sums[index + level.stride], light.x);
        atomicAdd(&write::puff_sums[index + 2u * level.stride], light.y);
        atomicAdd(&write::puff_sums[index + 3u * level.stride], light.z);
        atomicAdd(&write::puff_sums[index + 4u * level.stride], u32(OCTAVE_SCALE * f32(fixed) * octave + 0.5));
    }
}

struct Puffs {
    // As from `float_light`.
    light: vec3f,
    // The optical depth, and the sum of each puff's depth times the log2 of its range.
    depth: f32,
    octaves: f32,
}

fn add_puffs(sum: Puffs, term: Puffs, weight: f32) -> Puffs {
    return Puffs(sum.light + weight * term.light, sum.depth + weight * term.depth, sum.octaves + weight * term.octaves);
}

fn depth_sum(level: Level, texel: vec2u) -> u32 {
    return atomicLoad(&write::puff_sums[sum_index(level, texel)]);
}

fn load_sums(level: Level, texel: vec2u) -> Puffs {
    let index = sum_index(level, texel);
    let depth = depth_sum(level, texel);
    if depth == 0u {
        return Puffs();
    }
    let light = vec3u(
        atomicLoad(&write::puff_sums[index + level.stride]),
        atomicLoad(&write::puff_sums[index + 2u * level.stride]),
        atomicLoad(&write::puff_sums[index + 3u * level.stride]),
    );
    let octaves = atomicLoad(&write::puff_sums[index + 4u * level.stride]);
    return Puffs(float_light(light), f32(depth) / FIXED_ONE, f32(octaves) / (FIXED_ONE * OCTAVE_SCALE));
}

// One of the four texels round a place.
struct Tap {
    texel: vec2u,
    weight: f32,
}

// `middle` is in pixels.
fn place_on(level: Level, middle: vec2f) -> vec2f {
    return clamp(middle / f32(level.scale) - 0.5, vec2f(), vec2f(level.size - 1u));
}

// `range` is that of the scene there.
fn upsampling_tap(level: Level, middle: vec2f, range: f32, corner: u32) -> Tap {
    let at = place_on(level, middle);
    let side = vec2u(corner & 1u, corner >> 1u);
    let texel = min(vec2u(at) + side, level.size - 1u);
    let shares = mix(1.0 - fract(at), fract(at), vec2f(side));
    let other = abs(scene_behind(texel, level.scale));
    return Tap(texel, shares.x * shares.y / (RANGE_TOLERANCE + abs(other - range) / max(max(other, range), 1e-6)));
}

// A level's sums at a place, as for `upsampling_tap`.
fn upsample_sums(level: Level, middle: vec2f, range: f32) -> Puffs {
    let first = vec2u(place_on(level, middle));
    let last = min(first + 1u, level.size - 1u);
    let upper = depth_sum(level, first) | depth_sum(level, vec2u(last.x, first.y));
    let lower = depth_sum(level, vec2u(first.x, last.y)) | depth_sum(level, last);
    if (upper | lower) == 0u {
        return Puffs();
    }
    var sum = Puffs();
    var weights = 0.0;
    for (var corner = 0u; corner < 4u; corner++) {
        let tap = upsampling_tap(level, middle, range, corner);
        sum = add_puffs(sum, load_sums(level, tap.texel), tap.weight);
        weights += tap.weight;
    }
    return add_puffs(Puffs(), sum, 1.0 / weights);
}

@compute @workgroup_size(8, 8)
fn merge_puffs(@builtin(global_invocation_id) id: vec3u) {
    let level = pyramid_level(MERGED_LEVEL);
    let middle = (vec2f(id.xy) + 0.5) * f32(level.scale);
    let range = abs(scene_behind(id.xy, level.scale));
    var merged = load_sums(level, id.xy);
    for (var coarser = MERGED_LEVEL + 1u; coarser < LEVELS; coarser++) {
        merged = add_puffs(merged, upsample_sums(pyramid_level(coarser), middle, range), 1.0);
    }
    textureStore(write::puffs, id.xy, min(vec4f(merged.light, merged.depth), vec4f(HALF_MAX)));
    textureStore(write::puff_octaves, id.xy, vec4f(merged.octaves));
}

// The same for the merged levels. One filtered tap tells whether there is anything to find.
fn upsample_merged(middle: vec2f, range: f32) -> Puffs {
    let level = pyramid_level(MERGED_LEVEL);
    if textureSampleLevel(read::puffs, engine::clamp_sampler, middle / vec2f(level.size * level.scale), 0.0).w == 0.0 {
        return Puffs();
    }
    var sum = Puffs();
    var weights = 0.0;
    for (var corner = 0u; corner < 4u; corner++) {
        let tap = upsampling_tap(level, middle, range, corner);
        let stored = textureLoad(read::puffs, tap.texel, 0);
        sum = add_puffs(sum, Puffs(stored.xyz, stored.w, textureLoad(read::puff_octaves, tap.texel, 0).x), tap.weight);
        weights += tap.weight;
    }
    return add_puffs(Puffs(), sum, 1.0 / weights);
}

// All the puffs in front of a pixel.
fn puffs_at(pixel: vec2u) -> Puffs {
    let finest = pyramid_level(0u);
    let middle = vec2f(pixel) + 0.5;
    let range = abs(scene_behind(pixel, 1u));
    let merged = upsample_merged(middle, range);
    if finest.scale == 1u {
        return add_puffs(merged, load_sums(finest, pixel), 1.0);
    }
    return add_puffs(merged, upsample_sums(finest, middle, range), 1.0);
}
