@group(0) @binding(0) var stored__0: texture_storage_2d<rgba32float, write>;

@group(0) @binding(1) var<storage, read_write> corner__1: vec2f;

struct Domain__2 {
    // The least corner, in texels from the origin.
    corner: vec2f,
    // In metres.
    texel_size: vec2f,
    resolution: vec2i,
    // 1 for a tile, and otherwise 0.
    repeats: u32,
}

const domain__3 = 1u;

const window__4 = 0u;

fn tile_size__5() -> f32 { let words = values__[0u]; return bitcast<f32>(words.x); }

fn region__6(center: vec2f, size: vec2f, resolution: vec2i) -> Domain__2 {
    let texel_size = size / vec2f(resolution);
    return Domain__2(center / texel_size - 0.5 * vec2f(resolution), texel_size, resolution, 0u);
}

fn tile__7(center: vec2f, size: vec2f, resolution: vec2i) -> Domain__2 {
    var domain = region__6(center, select(size, vec2f(tile_size__5()), tile_size__5() > 0.0), resolution);
    domain.repeats = 1u;
    return domain;
}

fn window__8(focus: vec2f, size: vec2f, resolution: vec2i) -> Domain__2 {
    let is_tiled = tile_size__5() > 0.0;
    var domain = tile__7(vec2f(0), size, resolution);
    domain.corner = select(round(focus / domain.texel_size), vec2f(0), is_tiled) - vec2f(resolution / 2);
    domain.repeats = u32(is_tiled);
    return domain;
}

fn center__9() -> vec2f { let words = values__[1u]; return bitcast<vec2f>(words.xy); }

fn size__10() -> vec2f { let words = values__[2u]; return bitcast<vec2f>(words.xy); }

const resolution__11 = 16;

const RESOLUTION__12 = vec2i(resolution__11);

const tile__13 = 2u;

fn domain_around__14(focus: vec2f) -> Domain__2 {
    if domain__3 == window__4 {
        return window__8(focus + center__9(), size__10(), RESOLUTION__12);
    }
    if domain__3 == tile__13 {
        return tile__7(center__9(), size__10(), RESOLUTION__12);
    }
    return region__6(center__9(), size__10(), RESOLUTION__12);
}

fn domain_now__15() -> Domain__2 {
    return domain_around__14(vec2f(0));
}

fn store_texel__16(texel: vec2u, value: vec4f) {
    textureStore(stored__0, texel, value);
    if all(texel == vec2u(0)) {
        corner__1 = domain_now__15().corner;
    }
}

fn widen__17(value: f32) -> vec4f {
    return vec4f(value);
}

