// Filters 32-bit float textures, which not every GPU's samplers will.

fn texel_of(map: texture_2d<f32>, texel: vec2i, size: vec2i, level: u32, repeats: bool) -> vec4f {
    return textureLoad(map, select(clamp(texel, vec2i(), size - 1), (texel + size) % size, repeats), level);
}

// `at` runs from 0 to 1 across the map.
fn bilinear(map: texture_2d<f32>, at: vec2f, level: u32, repeats: bool) -> vec4f {
    let size = max(vec2i(textureDimensions(map)) >> vec2u(level), vec2i(1));
    let texels = select(saturate(at), fract(at), repeats) * vec2f(size) - 0.5;
    let first = vec2i(floor(texels));
    let t = fract(texels);
    let low = mix(texel_of(map, first, size, level, repeats), texel_of(map, first + vec2i(1, 0), size, level, repeats), t.x);
    let high = mix(texel_of(map, first + vec2i(0, 1), size, level, repeats), texel_of(map, first + 1, size, level, repeats), t.x);
    return mix(low, high, t.y);
}

// `texels` is the width of the footprint.
fn trilinear(map: texture_2d<f32>, at: vec2f, texels: f32, repeats: bool) -> vec4f {
    let lod = min(log2(max(texels, 1.0)), f32(textureNumLevels(map) - 1u));
    var value = bilinear(map, at, u32(lod), repeats);
    if fract(lod) > 1e-3 {
        value = mix(value, bilinear(map, at, u32(lod) + 1u, repeats), fract(lod));
    }
    return value;
}
