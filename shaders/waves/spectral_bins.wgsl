// One wave for each of `count` bins of frequency, carrying all of that bin's energy.
import package::spectrum::sea_state::{angular_frequency, fan_sharpness, frequency_spectrum, group_speed, peak_frequency, spreading};
import spume::math::{GRAVITY, PI, TAU, hash_cell, pcg, unit_float};

// The bins span these multiples of the peak's frequency, which leaves out under 0.1% of the energy.
const SPAN = vec2f(0.6, 12.0);
const STEPS = 64.0;
const GOLDEN_RATIO = 0.618034;
// Keeps a fan of no width within what `STEPS` can resolve.
const MAX_SHARPNESS = 1e5;

struct Bin {
    // The height variance, in m².
    energy: f32,
    // In rad/m.
    wave_number: f32,
    // Degrees from downwind, and the sharpness of the fan that this was drawn from.
    turn: f32,
    sharpness: f32,
    // At the origin at time 0, in turns.
    phase: f32,
}

fn wave_number(omega: f32) -> f32 {
    var k = max(omega * omega / GRAVITY, omega / sqrt(GRAVITY * input::depth()));
    for (var round = 0; round < 8; round++) {
        let reached = angular_frequency(k);
        k *= pow(omega / reached, reached / (k * group_speed(k, reached)));
    }
    return k;
}

// The bin's energy in m², and the frequency under which `share` of it lies.
fn weigh_bin(low: f32, ratio: f32, share: f32) -> vec2f {
    var sums: array<f32, 65>;
    for (var step = 0.0; step < STEPS; step += 1.0) {
        let omega = low * pow(ratio, (step + 0.5) / STEPS);
        sums[u32(step) + 1u] = sums[u32(step)] + frequency_spectrum(omega, peak_frequency()) * omega * log(ratio) / STEPS;
    }
    return vec2f(sums[64], low * pow(ratio, quantile(sums, share)));
}

// How far along some running sums, from 0 to 1, `share` of the total is reached.
fn quantile(running: array<f32, 65>, share: f32) -> f32 {
    var sums = running;
    var along = 0.0;
    for (var step = 0u; step < 64u; step++) {
        along += saturate((share * sums[64] - sums[step]) / max(sums[step + 1u] - sums[step], 1e-30));
    }
    return along / STEPS;
}

// Degrees from downwind, for `share` from -1 to 1. The steps close up near 0, to catch a narrow fan.
fn turn_for(sharpness: f32, share: f32) -> f32 {
    var sums: array<f32, 65>;
    for (var step = 0.0; step < STEPS; step += 1.0) {
        let root = (step + 0.5) / STEPS;
        sums[u32(step) + 1u] = sums[u32(step)] + spreading(PI * root * root, sharpness) * root;
    }
    let root = quantile(sums, abs(share));
    return 180.0 * root * root * sign(share);
}

fn sharpness_at(omega: f32) -> f32 {
    return min(fan_sharpness(omega, peak_frequency()), MAX_SHARPNESS);
}

fn bin_at(index: u32) -> Bin {
    let span = SPAN * peak_frequency();
    let lowest = max(span.x, angular_frequency(TAU / max(input::max_wavelength(), 1e-3)));
    let highest = min(span.y, angular_frequency(TAU / max(input::min_wavelength(), 1e-3)));
    let ratio = pow(max(highest / lowest, 1.0), 1.0 / f32(input::count()));
    let bits = hash_cell(vec2i(i32(index), input::seed()), 0u);
    let weighed = weigh_bin(lowest * pow(ratio, f32(index)), ratio, 0.1 + 0.8 * unit_float(bits));
    let energy = weighed.x;
    let omega = weighed.y;

    // Steps of the golden ratio share the headings out evenly among neighbouring bins.
    let fan = fract(GOLDEN_RATIO * f32(index) + unit_float(pcg(bitcast<u32>(input::seed()))));
    let sharpness = sharpness_at(omega);
    return Bin(energy, wave_number(omega), turn_for(sharpness, 2.0 * fan - 1.0), sharpness, unit_float(pcg(bits)));
}
