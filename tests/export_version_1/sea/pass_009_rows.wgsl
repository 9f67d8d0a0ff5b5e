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

struct Surface__5 {
    // From the point at rest on the sea level, in metres.
    displacement: vec3f,
    // The displacement's derivatives by rest X and rest Z.
    along_x: vec3f,
    along_z: vec3f,
}

fn add_surfaces__6(a: Surface__5, b: Surface__5) -> Surface__5 {
    return Surface__5(a.displacement + b.displacement, a.along_x + b.along_x, a.along_z + b.along_z);
}

struct Sinusoid__7 {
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

struct CosSin__8 {
    cosine: f32,
    sine: f32,
}

const TAU__9 = 6.283185307179586;

const LOD_FADE_START__10 = 0.2;

const LOD_FADE_END__11 = 0.5;

fn lod_fade__12(wave: Sinusoid__7, p: Point__1) -> f32 {
    let elongation = 1.0 + length(p.stretch);
    let along = dot(wave.frequency, p.stretch) / max(elongation - 1.0, 1e-9);
    let across_squared = max(dot(wave.frequency, wave.frequency) - along * along, 0.0);
    let wavelengths = p.footprint * sqrt(along * along * elongation * elongation + across_squared / (elongation * elongation));
    return 1.0 - smoothstep(LOD_FADE_START__10, LOD_FADE_END__11, wavelengths);
}

fn cos_sin__13(wave: Sinusoid__7, p: Point__1) -> CosSin__8 {
    let turns = fract(dot(wave.frequency, p.rest)) + wave.phase;
    let angle = TAU__9 * (turns - round(turns));
    let fade = lod_fade__12(wave, p);
    return CosSin__8(fade * cos(angle), fade * sin(angle));
}

fn orbit__14(wave: Sinusoid__7, up: f32, forward: f32) -> vec3f {
    let horizontal = wave.horizontal_amplitude * forward * normalize(wave.frequency);
    return vec3f(horizontal.x, wave.amplitude * up, horizontal.y);
}

fn sinusoid_surface__15(wave: Sinusoid__7, p: Point__1) -> Surface__5 {
    let phase = cos_sin__13(wave, p);
    let change_per_turn = TAU__9 * orbit__14(wave, -phase.sine, -phase.cosine);
    return Surface__5(orbit__14(wave, phase.cosine, -phase.sine), wave.frequency.x * change_per_turn, wave.frequency.y * change_per_turn);
}

@group(0) @binding(1) var<storage, read> sinusoids__16: array<Sinusoid__7>;

fn surface__17(p: Point__1, count: i32) -> Surface__5 {
    var sum = Surface__5();
    for (var index = 0; index < count; index++) {
        sum = add_surfaces__6(sum, sinusoid_surface__15(sinusoids__16[index], p));
    }
    return sum;
}

fn count__18() -> i32 { let words = values__[2u]; return bitcast<i32>(words.x); }

fn out_waves_surface__19(p: Point__1) -> Surface__5 {
    return surface__17(p, count__18());
}

fn undisplaced__20(p: Point__1) -> Point__1 {
    var at_rest = p;
    at_rest.world = point_at__4(p.rest, 0.0).world;
    return at_rest;
}

fn sinusoid_velocity__21(wave: Sinusoid__7, p: Point__1) -> vec3f {
    let phase = cos_sin__13(wave, p);
    return TAU__9 * wave.hz * orbit__14(wave, phase.sine, phase.cosine);
}

fn velocity__22(p: Point__1, count: i32) -> vec3f {
    var sum = vec3f(0);
    for (var index = 0; index < count; index++) {
        sum += sinusoid_velocity__21(sinusoids__16[index], p);
    }
    return sum;
}

fn out_waves_velocity__23(p: Point__1) -> vec3f {
    return velocity__22(p, count__18());
}

fn normal__24(water: Surface__5) -> vec3f {
    let across = cross(water.along_z + vec3f(0.0, 0.0, 1.0), water.along_x + vec3f(1.0, 0.0, 0.0));
    return select(vec3f(0.0, 1.0, 0.0), normalize(across), dot(across, across) > 1e-20);
}

fn jacobian__25(water: Surface__5) -> f32 {
    return (1.0 + water.along_x.x) * (1.0 + water.along_z.z) - water.along_x.z * water.along_z.x;
}

fn row__26(p: Point__1) -> array<f32, 10> {
    let water = out_waves_surface__19(undisplaced__20(p));
    let d = water.displacement;
    let v = out_waves_velocity__23(undisplaced__20(p));
    let n = normal__24(water);
    return array(d.x, d.y, d.z, v.x, v.y, v.z, n.x, n.y, n.z, jacobian__25(water));
}

const columns__27 = 10;

@group(0) @binding(2) var<storage, read_write> rows__28: array<f32>;

@compute @workgroup_size(64)
fn rows__29(@builtin(global_invocation_id) id: vec3u) {
    let given = arguments__0[id.x];
    var p = point_at__4(vec2f(given[0], given[1]), 0.0);
    p.world += vec3f(given[2], given[3], given[4]);
    var row = row__26(p);
    for (var column = 0u; column < columns__27; column++) {
        rows__28[id.x * columns__27 + column] = row[column];
    }
}

@group(0) @binding(3) var<uniform> values__: array<vec4u, 3>;
