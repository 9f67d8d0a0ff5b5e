// Filters 32-bit float textures, which not every GPU's samplers will.

// The second mip level is skipped when it would have less weight than this.
const MIN_MIP_WEIGHT = 1e-3;
// For a shaded point, two levels are blended over only this share of the way from one to the other. Drivers do the
// same, and call it brilinear filtering. It saves a third of the loads.
const SHADED_BLEND = 0.3;

fn load_texel(map: texture_2d<f32>, texel: vec2i, size: vec2i, level: u32, repeats: bool) -> vec4f {
    return textureLoad(map, select(clamp(texel, vec2i(), size - 1), (texel + size) % size, repeats), level);
}

// `uv` runs from 0 to 1 across the map.
fn bilinear(map: texture_2d<f32>, uv: vec2f, level: u32, repeats: bool) -> vec4f {
    let size = max(vec2i(textureDimensions(map)) >> vec2u(level), vec2i(1));
    let texels = select(saturate(uv), fract(uv), repeats) * vec2f(size) - 0.5;
    let first = vec2i(floor(texels));
    let t = fract(texels);
    let low = mix(load_texel(map, first, size, level, repeats), load_texel(map, first + vec2i(1, 0), size, level, repeats), t.x);
    let high = mix(load_texel(map, first + vec2i(0, 1), size, level, repeats), load_texel(map, first + 1, size, level, repeats), t.x);
    return mix(low, high, t.y);
}

fn trilinear(map: texture_2d<f32>, uv: vec2f, footprint_texels: f32, repeats: bool, is_shaded: bool) -> vec4f {
    var lod = min(log2(max(footprint_texels, 1.0)), f32(textureNumLevels(map) - 1u));
    if is_shaded {
        lod = floor(lod) + saturate(0.5 + (fract(lod) - 0.5) / SHADED_BLEND);
    }
    var value = bilinear(map, uv, u32(lod), repeats);
    if fract(lod) > MIN_MIP_WEIGHT {
        value = mix(value, bilinear(map, uv, u32(lod) + 1u, repeats), fract(lod));
    }
    return value;
}
