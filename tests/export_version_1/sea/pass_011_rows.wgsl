@group(0) @binding(0) var<storage, read> arguments__0: array<array<f32, 5>>;

struct Point__1 {
    // X and Z before the waves move it, in metres.
    rest: vec2f,
    // Where it is after they have.
    world: vec3f,
    // The width in metres that the answer stands for. Finer detail should be averaged away.
    footprint: f32,
    // Zero for a round footprint. Otherwise it is 1 + length(stretch) times longer this way, and as much narrower across.
    stretch: vec2f,
    // How `rest` changes for a step across the real water, once transforms have turned and scaled it.
    frame: mat2x2f,
    // False where no camera is looking: in samples, in bakes and under floating bodies.
    is_seen: bool,
}

fn sea_level__2() -> f32 { let words = values__[0u]; return bitcast<f32>(words.x); }

fn has_camera__3() -> bool { let words = values__[1u]; return words.x != 0u; }

fn point_at__4(rest: vec2f, footprint: f32) -> Point__1 {
    let world = vec3f(rest.x, sea_level__2(), rest.y);
    return Point__1(rest, world, footprint, vec2f(0), mat2x2f(1.0, 0.0, 0.0, 1.0), has_camera__3());
}

struct Domain__5 {
    // The least corner, in texels from the origin.
    corner: vec2f,
    // In metres.
    texel_size: vec2f,
    resolution: vec2i,
    // 1 for a tile, and otherwise 0.
    repeats: u32,
}

fn to_uv__6(domain: Domain__5, position: vec2f) -> vec2f {
    return (position / domain.texel_size - domain.corner) / vec2f(domain.resolution);
}

const space__7 = 0u;

const rest__8 = 0u;

fn position_of__9(p: Point__1) -> vec2f {
    return select(p.world.xz, p.rest, space__7 == rest__8);
}

fn load_texel__10(map: texture_2d<f32>, texel: vec2i, size: vec2i, level: u32, repeats: bool) -> vec4f {
    return textureLoad(map, select(clamp(texel, vec2i(0), size - 1), (texel + size) % size, repeats), level);
}

fn bilinear__11(map: texture_2d<f32>, uv: vec2f, level: u32, repeats: bool) -> vec4f {
    let size = max(vec2i(textureDimensions(map)) >> vec2u(level), vec2i(1));
    let texels = select(saturate(uv), fract(uv), repeats) * vec2f(size) - 0.5;
    let first = vec2i(floor(texels));
    let t = fract(texels);
    let low = mix(load_texel__10(map, first, size, level, repeats), load_texel__10(map, first + vec2i(1, 0), size, level, repeats), t.x);
    let high = mix(load_texel__10(map, first + vec2i(0, 1), size, level, repeats), load_texel__10(map, first + 1, size, level, repeats), t.x);
    return mix(low, high, t.y);
}

const MIN_MIP_WEIGHT__12 = 1e-3;

fn trilinear__13(map: texture_2d<f32>, uv: vec2f, footprint_texels: f32, repeats: bool) -> vec4f {
    let lod = min(log2(max(footprint_texels, 1.0)), f32(textureNumLevels(map) - 1u));
    var value = bilinear__11(map, uv, u32(lod), repeats);
    if fract(lod) > MIN_MIP_WEIGHT__12 {
        value = mix(value, bilinear__11(map, uv, u32(lod) + 1u, repeats), fract(lod));
    }
    return value;
}

@group(0) @binding(1) var stored__14: texture_2d<f32>;

const domain__15 = 1u;

const window__16 = 0u;

fn is_simulating__17() -> bool { let words = values__[2u]; return words.x != 0u; }

fn edge_fade__18(domain: Domain__5, uv: vec2f, start: f32, end: f32) -> f32 {
    let from_center = abs(2.0 * uv - 1.0);
    return select(1.0 - smoothstep(start, end, max(from_center.x, from_center.y)), 1.0, domain.repeats != 0u);
}

const WINDOW_FADE_START__19 = 0.8;

const REGION_FADE__20 = 0.02;

