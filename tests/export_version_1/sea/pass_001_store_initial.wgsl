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

fn initial__19() -> f32 { let words = values__[3u]; return bitcast<f32>(words.x); }

fn input_initial__20(p: Point__18) -> f32 {
    return initial__19();
}

fn sea_level__21() -> f32 { let words = values__[4u]; return bitcast<f32>(words.x); }

fn has_camera__22() -> bool { let words = values__[5u]; return words.x != 0u; }

fn point_at__23(rest: vec2f, footprint: f32) -> Point__18 {
    let world = vec3f(rest.x, sea_level__21(), rest.y);
    return Point__18(rest, world, footprint, vec2f(0), mat2x2f(1.0, 0.0, 0.0, 1.0), has_camera__22());
}

fn texel_point__24(domain: Domain__2, texel: vec2i) -> Point__18 {
    let footprint = max(domain.texel_size.x, domain.texel_size.y);
    return point_at__23((domain.corner + vec2f(texel) + 0.5) * domain.texel_size, footprint);
}

const space__25 = 0u;

const rest__26 = 0u;

struct Surface__27 {
    // From the point at rest on the sea level, in metres.
    displacement: vec3f,
    // The displacement's derivatives by rest X and rest Z.
    along_x: vec3f,
    along_z: vec3f,
}

fn undisplaced__28(p: Point__18) -> Point__18 {
    var at_rest = p;
    at_rest.world = point_at__23(p.rest, 0.0).world;
    return at_rest;
}

fn displaced__29(p: Point__18, water: Surface__27) -> Point__18 {
    var moved = undisplaced__28(p);
    moved.world += water.displacement;
    return moved;
}

fn surface__30(p: Point__18) -> Surface__27 {
    return Surface__27();
}

struct WaterAbove__31 {
    at_rest: Point__18,
    water: Surface__27,
}

const ROUNDS__32 = 8;

const TOLERANCE_METRES__33 = 1e-4;

const TOLERANCE_FOOTPRINTS__34 = 0.02;

fn jacobian__35(water: Surface__27) -> f32 {
    return (1.0 + water.along_x.x) * (1.0 + water.along_z.z) - water.along_x.z * water.along_z.x;
}

const FIXED_POINT_BELOW__36 = 0.05;

const NEWTON_ABOVE__37 = 0.25;

fn newton_step__38(water: Surface__27, residual: vec2f) -> vec2f {
    let area = jacobian__35(water);
    let x = water.along_x.xz + vec2f(1.0, 0.0);
    let z = water.along_z.xz + vec2f(0.0, 1.0);
    // Cramer's rule.
    let step = vec2f(z.y * residual.x - z.x * residual.y, x.x * residual.y - x.y * residual.x) / max(area, FIXED_POINT_BELOW__36);
    return mix(residual, step, smoothstep(FIXED_POINT_BELOW__36, NEWTON_ABOVE__37, area));
}

fn water_above__39(p: Point__18) -> WaterAbove__31 {
    var found = WaterAbove__31(p, Surface__27());
    var rest = p.world.xz;
    for (var iteration = 0; iteration < ROUNDS__32; iteration++) {
        found.at_rest.rest = rest;
        found.at_rest = undisplaced__28(found.at_rest);
        found.water = surface__30(found.at_rest);
        let residual = p.world.xz - rest - found.water.displacement.xz;
        if length(residual) < TOLERANCE_METRES__33 + TOLERANCE_FOOTPRINTS__34 * p.footprint {
            break;
        }
        rest += newton_step__38(found.water, residual);
    }
    return found;
}

fn source_point__40(texel: vec2u) -> Point__18 {
    let p = texel_point__24(domain_now__15(), vec2i(texel));
    if space__25 == rest__26 {
        return displaced__29(p, surface__30(p));
    }
    let found = water_above__39(p);
    var above = found.at_rest;
    above.world = p.world + vec3f(0.0, found.water.displacement.y, 0.0);
    return above;
}

@compute @workgroup_size(8, 8)
fn store_initial__41(@builtin(global_invocation_id) id: vec3u) {
    store_texel__16(id.xy, widen__17(input_initial__20(source_point__40(id.xy))));
}

@group(0) @binding(2) var<uniform> values__: array<vec4u, 6>;
