fn viewport__0() -> vec2u { let words = values__[0u]; return bitcast<vec2u>(words.xy); }

fn display__1(value: vec3f) -> vec3f {
    return value;
}

fn finite_or_zero__2(values: vec4f) -> vec4f {
    return select(values, vec4f(), (bitcast<vec4u>(values) & vec4u(0x7f800000u)) == vec4u(0x7f800000u));
}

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

fn camera_position__4() -> vec3f { let words = values__[1u]; return bitcast<vec3f>(words.xyz); }

fn camera_target__5() -> vec3f { let words = values__[2u]; return bitcast<vec3f>(words.xyz); }

fn camera_fov__6() -> f32 { let words = values__[3u]; return bitcast<f32>(words.x); }

fn sea_level__7() -> f32 { let words = values__[4u]; return bitcast<f32>(words.x); }

fn has_camera__8() -> bool { let words = values__[5u]; return words.x != 0u; }

fn point_at__9(rest: vec2f, footprint: f32) -> Point__3 {
    let world = vec3f(rest.x, sea_level__7(), rest.y);
    return Point__3(rest, world, footprint, vec2f(0), mat2x2f(1.0, 0.0, 0.0, 1.0), has_camera__8());
}

fn focus__10() -> vec2f { let words = values__[6u]; return bitcast<vec2f>(words.xy); }

fn point_under__11(pixel: vec2u) -> Point__3 {
    let range = max(distance(camera_position__4(), camera_target__5()), 0.01);
    let size = vec2f(viewport__0());
    let metres = 2.0 * range * tan(radians(0.5 * camera_fov__6())) / size.y;
    return point_at__9(focus__10() + (vec2f(pixel) + 0.5 - 0.5 * size) * metres, metres);
}

struct Variance__12 {
    // m².
    height: f32,
    // Of both components together.
    slope: f32,
    compression: f32,
}

struct Statistics__13 {
    // What `surface` shows at the point's footprint.
    kept: Variance__12,
    // What that footprint has averaged away.
    lost: Variance__12,
    // The variance of the kept compression's rate of change, in s⁻².
    compression_rate: f32,
    // The slope variance of ripples too fine for `surface` ever to show.
    ripple_slope: f32,
    // The kept compression's fourth cumulant: 0 for a random sea, and -3a⁴/8 for one wave that peaks at a.
    compression_cumulant: f32,
    // The whole variance of height times the frequency of its peak, before any loop snaps that, in m²/s.
    weighted_peak: f32,
    // How much `kept.compression` and `compression_rate` at this very point exceed those members, which are means over
    // the water round it. Waves that are read from a texture vary more at its texels than between them.
    compression_excess: f32,
    compression_rate_excess: f32,
}

fn weighted_variances__14(a: Variance__12, b: Variance__12, powers: vec2f) -> Variance__12 {
    let sum = powers.x * vec3f(a.height, a.slope, a.compression) + powers.y * vec3f(b.height, b.slope, b.compression);
    return Variance__12(sum.x, sum.y, sum.z);
}

fn weighted_statistics__15(a: Statistics__13, b: Statistics__13, weights: vec2f) -> Statistics__13 {
    let powers = weights * weights;
    return Statistics__13(
        weighted_variances__14(a.kept, b.kept, powers),
        weighted_variances__14(a.lost, b.lost, powers),
        dot(powers, vec2f(a.compression_rate, b.compression_rate)),
        dot(powers, vec2f(a.ripple_slope, b.ripple_slope)),
        dot(powers * powers, vec2f(a.compression_cumulant, b.compression_cumulant)),
        dot(powers, vec2f(a.weighted_peak, b.weighted_peak)),
        dot(powers, vec2f(a.compression_excess, b.compression_excess)),
        dot(powers, vec2f(a.compression_rate_excess, b.compression_rate_excess)),
    );
}

