// Directional spreading: how the energy at one frequency fans out about the wind. Horvath 2015 collects these models,
// and their numbers are their authors' fits to measurements.
//
// Every model is described by one number, its sharpness: the b for which it falls as exp(-bθ²) near downwind. So the
// inputs `spread` and `swell` mean the same for all of them.

import spume::math::{GRAVITY, PI};

// The narrowest fan that the input `spread` can ask for.
const MIN_SPREAD = 0.01;
// The sharpness that a `swell` of 1 adds to the longest waves. More lines them up more.
const SWELL_SHARPNESS = 4.0;
// `tanh` is 1 from here on, and some drivers overflow on the way to it.
const TANH_LIMIT = 10.0;

// The chosen model's own sharpness. `ratio` is ω over the peak's, and `inverse_wave_age` is U ωp / g.
fn measured_sharpness(ratio: f32, inverse_wave_age: f32) -> f32 {
    switch input::spreading {
        case input::spreading::donelan_banner: {
            // β of sech²(βθ), which has the sharpness β².
            let below_peak = 2.61 * pow(max(ratio, 0.56), 1.3);
            let above_peak = 2.28 * pow(ratio, -1.3);
            let tail = pow(10.0, -0.4 + 0.8393 * pow(ratio, -1.134));
            let beta = select(tail, select(above_peak, below_peak, ratio < 0.95), ratio < 1.6);
            return beta * beta;
        }
        case input::spreading::hasselmann: {
            // s of cos²ˢ(θ/2), which has the sharpness s/4.
            let below_peak = 6.97 * pow(ratio, 4.06);
            let above_peak = 9.77 * pow(ratio, -2.33 - 1.45 * (inverse_wave_age - 1.17));
            return 0.25 * select(above_peak, below_peak, ratio <= 1.0);
        }
        case input::spreading::mitsuyasu: {
            // s again, which is 11.5 (U ωp / g)^-2.5 at the peak.
            let exponent = select(-2.5, 5.0, ratio <= 1.0);
            return 0.25 * 11.5 * pow(inverse_wave_age, -2.5) * pow(ratio, exponent);
        }
        default: {
            return 1.0;
        }
    }
}

// With the artist's inputs applied. Swell narrows long waves most (Horvath 2015). Frequencies are in rad/s.
fn spreading_sharpness(omega: f32, peak: f32, wind_speed: f32) -> f32 {
    let spread = max(input::spread(), MIN_SPREAD);
    let swell = SWELL_SHARPNESS * tanh(min(peak / omega, TANH_LIMIT)) * input::swell() * input::swell();
    return measured_sharpness(omega / peak, wind_speed * peak / GRAVITY) / (spread * spread) + swell;
}

// D(θ) in 1/rad, for θ from 0 to π. It integrates to 1 over the circle whatever the sharpness.
fn spreading(angle: f32, sharpness: f32) -> f32 {
    switch input::spreading {
        case input::spreading::donelan_banner: {
            let beta = sqrt(max(sharpness, 1e-4));
            let sech = 1.0 / cosh(min(beta * angle, 40.0));
            return beta * sech * sech / (2.0 * tanh(min(beta * PI, TANH_LIMIT)));
        }
        case input::spreading::cosine_squared: {
            // At its widest the lobe fills the circle.
            let narrowing = sqrt(max(sharpness, 0.25));
            let lobe = cos(min(angle * narrowing, 0.5 * PI));
            return 2.0 / PI * narrowing * lobe * lobe;
        }
        default: {
            // The cos-2s form. The root stands in for Γ(s + 1) / Γ(s + ½), within 0.3%.
            let s = 4.0 * sharpness;
            let normalization = sqrt(s + 0.25 + 1.0 / (32.0 * s + 14.64)) / (2.0 * sqrt(PI));
            return normalization * pow(max(cos(0.5 * angle), 1e-6), 2.0 * s);
        }
    }
}
