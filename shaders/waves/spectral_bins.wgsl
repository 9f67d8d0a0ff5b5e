// Turns a continuous spectrum into Spectral Gerstner's waves: one for each of `count` bins of frequency, carrying all of
// that bin's energy. Its frequency and its heading are drawn by inverse transform sampling.

import package::spectrum::sea_state::{angular_frequency, frequency_spectrum, group_speed, peak_frequency, wind_speed};
import package::spectrum::spreading::{spreading, spreading_sharpness};
import spume::math::{GRAVITY, PI, TAU, hash_cell, pcg, unit_float};

// The bins span these multiples of the peak's frequency, which leaves out under 0.1% of the energy.
const MIN_FREQUENCY_RATIO = 0.6;
const MAX_FREQUENCY_RATIO = 12.0;
// A wave's frequency is drawn from the middle of its bin's energy, so that two neighbours never nearly coincide and beat.
const QUANTILE_START = 0.1;
const QUANTILE_RANGE = 0.8;
// The steps in which a distribution is integrated.
const CDF_STEPS = 64;
// Keeps a fan of no width within what `CDF_STEPS` can resolve.
const MAX_SHARPNESS = 1e5;
const NEWTON_ITERATIONS = 8;
const GOLDEN_RATIO = 0.618034;

// A cumulative distribution, not normalised, from 0 to its total.
alias Cdf = array<f32, CDF_STEPS + 1>;

struct Bin {
    // The height variance, in m².
    energy: f32,
    // In rad/m.
    wave_number: f32,
    // Degrees from downwind, and the sharpness of the spreading that this was drawn from.
    angle: f32,
    sharpness: f32,
    // At the origin at time 0, in turns.
    phase: f32,
}

// Inverts the dispersion relation, by Newton's method on the logarithms of k and ω.
fn wave_number(omega: f32) -> f32 {
    var k = max(omega * omega / GRAVITY, omega / sqrt(GRAVITY * input::depth()));
    for (var iteration = 0; iteration < NEWTON_ITERATIONS; iteration++) {
        let reached = angular_frequency(k);
        k *= pow(omega / reached, reached / (k * group_speed(k, reached)));
    }
    return k;
}

// How far along a distribution, from 0 to 1, `share` of its total is reached.
fn quantile(distribution: Cdf, share: f32) -> f32 {
    var cdf = distribution;
    var steps_below = 0.0;
    for (var step = 0u; step < CDF_STEPS; step++) {
        steps_below += saturate((share * cdf[CDF_STEPS] - cdf[step]) / max(cdf[step + 1u] - cdf[step], 1e-30));
    }
    return steps_below / CDF_STEPS;
}

struct FrequencySample {
    // Of the whole bin, in m².
    energy: f32,
    // In rad/s.
    omega: f32,
}

// The frequency under which `share` of the energy lies, in the bin from `low` to `ratio` times that.
fn sample_frequency(low: f32, ratio: f32, share: f32) -> FrequencySample {
    var cdf: Cdf;
    for (var step = 0.0; step < CDF_STEPS; step += 1.0) {
        let omega = low * pow(ratio, (step + 0.5) / CDF_STEPS);
        cdf[u32(step) + 1u] = cdf[u32(step)] + frequency_spectrum(omega, peak_frequency()) * omega * log(ratio) / CDF_STEPS;
    }
    return FrequencySample(cdf[CDF_STEPS], low * pow(ratio, quantile(cdf, share)));
}

// Degrees from downwind, for `share` from -1 to 1. The steps close up near 0, to catch a narrow fan.
fn sample_angle(sharpness: f32, share: f32) -> f32 {
    var cdf: Cdf;
    for (var step = 0.0; step < CDF_STEPS; step += 1.0) {
        let root = (step + 0.5) / CDF_STEPS;
        cdf[u32(step) + 1u] = cdf[u32(step)] + spreading(PI * root * root, sharpness) * root;
    }
    let root = quantile(cdf, abs(share));
    return 180.0 * root * root * sign(share);
}

fn sharpness_at(omega: f32) -> f32 {
    return min(spreading_sharpness(omega, peak_frequency(), wind_speed()), MAX_SHARPNESS);
}

fn bin_at(index: u32) -> Bin {
    let lowest = max(MIN_FREQUENCY_RATIO * peak_frequency(), angular_frequency(TAU / max(input::max_wavelength(), 1e-3)));
    let highest = min(MAX_FREQUENCY_RATIO * peak_frequency(), angular_frequency(TAU / max(input::min_wavelength(), 1e-3)));
    let ratio = pow(max(highest / lowest, 1.0), 1.0 / f32(input::count()));
    let bits = hash_cell(vec2i(i32(index), input::seed()), 0u);
    let drawn = sample_frequency(lowest * pow(ratio, f32(index)), ratio, QUANTILE_START + QUANTILE_RANGE * unit_float(bits));

    // Steps of the golden ratio share the headings out evenly among neighbouring bins.
    let angle_share = fract(GOLDEN_RATIO * f32(index) + unit_float(pcg(bitcast<u32>(input::seed()))));
    let sharpness = sharpness_at(drawn.omega);
    let angle = sample_angle(sharpness, 2.0 * angle_share - 1.0);
    return Bin(drawn.energy, wave_number(drawn.omega), angle, sharpness, unit_float(pcg(bits)));
}
