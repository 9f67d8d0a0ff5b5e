// What follows from the wind alone, for Spectrum and Spectral Gerstner. U is the wind's speed at 10 m, in m/s.

import spume::math::heading;

// Surface tension puts an end to ripples at about this wavelength, in metres.
const SHORTEST_RIPPLE = 0.005;
// The power law for whitecaps passes 1 in a hurricane, so it is capped here.
const MAX_WHITECAP_COVERAGE = 0.5;

fn wind() -> vec2f {
    return input::wind_speed() * heading(input::wind_direction());
}

// W = 3.84 × 10⁻⁶ U^3.41 (Monahan and O'Muircheartaigh 1980).
fn whitecap_coverage() -> f32 {
    let coverage = 3.84e-6 * pow(input::wind_speed(), 3.41);
    return select(0.0, min(coverage, MAX_WHITECAP_COVERAGE), input::wind_speed() > 0.0);
}

// σ² = 0.003 + 0.00512 U (Cox and Munk 1954). The constant term fades out under 1 m/s, so that a calm sea is a mirror.
fn measured_slope_variance() -> f32 {
    return 0.003 * saturate(input::wind_speed()) + 0.00512 * input::wind_speed();
}

// The measured slope variance beyond what is `resolved` down to a wavelength, less what `min_wavelength` cuts.
// Each octave of ripples is taken to hold the same share of it.
fn ripple_slope(resolved: f32, wavelength: f32) -> f32 {
    let finest = max(wavelength, 2.0 * SHORTEST_RIPPLE);
    let share = log(finest / max(input::min_wavelength(), SHORTEST_RIPPLE)) / log(finest / SHORTEST_RIPPLE);
    return max(measured_slope_variance() - resolved, 0.0) * saturate(share);
}
