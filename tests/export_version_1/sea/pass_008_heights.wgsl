struct Point__0 {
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

struct Surface__1 {
    // From the point at rest on the sea level, in metres.
    displacement: vec3f,
    // The displacement's derivatives by rest X and rest Z.
    along_x: vec3f,
    along_z: vec3f,
}

struct WaterAbove__2 {
    at_rest: Point__0,
    water: Surface__1,
}

const ROUNDS__3 = 8;

fn sea_level__4() -> f32 { let words = values__[0u]; return bitcast<f32>(words.x); }

fn has_camera__5() -> bool { let words = values__[1u]; return words.x != 0u; }

fn point_at__6(rest: vec2f, footprint: f32) -> Point__0 {
    let world = vec3f(rest.x, sea_level__4(), rest.y);
    return Point__0(rest, world, footprint, vec2f(0), mat2x2f(1.0, 0.0, 0.0, 1.0), has_camera__5());
}

fn undisplaced__7(p: Point__0) -> Point__0 {
    var at_rest = p;
    at_rest.world = point_at__6(p.rest, 0.0).world;
    return at_rest;
}

fn add_surfaces__8(a: Surface__1, b: Surface__1) -> Surface__1 {
    return Surface__1(a.displacement + b.displacement, a.along_x + b.along_x, a.along_z + b.along_z);
}

struct Sinusoid__9 {
    // The wave vector over 2π: cycles a metre, along X and Z.
    frequency: vec2f,
    // In metres.
    amplitude: f32,
    horizontal_amplitude: f32,
    // Its own frequency in time, and that which fits the scene's loop.
    natural_hz: f32,
    hz: f32,
    // At the origin now, in turns.
    phase: f32,
}

struct CosSin__10 {
    cosine: f32,
    sine: f32,
}

const TAU__11 = 6.283185307179586;

const LOD_FADE_START__12 = 0.2;

const LOD_FADE_END__13 = 0.5;

fn lod_fade__14(wave: Sinusoid__9, p: Point__0) -> f32 {
    let elongation = 1.0 + length(p.stretch);
    let along = dot(wave.frequency, p.stretch) / max(elongation - 1.0, 1e-9);
    let across_squared = max(dot(wave.frequency, wave.frequency) - along * along, 0.0);
    let wavelengths = p.footprint * sqrt(along * along * elongation * elongation + across_squared / (elongation * elongation));
    return 1.0 - smoothstep(LOD_FADE_START__12, LOD_FADE_END__13, wavelengths);
}

fn cos_sin__15(wave: Sinusoid__9, p: Point__0) -> CosSin__10 {
    let turns = fract(dot(wave.frequency, p.rest)) + wave.phase;
    let angle = TAU__11 * (turns - round(turns));
    let fade = lod_fade__14(wave, p);
    return CosSin__10(fade * cos(angle), fade * sin(angle));
}

fn orbit__16(wave: Sinusoid__9, up: f32, forward: f32) -> vec3f {
    let horizontal = wave.horizontal_amplitude * forward * normalize(wave.frequency);
    return vec3f(horizontal.x, wave.amplitude * up, horizontal.y);
}

fn sinusoid_surface__17(wave: Sinusoid__9, p: Point__0) -> Surface__1 {
    let phase = cos_sin__15(wave, p);
    let change_per_turn = TAU__11 * orbit__16(wave, -phase.sine, -phase.cosine);
    return Surface__1(orbit__16(wave, phase.cosine, -phase.sine), wave.frequency.x * change_per_turn, wave.frequency.y * change_per_turn);
}

@group(0) @binding(0) var<storage, read> sinusoids__18: array<Sinusoid__9>;

fn surface__19(p: Point__0, count: i32) -> Surface__1 {
    var sum = Surface__1();
    for (var index = 0; index < count; index++) {
        sum = add_surfaces__8(sum, sinusoid_surface__17(sinusoids__18[index], p));
    }
    return sum;
}

fn count__20() -> i32 { let words = values__[2u]; return bitcast<i32>(words.x); }

fn out_waves_surface__21(p: Point__0) -> Surface__1 {
    return surface__19(p, count__20());
}

const TOLERANCE_METRES__22 = 1e-4;

const TOLERANCE_FOOTPRINTS__23 = 0.02;

fn jacobian__24(water: Surface__1) -> f32 {
    return (1.0 + water.along_x.x) * (1.0 + water.along_z.z) - water.along_x.z * water.along_z.x;
}

const FIXED_POINT_BELOW__25 = 0.05;

const NEWTON_ABOVE__26 = 0.25;

fn newton_step__27(water: Surface__1, residual: vec2f) -> vec2f {
    let area = jacobian__24(water);
    let x = water.along_x.xz + vec2f(1.0, 0.0);
    let z = water.along_z.xz + vec2f(0.0, 1.0);
    // Cramer's rule.
    let step = vec2f(z.y * residual.x - z.x * residual.y, x.x * residual.y - x.y * residual.x) / max(area, FIXED_POINT_BELOW__25);
    return mix(residual, step, smoothstep(FIXED_POINT_BELOW__25, NEWTON_ABOVE__26, area));
}

fn water_above__28(p: Point__0) -> WaterAbove__2 {
    var found = WaterAbove__2(p, Surface__1());
    var rest = p.world.xz;
    for (var iteration = 0; iteration < ROUNDS__3; iteration++) {
        found.at_rest.rest = rest;
        found.at_rest = undisplaced__7(found.at_rest);
        found.water = out_waves_surface__21(found.at_rest);
        let residual = p.world.xz - rest - found.water.displacement.xz;
        if length(residual) < TOLERANCE_METRES__22 + TOLERANCE_FOOTPRINTS__23 * p.footprint {
            break;
        }
        rest += newton_step__27(found.water, residual);
    }
    return found;
}

@group(0) @binding(1) var<storage, read> arguments__29: array<vec2f>;

fn normal__30(water: Surface__1) -> vec3f {
    let across = cross(water.along_z + vec3f(0.0, 0.0, 1.0), water.along_x + vec3f(1.0, 0.0, 0.0));
    return select(vec3f(0.0, 1.0, 0.0), normalize(across), dot(across, across) > 1e-20);
}

fn sinusoid_velocity__31(wave: Sinusoid__9, p: Point__0) -> vec3f {
    let phase = cos_sin__15(wave, p);
    return TAU__11 * wave.hz * orbit__16(wave, phase.sine, phase.cosine);
}

fn velocity__32(p: Point__0, count: i32) -> vec3f {
    var sum = vec3f(0);
    for (var index = 0; index < count; index++) {
        sum += sinusoid_velocity__31(sinusoids__18[index], p);
    }
    return sum;
}

fn out_waves_velocity__33(p: Point__0) -> vec3f {
    return velocity__32(p, count__20());
}

@group(0) @binding(2) var<storage, read_write> rows__34: array<array<f32, 7>>;

@compute @workgroup_size(32)
fn heights__35(@builtin(global_invocation_id) id: vec3u) {
    let found = water_above__28(point_at__6(arguments__29[id.x], 0.0));
    let height = sea_level__4() + found.water.displacement.y;
    let n = normal__30(found.water);
    let v = out_waves_velocity__33(found.at_rest);
    rows__34[id.x] = array(height, n.x, n.y, n.z, v.x, v.y, v.z);
}

@group(0) @binding(3) var<uniform> values__: array<vec4u, 3>;
