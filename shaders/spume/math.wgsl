// Constants, hashes for random numbers, headings, ramps, guards against NaN and infinity, and the normal distribution.

const PI = 3.141592653589793;
const TAU = 6.283185307179586;
// m/s².
const GRAVITY = 9.81;
// The time between ticks, in seconds.
const TICK_SECONDS = 1.0 / 60.0;

// O'Neill's PCG output function, RXS-M-XS.
fn pcg(value: u32) -> u32 {
    let state = value * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

// Random bits for a cell of a grid. `pcg` of them gives more.
fn hash_cell(cell: vec2i, seed: u32) -> u32 {
    return pcg(bitcast<u32>(cell.x) + pcg(bitcast<u32>(cell.y) + seed));
}

// From 0 up to, but never reaching, 1.
fn unit_float(bits: u32) -> f32 {
    return f32(bits >> 8u) / 16777216.0;
}

// The direction of a heading in degrees: 0 is +X and 90 is +Z.
fn heading(degrees: f32) -> vec2f {
    let angle = radians(degrees - 360.0 * round(degrees / 360.0));
    return vec2f(cos(angle), sin(angle));
}

// Turns +X towards +Z.
fn turning(degrees: f32) -> mat2x2f {
    let along = heading(degrees);
    return mat2x2f(along, vec2f(-along.y, along.x));
}

// From 0 at `start` to 1 at `end`, either way round. Where they meet it is a step.
fn ramp(start: f32, end: f32, x: f32) -> f32 {
    return saturate((x - start) / select(end - start, 1e-20, end == start));
}

// `smoothstep`, for edges that may be equal or reversed.
fn ease(start: f32, end: f32, x: f32) -> f32 {
    return smoothstep(0.0, 1.0, ramp(start, end, x));
}

// Judged by the bits, since a driver may assume that `value == value`.
fn finite_or(value: f32, otherwise: f32) -> f32 {
    return select(value, otherwise, (bitcast<u32>(value) & 0x7f800000u) == 0x7f800000u);
}

fn finite_or_zero(values: vec4f) -> vec4f {
    return select(values, vec4f(), (bitcast<vec4u>(values) & vec4u(0x7f800000u)) == vec4u(0x7f800000u));
}

// Of a standard normal: exp(-x²/2) / √(2π).
fn normal_density(x: f32) -> f32 {
    return 0.3989423 * exp(-0.5 * min(x * x, 160.0));
}

// The chance that a standard normal exceeds `x`, within 1e-7 (Abramowitz and Stegun 26.2.17).
fn normal_tail(x: f32) -> f32 {
    let t = 1.0 / (1.0 + 0.2316419 * abs(x));
    let series = t * (0.3193815 + t * (-0.3565638 + t * (1.7814779 + t * (-1.821256 + t * 1.3302744))));
    let tail = normal_density(x) * series;
    return select(1.0 - tail, tail, x >= 0.0);
}

// The `x` whose tail is `chance`, within 5e-4 (Abramowitz and Stegun 26.2.23).
fn normal_threshold(chance: f32) -> f32 {
    let t = sqrt(-2.0 * log(max(min(chance, 1.0 - chance), 1e-20)));
    let x = t - (2.515517 + t * (0.802853 + t * 0.010328)) / (1.0 + t * (1.432788 + t * (0.189269 + t * 0.001308)));
    return select(-x, x, chance <= 0.5);
}
