// The wave spectrum: how much energy there is at each wavelength and heading, for Spectrum and Spectral Gerstner.
//
// Units are SI. k is a wave number in rad/m, ω an angular frequency in rad/s, and ωp that of the peak. U is the wind's
// speed, F its fetch and d the depth.

import package::spectrum::spreading::{TANH_LIMIT, spreading, spreading_sharpness};
import spume::math::{GRAVITY, TAU, heading};

// Surface tension over density, in m³/s².
const SURFACE_TENSION = 7.4e-5;
// Below this, in m/s, the sea is flat.
const MIN_WIND_SPEED = 1e-3;
// Under this share of ωp a spectrum is zero to a float.
const MIN_FREQUENCY_RATIO = 0.2;

// The α of a fully developed sea, and its ωp U / g in each of the two models.
const PHILLIPS_CONSTANT = 0.0081;
const PIERSON_MOSKOWITZ_PEAK = 0.855;
const PHILLIPS_PEAK = 0.9457;

// JONSWAP's peak enhancement γ, and its relative widths σ on each side. A greater γ makes a more regular sea.
const PEAK_ENHANCEMENT = 3.3;
const WIDTH_BELOW_PEAK = 0.07;
const WIDTH_ABOVE_PEAK = 0.09;
// The gF/U² at which JONSWAP's wave height reaches that of a fully developed sea.
const FULLY_DEVELOPED_FETCH = 10700.0;

const IS_FETCH_LIMITED = input::model == input::model::jonswap || input::model == input::model::tma;

fn wind_speed() -> f32 {
    return max(input::wind_speed(), MIN_WIND_SPEED);
}

fn tanh_kd(k: f32) -> f32 {
    return tanh(min(k * input::depth(), TANH_LIMIT));
}

// The dispersion relation of gravity-capillary waves: ω² = (g + τk²) k tanh(kd).
fn angular_frequency(k: f32) -> f32 {
    return sqrt((GRAVITY + SURFACE_TENSION * k * k) * k * tanh_kd(k));
}

// dω/dk, in m/s.
fn group_speed(k: f32, omega: f32) -> f32 {
    let t = tanh_kd(k);
    let feels_bed = k * input::depth() < TANH_LIMIT;
    let depth_term = select(0.0, input::depth() * (GRAVITY + SURFACE_TENSION * k * k) * k * (1.0 - t * t), feels_bed);
    return ((GRAVITY + 3.0 * SURFACE_TENSION * k * k) * t + depth_term) / (2.0 * omega);
}

// gF/U².
fn dimensionless_fetch() -> f32 {
    return min(GRAVITY * 1000.0 * input::fetch_km() / (wind_speed() * wind_speed()), FULLY_DEVELOPED_FETCH);
}

// JONSWAP has ωp = 22 (g/U) (gF/U²)^(-1/3).
fn peak_frequency() -> f32 {
    var factor = select(PIERSON_MOSKOWITZ_PEAK, PHILLIPS_PEAK, input::model == input::model::phillips);
    if IS_FETCH_LIMITED {
        factor = 22.0 * pow(dimensionless_fetch(), -1.0 / 3.0);
    }
    return factor * GRAVITY / wind_speed();
}

// The share of deep water's energy that TMA leaves: Kitaigorodskii's Φ(ω √(d/g)), as two parabolas.
fn depth_attenuation(omega: f32) -> f32 {
    let x = min(omega * sqrt(input::depth() / GRAVITY), 2.0);
    return select(1.0 - 0.5 * (2.0 - x) * (2.0 - x), 0.5 * x * x, x <= 1.0);
}

// S(ω) = α g² ω⁻⁵ exp(-5/4 (ωp/ω)⁴), in m²·s (Pierson and Moskowitz 1964). JONSWAP (Hasselmann et al. 1973) has
// α = 0.076 (gF/U²)^-0.22 and a sharper peak. TMA (Bouws et al. 1985) is JONSWAP in shallow water.
fn frequency_spectrum(omega: f32, peak: f32) -> f32 {
    if omega < MIN_FREQUENCY_RATIO * peak || input::wind_speed() < MIN_WIND_SPEED {
        return 0.0;
    }
    let shape = GRAVITY * GRAVITY * pow(omega, -5.0) * exp(-1.25 * pow(peak / omega, 4.0));
    if !IS_FETCH_LIMITED {
        return PHILLIPS_CONSTANT * shape;
    }
    let alpha = 0.076 * pow(dimensionless_fetch(), -0.22);
    let from_peak = (omega - peak) / (select(WIDTH_ABOVE_PEAK, WIDTH_BELOW_PEAK, omega <= peak) * peak);
    var density = alpha * shape * pow(PEAK_ENHANCEMENT, exp(-0.5 * from_peak * from_peak));
    if input::model == input::model::tma {
        density *= depth_attenuation(omega);
    }
    return density;
}

// S(ω) D(θ) (dω/dk) / k: the height variance for each unit of wave-vector area, in m⁴. It is to be summed over wave
// vectors that are `spacing` apart.
fn variance_density(wave_vector: vec2f, spacing: f32) -> f32 {
    let k = length(wave_vector);
    if TAU < k * input::min_wavelength() || TAU > k * input::max_wavelength() {
        return 0.0;
    }
    let omega = angular_frequency(k);
    let peak = peak_frequency();
    let energy = frequency_spectrum(omega, peak);
    if energy == 0.0 {
        return 0.0;
    }
    // No fan may be so narrow that it falls between the wave vectors.
    let sharpness = min(spreading_sharpness(omega, peak, wind_speed()), 0.5 * k * k / (spacing * spacing));
    let downwind = heading(input::wind_direction());
    let across = abs(wave_vector.x * downwind.y - wave_vector.y * downwind.x);
    let angle = atan2(across, dot(wave_vector, downwind));
    return energy * spreading(angle, sharpness) * group_speed(k, omega) / k;
}
