// What follows from the wind alone.
import spume::math::heading;

// Surface tension puts an end to ripples at about this wavelength, in metres.
const SHORTEST_RIPPLE = 0.005;

fn wind() -> vec2f {
    return input::wind_speed() * heading(input::wind_direction());
}

// Monahan and O'Muircheartaigh 1980.
fn whitecap_coverage() -> f32 {
    return select(0.0, min(3.84e-6 * pow(input::wind_speed(), 3.41), 0.5), input::wind_speed() > 0.0);
}

// The slope variance that Cox and Munk (1954) measured beyond what is `resolved` down to a wavelength,
// less what `min_wavelength` cuts.
fn ripple_slope(resolved: f32, wavelength: f32) -> f32 {
    let finest = max(wavelength, 2.0 * SHORTEST_RIPPLE);
    let share = log(finest / max(input::min_wavelength(), SHORTEST_RIPPLE)) / log(finest / SHORTEST_RIPPLE);
    let measured = 0.003 * saturate(input::wind_speed()) + 0.00512 * input::wind_speed();
    return max(measured - resolved, 0.0) * saturate(share);
}
