// Sine Waves: two sines at right angles, which fade with distance from the camera.

import package::waves::arithmetic::{add_surfaces, scale_surface, weighted_statistics};
import package::waves::sinusoid::{Sinusoid, fit_to_tile, sinusoid, sinusoid_statistics, sinusoid_surface, sinusoid_velocity};
import spume::math::{ease, heading, ramp};
import spume::waves::{Statistics, Surface};

// A phase of a quarter turn makes each a sine.
fn wave(degrees: f32) -> Sinusoid {
    let frequency = fit_to_tile(heading(input::direction() + degrees) / input::wavelength());
    return sinusoid(frequency, 0.5 * input::amplitude(), 0.0, input::speed() * length(frequency), -0.25);
}

fn fade(p: Point) -> f32 {
    return select(1.0, 1.0 - ease(input::fade_start(), input::fade_end(), camera_distance(p)), p.is_seen);
}

// The gradient of `fade`, from the derivative of smoothstep, 6t(1 - t).
fn fade_slope(p: Point) -> vec2f {
    let t = ramp(input::fade_start(), input::fade_end(), camera_distance(p));
    let away = (p.world.xz - scene::camera_position().xz) / max(camera_distance(p), 1e-6);
    let slope = -6.0 * t * (1.0 - t) / (input::fade_end() - input::fade_start()) * away;
    return select(vec2f(), slope, p.is_seen && t > 0.0 && t < 1.0);
}

fn out_waves_surface(p: Point) -> Surface {
    let both = add_surfaces(sinusoid_surface(wave(0.0), p), sinusoid_surface(wave(90.0), p));
    return scale_surface(both, fade(p), fade_slope(p));
}

fn out_waves_velocity(p: Point) -> vec3f {
    return fade(p) * (sinusoid_velocity(wave(0.0), p) + sinusoid_velocity(wave(90.0), p));
}

fn out_waves_statistics(p: Point) -> Statistics {
    return weighted_statistics(sinusoid_statistics(wave(0.0), p), sinusoid_statistics(wave(90.0), p), vec2f(fade(p)));
}