struct Point__18 {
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

fn to_uv__19(domain: Domain__2, position: vec2f) -> vec2f {
    return (position / domain.texel_size - domain.corner) / vec2f(domain.resolution);
}

const space__20 = 0u;

const rest__21 = 0u;

fn position_of__22(p: Point__18) -> vec2f {
    return select(p.world.xz, p.rest, space__20 == rest__21);
}

fn load_texel__23(map: texture_2d<f32>, texel: vec2i, size: vec2i, level: u32, repeats: bool) -> vec4f {
    return textureLoad(map, select(clamp(texel, vec2i(0), size - 1), (texel + size) % size, repeats), level);
}

fn bilinear__24(map: texture_2d<f32>, uv: vec2f, level: u32, repeats: bool) -> vec4f {
    let size = max(vec2i(textureDimensions(map)) >> vec2u(level), vec2i(1));
    let texels = select(saturate(uv), fract(uv), repeats) * vec2f(size) - 0.5;
    let first = vec2i(floor(texels));
    let t = fract(texels);
    let low = mix(load_texel__23(map, first, size, level, repeats), load_texel__23(map, first + vec2i(1, 0), size, level, repeats), t.x);
    let high = mix(load_texel__23(map, first + vec2i(0, 1), size, level, repeats), load_texel__23(map, first + 1, size, level, repeats), t.x);
    return mix(low, high, t.y);
}

const MIN_MIP_WEIGHT__25 = 1e-3;

fn trilinear__26(map: texture_2d<f32>, uv: vec2f, footprint_texels: f32, repeats: bool) -> vec4f {
    let lod = min(log2(max(footprint_texels, 1.0)), f32(textureNumLevels(map) - 1u));
    var value = bilinear__24(map, uv, u32(lod), repeats);
    if fract(lod) > MIN_MIP_WEIGHT__25 {
        value = mix(value, bilinear__24(map, uv, u32(lod) + 1u, repeats), fract(lod));
    }
    return value;
}

@group(0) @binding(2) var stored__27: texture_2d<f32>;

fn is_simulating__28() -> bool { let words = values__[3u]; return words.x != 0u; }

fn edge_fade__29(domain: Domain__2, uv: vec2f, start: f32, end: f32) -> f32 {
    let from_center = abs(2.0 * uv - 1.0);
    return select(1.0 - smoothstep(start, end, max(from_center.x, from_center.y)), 1.0, domain.repeats != 0u);
}

const WINDOW_FADE_START__30 = 0.8;

const REGION_FADE__31 = 0.02;

fn stored_weight__32(domain: Domain__2, uv: vec2f) -> f32 {
    if domain__3 == window__4 && !is_simulating__28() {
        return edge_fade__29(domain, uv, WINDOW_FADE_START__30, 1.0);
    }
    return edge_fade__29(domain, uv, 1.0, 1.0 + 2.0 * REGION_FADE__31);
}

fn narrow__33(four: vec4f) -> f32 {
    return four.x;
}

fn outside__34() -> f32 { let words = values__[4u]; return bitcast<f32>(words.x); }

fn input_outside__35(p: Point__18) -> f32 {
    return outside__34();
}

fn sample_stored__36(p: Point__18, domain: Domain__2) -> f32 {
    let uv = to_uv__19(domain, position_of__22(p));
    let footprint_texels = p.footprint / max(domain.texel_size.x, domain.texel_size.y);
    let value = trilinear__26(stored__27, uv, footprint_texels, domain.repeats != 0u);
    let weight = stored_weight__32(domain, uv);
    if weight >= 1.0 {
        return narrow__33(value);
    }
    return mix(input_outside__35(p), narrow__33(value), weight);
}

fn domain_at__37(corner: vec2f) -> Domain__2 {
    var domain = domain_around__14(vec2f(0));
    domain.corner = corner;
    return domain;
}

@group(0) @binding(3) var<storage, read> corner__38: vec2f;

fn out_value__39(p: Point__18) -> f32 {
    return sample_stored__36(p, domain_at__37(corner__38));
}

struct Inputs__40 { a: f32, b: f32, }

struct Outputs__41 { value: f32, }

fn evaluate__42(p: Point__18, in: Inputs__40) -> Outputs__41 {
    return Outputs__41(in.a + in.b);
}

fn b__43() -> f32 { let words = values__[5u]; return bitcast<f32>(words.x); }

fn finite_value__44(value: f32) -> f32 {
    if ((bitcast<u32>(value) & u32(0x7fffffffu)) >= u32(0x7f800000u)) { atomicStore(&alarms__[0], 1u); }
    return select(value, f32(0), ((bitcast<u32>(value) & u32(0x7fffffffu)) >= u32(0x7f800000u)));
}

fn input_value__45(p: Point__18) -> f32 {
    let node_0 = out_value__39(p);
    let node_1 = evaluate__42(p, Inputs__40((node_0), b__43()));
    return finite_value__44(node_1.value);
}

fn sea_level__46() -> f32 { let words = values__[6u]; return bitcast<f32>(words.x); }

fn has_camera__47() -> bool { let words = values__[7u]; return words.x != 0u; }

fn point_at__48(rest: vec2f, footprint: f32) -> Point__18 {
    let world = vec3f(rest.x, sea_level__46(), rest.y);
    return Point__18(rest, world, footprint, vec2f(0), mat2x2f(1.0, 0.0, 0.0, 1.0), has_camera__47());
}

fn texel_point__49(domain: Domain__2, texel: vec2i) -> Point__18 {
    let footprint = max(domain.texel_size.x, domain.texel_size.y);
    return point_at__48((domain.corner + vec2f(texel) + 0.5) * domain.texel_size, footprint);
}

struct Surface__50 {
    // From the point at rest on the sea level, in metres.
    displacement: vec3f,
    // The displacement's derivatives by rest X and rest Z.
    along_x: vec3f,
    along_z: vec3f,
}

fn undisplaced__51(p: Point__18) -> Point__18 {
    var at_rest = p;
    at_rest.world = point_at__48(p.rest, 0.0).world;
    return at_rest;
}

fn displaced__52(p: Point__18, water: Surface__50) -> Point__18 {
    var moved = undisplaced__51(p);
    moved.world += water.displacement;
    return moved;
}

fn surface__53(p: Point__18) -> Surface__50 {
    return Surface__50();
}

struct WaterAbove__54 {
    at_rest: Point__18,
    water: Surface__50,
}

const ROUNDS__55 = 8;

const TOLERANCE_METRES__56 = 1e-4;

const TOLERANCE_FOOTPRINTS__57 = 0.02;

fn jacobian__58(water: Surface__50) -> f32 {
    return (1.0 + water.along_x.x) * (1.0 + water.along_z.z) - water.along_x.z * water.along_z.x;
}

const FIXED_POINT_BELOW__59 = 0.05;

const NEWTON_ABOVE__60 = 0.25;

fn newton_step__61(water: Surface__50, residual: vec2f) -> vec2f {
    let area = jacobian__58(water);
    let x = water.along_x.xz + vec2f(1.0, 0.0);
    let z = water.along_z.xz + vec2f(0.0, 1.0);
    // Cramer's rule.
    let step = vec2f(z.y * residual.x - z.x * residual.y, x.x * residual.y - x.y * residual.x) / max(area, FIXED_POINT_BELOW__59);
    return mix(residual, step, smoothstep(FIXED_POINT_BELOW__59, NEWTON_ABOVE__60, area));
}

fn water_above__62(p: Point__18) -> WaterAbove__54 {
    var found = WaterAbove__54(p, Surface__50());
    var rest = p.world.xz;
    for (var iteration = 0; iteration < ROUNDS__55; iteration++) {
        found.at_rest.rest = rest;
        found.at_rest = undisplaced__51(found.at_rest);
        found.water = surface__53(found.at_rest);
        let residual = p.world.xz - rest - found.water.displacement.xz;
        if length(residual) < TOLERANCE_METRES__56 + TOLERANCE_FOOTPRINTS__57 * p.footprint {
            break;
        }
        rest += newton_step__61(found.water, residual);
    }
    return found;
}

fn source_point__63(texel: vec2u) -> Point__18 {
    let p = texel_point__49(domain_now__15(), vec2i(texel));
    if space__20 == rest__21 {
        return displaced__52(p, surface__53(p));
    }
    let found = water_above__62(p);
    var above = found.at_rest;
    above.world = p.world + vec3f(0.0, found.water.displacement.y, 0.0);
    return above;
}

@compute @workgroup_size(8, 8)
fn store__64(@builtin(global_invocation_id) id: vec3u) {
    store_texel__16(id.xy, widen__17(input_value__45(source_point__63(id.xy))));
}

@group(0) @binding(4) var<uniform> values__: array<vec4u, 8>;
@group(0) @binding(5) var<storage, read_write> alarms__: array<atomic<u32>, 1>;
