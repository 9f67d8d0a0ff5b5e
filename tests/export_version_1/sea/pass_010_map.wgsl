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

struct Surface__4 {
    // From the point at rest on the sea level, in metres.
    displacement: vec3f,
    // The displacement's derivatives by rest X and rest Z.
    along_x: vec3f,
    along_z: vec3f,
}

fn add_surfaces__5(a: Surface__4, b: Surface__4) -> Surface__4 {
    return Surface__4(a.displacement + b.displacement, a.along_x + b.along_x, a.along_z + b.along_z);
}

struct Sinusoid__6 {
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

struct CosSin__7 {
    cosine: f32,
    sine: f32,
}

const TAU__8 = 6.283185307179586;

const LOD_FADE_START__9 = 0.2;

const LOD_FADE_END__10 = 0.5;

fn lod_fade__11(wave: Sinusoid__6, p: Point__3) -> f32 {
    let elongation = 1.0 + length(p.stretch);
    let along = dot(wave.frequency, p.stretch) / max(elongation - 1.0, 1e-9);
    let across_squared = max(dot(wave.frequency, wave.frequency) - along * along, 0.0);
    let wavelengths = p.footprint * sqrt(along * along * elongation * elongation + across_squared / (elongation * elongation));
    return 1.0 - smoothstep(LOD_FADE_START__9, LOD_FADE_END__10, wavelengths);
}

fn cos_sin__12(wave: Sinusoid__6, p: Point__3) -> CosSin__7 {
    let turns = fract(dot(wave.frequency, p.rest)) + wave.phase;
    let angle = TAU__8 * (turns - round(turns));
    let fade = lod_fade__11(wave, p);
    return CosSin__7(fade * cos(angle), fade * sin(angle));
}

fn orbit__13(wave: Sinusoid__6, up: f32, forward: f32) -> vec3f {
    let horizontal = wave.horizontal_amplitude * forward * normalize(wave.frequency);
    return vec3f(horizontal.x, wave.amplitude * up, horizontal.y);
}

fn sinusoid_surface__14(wave: Sinusoid__6, p: Point__3) -> Surface__4 {
    let phase = cos_sin__12(wave, p);
    let change_per_turn = TAU__8 * orbit__13(wave, -phase.sine, -phase.cosine);
    return Surface__4(orbit__13(wave, phase.cosine, -phase.sine), wave.frequency.x * change_per_turn, wave.frequency.y * change_per_turn);
}

@group(0) @binding(2) var<storage, read> sinusoids__15: array<Sinusoid__6>;

fn surface__16(p: Point__3, count: i32) -> Surface__4 {
    var sum = Surface__4();
    for (var index = 0; index < count; index++) {
        sum = add_surfaces__5(sum, sinusoid_surface__14(sinusoids__15[index], p));
    }
    return sum;
}

fn count__17() -> i32 { let words = values__[0u]; return bitcast<i32>(words.x); }

fn out_waves_surface__18(p: Point__3) -> Surface__4 {
    return surface__16(p, count__17());
}

fn sea_level__19() -> f32 { let words = values__[1u]; return bitcast<f32>(words.x); }

fn has_camera__20() -> bool { let words = values__[2u]; return words.x != 0u; }

fn point_at__21(rest: vec2f, footprint: f32) -> Point__3 {
    let world = vec3f(rest.x, sea_level__19(), rest.y);
    return Point__3(rest, world, footprint, vec2f(0), mat2x2f(1.0, 0.0, 0.0, 1.0), has_camera__20());
}

fn undisplaced__22(p: Point__3) -> Point__3 {
    var at_rest = p;
    at_rest.world = point_at__21(p.rest, 0.0).world;
    return at_rest;
}

fn sinusoid_velocity__23(wave: Sinusoid__6, p: Point__3) -> vec3f {
    let phase = cos_sin__12(wave, p);
    return TAU__8 * wave.hz * orbit__13(wave, phase.sine, phase.cosine);
}

fn velocity__24(p: Point__3, count: i32) -> vec3f {
    var sum = vec3f(0);
    for (var index = 0; index < count; index++) {
        sum += sinusoid_velocity__23(sinusoids__15[index], p);
    }
    return sum;
}

fn out_waves_velocity__25(p: Point__3) -> vec3f {
    return velocity__24(p, count__17());
}

fn normal__26(water: Surface__4) -> vec3f {
    let across = cross(water.along_z + vec3f(0.0, 0.0, 1.0), water.along_x + vec3f(1.0, 0.0, 0.0));
    return select(vec3f(0.0, 1.0, 0.0), normalize(across), dot(across, across) > 1e-20);
}

fn jacobian__27(water: Surface__4) -> f32 {
    return (1.0 + water.along_x.x) * (1.0 + water.along_z.z) - water.along_x.z * water.along_z.x;
}

fn row__28(p: Point__3) -> array<f32, 10> {
    let water = out_waves_surface__18(undisplaced__22(p));
    let d = water.displacement;
    let v = out_waves_velocity__25(undisplaced__22(p));
    let n = normal__26(water);
    return array(d.x, d.y, d.z, v.x, v.y, v.z, n.x, n.y, n.z, jacobian__27(water));
}

const columns__29 = 10;

const HALF_MAX__30 = 65504.0;

@compute @workgroup_size(8, 8)
fn map__31(@builtin(global_invocation_id) id: vec3u) {
    let texels = textureDimensions(map__0);
    if any(id.xy >= texels) {
        return;
    }
    let region = arguments__2;
    let texel_size = region.size / vec2f(texels);
    let rest = region.center - 0.5 * region.size + (vec2f(id.xy) + 0.5) * texel_size;
    var row = row__28(point_at__21(rest, max(texel_size.x, texel_size.y)));
    for (var first = 0u; first < columns__29; first += 4u) {
        let wanted = first + vec4u(0u, 1u, 2u, 3u);
        let at = min(wanted, vec4u(columns__29 - 1u));
        let four = select(vec4f(0.0), vec4f(row[at.x], row[at.y], row[at.z], row[at.w]), wanted == at);
        textureStore(map__0, id.xy, first / 4u, clamp(four, vec4f(-HALF_MAX__30), vec4f(HALF_MAX__30)));
    }
}

@group(0) @binding(3) var<uniform> values__: array<vec4u, 3>;