struct Sinusoid__16 {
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

const TAU__17 = 6.283185307179586;

const LOD_FADE_START__18 = 0.2;

const LOD_FADE_END__19 = 0.5;

fn lod_fade__20(wave: Sinusoid__16, p: Point__3) -> f32 {
    let elongation = 1.0 + length(p.stretch);
    let along = dot(wave.frequency, p.stretch) / max(elongation - 1.0, 1e-9);
    let across_squared = max(dot(wave.frequency, wave.frequency) - along * along, 0.0);
    let wavelengths = p.footprint * sqrt(along * along * elongation * elongation + across_squared / (elongation * elongation));
    return 1.0 - smoothstep(LOD_FADE_START__18, LOD_FADE_END__19, wavelengths);
}

fn sinusoid_statistics__21(wave: Sinusoid__16, p: Point__3) -> Statistics__13 {
    let k = TAU__17 * length(wave.frequency);
    // Of height, slope and compression, as in a `Variance`.
    let peaks = vec3f(wave.amplitude, k * wave.amplitude, k * wave.horizontal_amplitude);
    let total = 0.5 * peaks * peaks;
    let kept = total * lod_fade__20(wave, p) * lod_fade__20(wave, p);
    let lost = total - kept;
    let omega = TAU__17 * wave.hz;
    var statistics = Statistics__13();
    statistics.kept = Variance__12(kept.x, kept.y, kept.z);
    statistics.lost = Variance__12(lost.x, lost.y, lost.z);
    statistics.compression_rate = statistics.kept.compression * omega * omega;
    statistics.compression_cumulant = -1.5 * statistics.kept.compression * statistics.kept.compression;
    statistics.weighted_peak = total.x * abs(wave.natural_hz);
    return statistics;
}

@group(0) @binding(0) var<storage, read> sinusoids__22: array<Sinusoid__16>;

fn statistics__23(p: Point__3, count: i32) -> Statistics__13 {
    var sum = Statistics__13();
    for (var index = 0; index < count; index++) {
        sum = weighted_statistics__15(sum, sinusoid_statistics__21(sinusoids__22[index], p), vec2f(1.0));
    }
    return sum;
}

fn count__24() -> i32 { let words = values__[7u]; return bitcast<i32>(words.x); }

fn out_waves_statistics__25(p: Point__3) -> Statistics__13 {
    return statistics__23(p, count__24());
}

struct Surface__26 {
    // From the point at rest on the sea level, in metres.
    displacement: vec3f,
    // The displacement's derivatives by rest X and rest Z.
    along_x: vec3f,
    along_z: vec3f,
}

fn add_surfaces__27(a: Surface__26, b: Surface__26) -> Surface__26 {
    return Surface__26(a.displacement + b.displacement, a.along_x + b.along_x, a.along_z + b.along_z);
}

struct CosSin__28 {
    cosine: f32,
    sine: f32,
}

fn cos_sin__29(wave: Sinusoid__16, p: Point__3) -> CosSin__28 {
    let turns = fract(dot(wave.frequency, p.rest)) + wave.phase;
    let angle = TAU__17 * (turns - round(turns));
    let fade = lod_fade__20(wave, p);
    return CosSin__28(fade * cos(angle), fade * sin(angle));
}

fn orbit__30(wave: Sinusoid__16, up: f32, forward: f32) -> vec3f {
    let horizontal = wave.horizontal_amplitude * forward * normalize(wave.frequency);
    return vec3f(horizontal.x, wave.amplitude * up, horizontal.y);
}

fn sinusoid_surface__31(wave: Sinusoid__16, p: Point__3) -> Surface__26 {
    let phase = cos_sin__29(wave, p);
    let change_per_turn = TAU__17 * orbit__30(wave, -phase.sine, -phase.cosine);
    return Surface__26(orbit__30(wave, phase.cosine, -phase.sine), wave.frequency.x * change_per_turn, wave.frequency.y * change_per_turn);
}

fn surface__32(p: Point__3, count: i32) -> Surface__26 {
    var sum = Surface__26();
    for (var index = 0; index < count; index++) {
        sum = add_surfaces__27(sum, sinusoid_surface__31(sinusoids__22[index], p));
    }
    return sum;
}

fn out_waves_surface__33(p: Point__3) -> Surface__26 {
    return surface__32(p, count__24());
}

fn color__34(pixel: vec2u) -> vec4f {
    let p = point_under__11(pixel);
    let deviation = sqrt(max(out_waves_statistics__25(p).kept.height, 1e-12));
    let grey = saturate(0.5 + out_waves_surface__33(p).displacement.y / (6.0 * deviation));
    return vec4f(vec3f(grey * grey), 1.0);
}

fn finite_color__35(at: vec2u) -> vec4f {
    return vec4f(finite_or_zero__2(color__34(at)).rgb, 1.0);
}

fn unit_float__36(bits: u32) -> f32 {
    return f32(bits >> 8u) / 16777216.0;
}

fn pcg__37(value: u32) -> u32 {
    let state = value * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

fn hash_cell__38(cell: vec2i, seed: u32) -> u32 {
    return pcg__37(bitcast<u32>(cell.x) + pcg__37(bitcast<u32>(cell.y) + seed));
}

@group(0) @binding(1) var display__39: texture_storage_2d<rgba8unorm, write>;

fn to_srgb__40(linear: vec3f) -> vec3f {
    let c = saturate(linear);
    return select(1.055 * pow(c, vec3f(1.0 / 2.4)) - 0.055, 12.92 * c, c <= vec3f(0.0031308));
}

@compute @workgroup_size(16, 8)
fn display__41(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= viewport__0()) {
        return;
    }
    let color = display__1(finite_color__35(id.xy).rgb);
    // Under one step of noise breaks up the bands in the sky.
    let dither = (unit_float__36(hash_cell__38(vec2i(id.xy), 0u)) - 0.5) * 0.98 / 255.0;
    textureStore(display__39, id.xy, vec4f(to_srgb__40(color) + dither, 1.0));
}

@group(0) @binding(2) var<uniform> values__: array<vec4u, 8>;
