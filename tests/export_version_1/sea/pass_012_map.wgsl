@group(0) @binding(0) var map__0: texture_storage_2d_array<rgba16float, write>;

struct Region__1 {
    center: vec2f,
    size: vec2f,
}

@group(0) @binding(1) var<storage, read> arguments__2: Region__1;

struct Point__3 {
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

struct Domain__4 {
    // The least corner, in texels from the origin.
    corner: vec2f,
    // In metres.
    texel_size: vec2f,
    resolution: vec2i,
    // 1 for a tile, and otherwise 0.
    repeats: u32,
}

fn to_uv__5(domain: Domain__4, position: vec2f) -> vec2f {
    return (position / domain.texel_size - domain.corner) / vec2f(domain.resolution);
}

const space__6 = 0u;

const rest__7 = 0u;

fn position_of__8(p: Point__3) -> vec2f {
    return select(p.world.xz, p.rest, space__6 == rest__7);
}

fn load_texel__9(map: texture_2d<f32>, texel: vec2i, size: vec2i, level: u32, repeats: bool) -> vec4f {
    return textureLoad(map, select(clamp(texel, vec2i(0), size - 1), (texel + size) % size, repeats), level);
}

fn bilinear__10(map: texture_2d<f32>, uv: vec2f, level: u32, repeats: bool) -> vec4f {
    let size = max(vec2i(textureDimensions(map)) >> vec2u(level), vec2i(1));
    let texels = select(saturate(uv), fract(uv), repeats) * vec2f(size) - 0.5;
    let first = vec2i(floor(texels));
    let t = fract(texels);
    let low = mix(load_texel__9(map, first, size, level, repeats), load_texel__9(map, first + vec2i(1, 0), size, level, repeats), t.x);
    let high = mix(load_texel__9(map, first + vec2i(0, 1), size, level, repeats), load_texel__9(map, first + 1, size, level, repeats), t.x);
    return mix(low, high, t.y);
}

const MIN_MIP_WEIGHT__11 = 1e-3;

fn trilinear__12(map: texture_2d<f32>, uv: vec2f, footprint_texels: f32, repeats: bool) -> vec4f {
    let lod = min(log2(max(footprint_texels, 1.0)), f32(textureNumLevels(map) - 1u));
    var value = bilinear__10(map, uv, u32(lod), repeats);
    if fract(lod) > MIN_MIP_WEIGHT__11 {
        value = mix(value, bilinear__10(map, uv, u32(lod) + 1u, repeats), fract(lod));
    }
    return value;
}

@group(0) @binding(2) var stored__13: texture_2d<f32>;

const domain__14 = 1u;

const window__15 = 0u;

fn is_simulating__16() -> bool { let words = values__[0u]; return words.x != 0u; }

fn edge_fade__17(domain: Domain__4, uv: vec2f, start: f32, end: f32) -> f32 {
    let from_center = abs(2.0 * uv - 1.0);
    return select(1.0 - smoothstep(start, end, max(from_center.x, from_center.y)), 1.0, domain.repeats != 0u);
}

const WINDOW_FADE_START__18 = 0.8;

const REGION_FADE__19 = 0.02;

fn stored_weight__20(domain: Domain__4, uv: vec2f) -> f32 {
    if domain__14 == window__15 && !is_simulating__16() {
        return edge_fade__17(domain, uv, WINDOW_FADE_START__18, 1.0);
    }
    return edge_fade__17(domain, uv, 1.0, 1.0 + 2.0 * REGION_FADE__19);
}

fn narrow__21(four: vec4f) -> f32 {
    return four.x;
}

fn outside__22() -> f32 { let words = values__[1u]; return bitcast<f32>(words.x); }

fn input_outside__23(p: Point__3) -> f32 {
    return outside__22();
}

fn sample_stored__24(p: Point__3, domain: Domain__4) -> f32 {
    let uv = to_uv__5(domain, position_of__8(p));
    let footprint_texels = p.footprint / max(domain.texel_size.x, domain.texel_size.y);
    let value = trilinear__12(stored__13, uv, footprint_texels, domain.repeats != 0u);
    let weight = stored_weight__20(domain, uv);
    if weight >= 1.0 {
        return narrow__21(value);
    }
    return mix(input_outside__23(p), narrow__21(value), weight);
}

fn tile_size__25() -> f32 { let words = values__[2u]; return bitcast<f32>(words.x); }

fn region__26(center: vec2f, size: vec2f, resolution: vec2i) -> Domain__4 {
    let texel_size = size / vec2f(resolution);
    return Domain__4(center / texel_size - 0.5 * vec2f(resolution), texel_size, resolution, 0u);
}

fn tile__27(center: vec2f, size: vec2f, resolution: vec2i) -> Domain__4 {
    var domain = region__26(center, select(size, vec2f(tile_size__25()), tile_size__25() > 0.0), resolution);
    domain.repeats = 1u;
    return domain;
}

fn window__28(focus: vec2f, size: vec2f, resolution: vec2i) -> Domain__4 {
    let is_tiled = tile_size__25() > 0.0;
    var domain = tile__27(vec2f(0), size, resolution);
    domain.corner = select(round(focus / domain.texel_size), vec2f(0), is_tiled) - vec2f(resolution / 2);
    domain.repeats = u32(is_tiled);
    return domain;
}

fn center__29() -> vec2f { let words = values__[3u]; return bitcast<vec2f>(words.xy); }

fn size__30() -> vec2f { let words = values__[4u]; return bitcast<vec2f>(words.xy); }

const resolution__31 = 16;

const RESOLUTION__32 = vec2i(resolution__31);

const tile__33 = 2u;

fn domain_around__34(focus: vec2f) -> Domain__4 {
    if domain__14 == window__15 {
        return window__28(focus + center__29(), size__30(), RESOLUTION__32);
    }
    if domain__14 == tile__33 {
        return tile__27(center__29(), size__30(), RESOLUTION__32);
    }
    return region__26(center__29(), size__30(), RESOLUTION__32);
}

fn domain_at__35(corner: vec2f) -> Domain__4 {
    var domain = domain_around__34(vec2f(0));
    domain.corner = corner;
    return domain;
}

@group(0) @binding(3) var<storage, read> corner__36: vec2f;

fn out_value__37(p: Point__3) -> f32 {
    return sample_stored__24(p, domain_at__35(corner__36));
}

fn input_value__38(p: Point__3) -> f32 {
    let node_0 = out_value__37(p);
    return (node_0);
}

fn row__39(p: Point__3) -> vec4f {
    return vec4f(input_value__38(p));
}

fn sea_level__40() -> f32 { let words = values__[5u]; return bitcast<f32>(words.x); }

fn has_camera__41() -> bool { let words = values__[6u]; return words.x != 0u; }

fn point_at__42(rest: vec2f, footprint: f32) -> Point__3 {
    let world = vec3f(rest.x, sea_level__40(), rest.y);
    return Point__3(rest, world, footprint, vec2f(0), mat2x2f(1.0, 0.0, 0.0, 1.0), has_camera__41());
}

const columns__43 = 1;

const HALF_MAX__44 = 65504.0;

@compute @workgroup_size(8, 8)
fn map__45(@builtin(global_invocation_id) id: vec3u) {
    let texels = textureDimensions(map__0);
    if any(id.xy >= texels) {
        return;
    }
    let region = arguments__2;
    let texel_size = region.size / vec2f(texels);
    let rest = region.center - 0.5 * region.size + (vec2f(id.xy) + 0.5) * texel_size;
    var row = row__39(point_at__42(rest, max(texel_size.x, texel_size.y)));
    for (var first = 0u; first < columns__43; first += 4u) {
        let wanted = first + vec4u(0u, 1u, 2u, 3u);
        let at = min(wanted, vec4u(columns__43 - 1u));
        let four = select(vec4f(0.0), vec4f(row[at.x], row[at.y], row[at.z], row[at.w]), wanted == at);
        textureStore(map__0, id.xy, first / 4u, clamp(four, vec4f(-HALF_MAX__44), vec4f(HALF_MAX__44)));
    }
}

@group(0) @binding(4) var<uniform> values__: array<vec4u, 7>;
