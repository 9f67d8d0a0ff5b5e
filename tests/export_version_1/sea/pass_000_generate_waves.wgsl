fn count__0() -> i32 { let words = values__[0u]; return bitcast<i32>(words.x); }

fn shortest__1() -> f32 { let words = values__[1u]; return bitcast<f32>(words.x); }

fn relative_length__2(index: i32) -> f32 {
    return pow(shortest__1(), f32(index) / f32(max(count__0() - 1, 1)));
}

fn pcg__3(value: u32) -> u32 {
    let state = value * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

fn hash_cell__4(cell: vec2i, seed: u32) -> u32 {
    return pcg__3(bitcast<u32>(cell.x) + pcg__3(bitcast<u32>(cell.y) + seed));
}

fn seed__5() -> i32 { let words = values__[2u]; return bitcast<i32>(words.x); }

fn unit_float__6(bits: u32) -> f32 {
    return f32(bits >> 8u) / 16777216.0;
}

fn spread__7() -> f32 { let words = values__[3u]; return bitcast<f32>(words.x); }

fn tile_size__8() -> f32 { let words = values__[4u]; return bitcast<f32>(words.x); }

fn round_nonzero__9(steps: vec2f) -> vec2f {
    let along_x = vec2f(select(-1.0, 1.0, steps.x >= 0.0), 0.0);
    let along_y = vec2f(0.0, sign(steps.y));
    let least = select(along_y, along_x, abs(steps.x) >= abs(steps.y));
    return select(round(steps), least, all(round(steps) == vec2f(0)));
}

fn fit_to_tile__10(frequency: vec2f) -> vec2f {
    let tile = tile_size__8();
    return select(frequency, round_nonzero__9(frequency * tile) / tile, tile > 0.0);
}

fn heading__11(degrees: f32) -> vec2f {
    let angle = radians(degrees - 360.0 * round(degrees / 360.0));
    return vec2f(cos(angle), sin(angle));
}

fn direction__12() -> f32 { let words = values__[5u]; return bitcast<f32>(words.x); }

fn wavelength__13() -> f32 { let words = values__[6u]; return bitcast<f32>(words.x); }

fn amplitude__14() -> f32 { let words = values__[7u]; return bitcast<f32>(words.x); }

const GRAVITY__15 = 9.81;

const TAU__16 = 6.283185307179586;

struct Sinusoid__17 {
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

@group(0) @binding(0) var<storage, read_write> sinusoids__18: array<Sinusoid__17>;

fn loop_seconds__19() -> f32 { let words = values__[8u]; return bitcast<f32>(words.x); }

fn loop_frequency__20(hz: f32) -> f32 {
    let period = loop_seconds__19();
    return select(hz, sign(hz) * max(1.0, round(abs(hz) * period)) / max(period, 1e-30), period > 0.0);
}

struct Clock__21 {
    seconds: f32,
    whole_seconds: i32,
    fraction: f32,
    // How far through the scene's loop, in 2⁻³² of it.
    loop_phase: u32,
}

@group(0) @binding(1) var<uniform> clock__22: Clock__21;

fn cycle__23(hz: f32) -> f32 {
    const TURN = 4294967296.0;
    let clock = clock__22;
    let looped = f32(u32(round(loop_frequency__20(abs(hz)) * loop_seconds__19())) * clock.loop_phase) / TURN;
    let a_second = fract(abs(hz)) * TURN;
    let wrapped = u32(a_second) * bitcast<u32>(clock.whole_seconds);
    let free = (f32(wrapped) + fract(a_second) * f32(clock.whole_seconds)) / TURN + abs(hz) * clock.fraction;
    return fract(sign(hz) * select(free, looped, loop_seconds__19() > 0.0));
}

fn sinusoid__24(frequency: vec2f, amplitude: f32, horizontal_amplitude: f32, hz: f32, initial_phase: f32) -> Sinusoid__17 {
    return Sinusoid__17(frequency, amplitude, horizontal_amplitude, hz, loop_frequency__20(hz), initial_phase - cycle__23(hz));
}

fn choppiness__25() -> f32 { let words = values__[9u]; return bitcast<f32>(words.x); }

@compute @workgroup_size(64)
fn generate_waves__26(@builtin(global_invocation_id) id: vec3u) {
    let index = i32(id.x);
    if index >= count__0() {
        return;
    }
    var energy = 0.0;
    for (var other = 0; other < count__0(); other++) {
        energy += relative_length__2(other) * relative_length__2(other);
    }
    let bits = hash_cell__4(vec2i(index, seed__5()), 0u);
    // The first wave is exactly the one that the inputs describe.
    let random_angle = select(unit_float__6(bits), 0.0, index == 0);
    let random_phase = select(unit_float__6(pcg__3(bits)), 0.0, index == 0);
    // Neighbours turn to opposite sides, so that even a few waves cross.
    let angle = spread__7() * sqrt(random_angle) * select(-1.0, 1.0, index % 2 == 0);
    let frequency = fit_to_tile__10(heading__11(direction__12() + angle) / (wavelength__13() * relative_length__2(index)));
    let amplitude = amplitude__14() * relative_length__2(index) / sqrt(energy);
    // In deep water ω² = gk.
    let hz = sqrt(GRAVITY__15 * length(frequency) / TAU__16);
    sinusoids__18[index] = sinusoid__24(frequency, amplitude, amplitude * choppiness__25(), hz, random_phase);
}

@group(0) @binding(2) var<uniform> values__: array<vec4u, 10>;
