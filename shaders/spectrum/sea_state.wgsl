// How much wave there is at each wavelength and heading. SI units throughout.

import spume::math::{GRAVITY, PI, TAU, heading};

// Surface tension over density, m³/s².
const TENSION = 7.4e-5;
// Below this, in m/s, the sea is flat.
const LEAST_WIND = 1e-3;

fn wind_speed() -> f32 {
    return max(input::wind_speed(), LEAST_WIND);
}

fn depth_factor(k: f32) -> f32 {
    return tanh(min(k * input::depth(), 10.0));
}

// The dispersion relation of gravity-capillary waves.
fn angular_frequency(k: f32) -> f32 {
    return sqrt((GRAVITY + TENSION * k * k) * k * depth_factor(k));
}

// dω/dk.
fn group_speed(k: f32, omega: f32) -> f32 {
    let t = depth_factor(k);
    let shoaling = select(0.0, input::depth() * (GRAVITY + TENSION * k * k) * k * (1.0 - t * t), k * input::depth() < 10.0);
    return ((GRAVITY + 3.0 * TENSION * k * k) * t + shoaling) / (2.0 * omega);
}

const IS_FETCH_LIMITED = input::model == input::model::jonswap || input::model == input::model::tma;

// gF/U², capped where the wave height reaches that of a fully developed sea.
fn dimensionless_fetch() -> f32 {
    return min(GRAVITY * 1000.0 * input::fetch_km() / (wind_speed() * wind_speed()), 10700.0);
}

fn peak_frequency() -> f32 {
    var factor = select(0.855, 0.9457, input::model == input::model::phillips);
    if IS_FETCH_LIMITED {
        factor = 22.0 * pow(dimensionless_fetch(), -1.0 / 3.0);
    }
    return factor * GRAVITY / wind_speed();
}

// S(ω) in m²·s: Pierson and Moskowitz 1964; JONSWAP, Hasselmann et al. 1973; TMA, Bouws et al. 1985.
fn frequency_spectrum(omega: f32, peak: f32) -> f32 {
    if omega < 0.2 * peak || input::wind_speed() < LEAST_WIND {
        return 0.0;
    }
    let shape = GRAVITY * GRAVITY * pow(omega, -5.0) * exp(-1.25 * pow(peak / omega, 4.0));
    if !IS_FETCH_LIMITED {
        return 0.0081 * shape;
    }
    let off_peak = (omega - peak) / (select(0.09, 0.07, omega <= peak) * peak);
    var density = 0.076 * pow(dimensionless_fetch(), -0.22) * shape * pow(3.3, exp(-0.5 * off_peak * off_peak));
    if input::model == input::model::tma {
        let x = min(omega * sqrt(input::depth() / GRAVITY), 2.0);
        density *= select(1.0 - 0.5 * (2.0 - x) * (2.0 - x), 0.5 * x * x, x <= 1.0);
    }
    return density;
}

// The b for which the chosen spreading falls as exp(-bθ²) near downwind. `ratio` is ω over the peak's.
fn natural_sharpness(ratio: f32, peak: f32) -> f32 {
    let inverse_age = wind_speed() * peak / GRAVITY;
    switch input::spreading {
        case input::spreading::donelan_banner: {
            let near_peak = select(2.28 * pow(ratio, -1.3), 2.61 * pow(max(ratio, 0.56), 1.3), ratio < 0.95);
            let beta = select(pow(10.0, -0.4 + 0.8393 * pow(ratio, -1.134)), near_peak, ratio < 1.6);
            return beta * beta;
        }
        case input::spreading::hasselmann: {
            let falling = 9.77 * pow(ratio, -2.33 - 1.45 * (inverse_age - 1.17));
            return 0.25 * select(falling, 6.97 * pow(ratio, 4.06), ratio <= 1.0);
        }
        case input::spreading::mitsuyasu: {
            return 0.25 * 11.5 * pow(inverse_age, -2.5) * pow(ratio, select(-2.5, 5.0, ratio <= 1.0));
        }
        default: {
            return 1.0;
        }
    }
}

// Swell narrows long waves most (Horvath 2015).
fn fan_sharpness(omega: f32, peak: f32) -> f32 {
    let spread = max(input::spread(), 0.01);
    let swell = 4.0 * tanh(min(peak / omega, 10.0)) * input::swell() * input::swell();
    return natural_sharpness(omega / peak, peak) / (spread * spread) + swell;
}

// D(θ), which integrates to 1 over the circle whatever the sharpness.
fn spreading(angle: f32, sharpness: f32) -> f32 {
    switch input::spreading {
        case input::spreading::donelan_banner: {
            let beta = sqrt(max(sharpness, 1e-4));
            let secant = 1.0 / cosh(min(beta * angle, 40.0));
            return beta * secant * secant / (2.0 * tanh(min(beta * PI, 10.0)));
        }
        case input::spreading::cosine_squared: {
            let narrowing = sqrt(max(sharpness, 0.25));
            let lobe = cos(min(angle * narrowing, 0.5 * PI));
            return 2.0 / PI * narrowing * lobe * lobe;
        }
        default: {
            // The cos-2s form. The root stands in for a ratio of gamma functions, within 0.3%.
            let s = 4.0 * sharpness;
            let scale = sqrt(s + 0.25 + 1.0 / (32.0 * s + 14.64)) / (2.0 * sqrt(PI));
            return scale * pow(max(cos(0.5 * angle), 1e-6), 2.0 * s);
        }
    }
}

// Height variance for each unit of wave-vector area, in m⁴, to be summed over points `spacing` apart.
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
    // No fan may be so narrow that it falls between the points.
    let sharpness = min(fan_sharpness(omega, peak), 0.5 * k * k / (spacing * spacing));
    let downwind = heading(input::wind_direction());
    let across = abs(wave_vector.x * downwind.y - wave_vector.y * downwind.x);
    let angle = atan2(across, dot(wave_vector, downwind));
    return energy * spreading(angle, sharpness) * group_speed(k, omega) / k;
}