fn stored_weight__21(domain: Domain__5, uv: vec2f) -> f32 {
    if domain__15 == window__16 && !is_simulating__17() {
        return edge_fade__18(domain, uv, WINDOW_FADE_START__19, 1.0);
    }
    return edge_fade__18(domain, uv, 1.0, 1.0 + 2.0 * REGION_FADE__20);
}

fn narrow__22(four: vec4f) -> f32 {
    return four.x;
}

fn outside__23() -> f32 { let words = values__[3u]; return bitcast<f32>(words.x); }

fn input_outside__24(p: Point__1) -> f32 {
    return outside__23();
}

fn sample_stored__25(p: Point__1, domain: Domain__5) -> f32 {
    let uv = to_uv__6(domain, position_of__9(p));
    let footprint_texels = p.footprint / max(domain.texel_size.x, domain.texel_size.y);
    let value = trilinear__13(stored__14, uv, footprint_texels, domain.repeats != 0u);
    let weight = stored_weight__21(domain, uv);
    if weight >= 1.0 {
        return narrow__22(value);
    }
    return mix(input_outside__24(p), narrow__22(value), weight);
}

fn tile_size__26() -> f32 { let words = values__[4u]; return bitcast<f32>(words.x); }

fn region__27(center: vec2f, size: vec2f, resolution: vec2i) -> Domain__5 {
    let texel_size = size / vec2f(resolution);
    return Domain__5(center / texel_size - 0.5 * vec2f(resolution), texel_size, resolution, 0u);
}

fn tile__28(center: vec2f, size: vec2f, resolution: vec2i) -> Domain__5 {
    var domain = region__27(center, select(size, vec2f(tile_size__26()), tile_size__26() > 0.0), resolution);
    domain.repeats = 1u;
    return domain;
}

fn window__29(focus: vec2f, size: vec2f, resolution: vec2i) -> Domain__5 {
    let is_tiled = tile_size__26() > 0.0;
    var domain = tile__28(vec2f(0), size, resolution);
    domain.corner = select(round(focus / domain.texel_size), vec2f(0), is_tiled) - vec2f(resolution / 2);
    domain.repeats = u32(is_tiled);
    return domain;
}

fn center__30() -> vec2f { let words = values__[5u]; return bitcast<vec2f>(words.xy); }

fn size__31() -> vec2f { let words = values__[6u]; return bitcast<vec2f>(words.xy); }

const resolution__32 = 16;

const RESOLUTION__33 = vec2i(resolution__32);

const tile__34 = 2u;

fn domain_around__35(focus: vec2f) -> Domain__5 {
    if domain__15 == window__16 {
        return window__29(focus + center__30(), size__31(), RESOLUTION__33);
    }
    if domain__15 == tile__34 {
        return tile__28(center__30(), size__31(), RESOLUTION__33);
    }
    return region__27(center__30(), size__31(), RESOLUTION__33);
}

fn domain_at__36(corner: vec2f) -> Domain__5 {
    var domain = domain_around__35(vec2f(0));
    domain.corner = corner;
    return domain;
}

@group(0) @binding(2) var<storage, read> corner__37: vec2f;

fn out_value__38(p: Point__1) -> f32 {
    return sample_stored__25(p, domain_at__36(corner__37));
}

fn input_value__39(p: Point__1) -> f32 {
    let node_0 = out_value__38(p);
    return (node_0);
}

fn row__40(p: Point__1) -> vec4f {
    return vec4f(input_value__39(p));
}

const columns__41 = 1;

@group(0) @binding(3) var<storage, read_write> rows__42: array<f32>;

@compute @workgroup_size(64)
fn rows__43(@builtin(global_invocation_id) id: vec3u) {
    let given = arguments__0[id.x];
    var p = point_at__4(vec2f(given[0], given[1]), 0.0);
    p.world += vec3f(given[2], given[3], given[4]);
    var row = row__40(p);
    for (var column = 0u; column < columns__41; column++) {
        rows__42[id.x * columns__41 + column] = row[column];
    }
}

@group(0) @binding(4) var<uniform> values__: array<vec4u, 7>;
