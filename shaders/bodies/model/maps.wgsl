// Filters a model's textures, which lie in its buffer. A map is the row that describes its finest level, or 0 for none.
// Such a row is (the word of its first texel, its width, its height, a byte each for its two wraps and its count of levels).
import package::bodies::model::layout::word_at;

// The other wrap is to repeat.
const CLAMP = 1u;
const MIRROR = 2u;

fn wrapped(texel: vec2f, size: vec2f, wraps: vec2u) -> vec2u {
    let repeated = texel - size * floor((texel + 0.5) / size);
    let twice = texel - 2.0 * size * floor((texel + 0.5) / (2.0 * size));
    let mirrored = min(twice, 2.0 * size - 1.0 - twice);
    return vec2u(clamp(select(select(repeated, mirrored, wraps == vec2u(MIRROR)), texel, wraps == vec2u(CLAMP)), vec2f(), size - 1.0));
}

fn texel_at(level: vec4u, x: u32, y: u32) -> vec4f {
    return unpack4x8unorm(word_at(level.x + y * level.y + x));
}

// Bilinear, and as it is stored.
fn sample_level(row: u32, uv: vec2f) -> vec4f {
    let level = read::model[row];
    let size = vec2f(level.yz);
    let wraps = (vec2u(level.w) >> vec2u(0u, 8u)) & vec2u(0xffu);
    let texels = uv * size - 0.5;
    let low = wrapped(floor(texels), size, wraps);
    let high = wrapped(floor(texels) + 1.0, size, wraps);
    let t = fract(texels);
    return mix(
        mix(texel_at(level, low.x, low.y), texel_at(level, high.x, low.y), t.x),
        mix(texel_at(level, low.x, high.y), texel_at(level, high.x, high.y), t.x),
        t.y,
    );
}

// From the nearest mip level. `footprint` is in texture coordinates.
fn sample_map(map: u32, uv: vec2f, footprint: f32) -> vec4f {
    if map == 0u {
        return vec4f(1.0);
    }
    let finest = read::model[map];
    let texels = footprint * sqrt(f32(finest.y * finest.z));
    return sample_level(map + min(u32(round(log2(max(texels, 1.0)))), (finest.w >> 16u) - 1u), uv);
}
