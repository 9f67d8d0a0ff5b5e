// A clear sky. The sun's colour is physical; the rest is shaped by eye to follow it.

import spume::math::{PI, heading};

struct Air {
    // Towards the sun.
    sun: vec3f,
    // 1 is a clear day at sea.
    haze: f32,
    sun_tint: vec3f,
    sky_tint: vec3f,
}

// Above the atmosphere, in the units of the picture, where 1 is a well-lit white.
const SOLAR_IRRADIANCE = 7.0;
// Optical depths straight up, at 650, 550 and 450 nm: Rayleigh scattering, and aerosols for each unit of haze.
const GAS_DEPTH = vec3f(0.049, 0.097, 0.221);
const HAZE_DEPTH = 0.04;

fn towards_sun(direction: f32, elevation: f32) -> vec3f {
    let rise = heading(elevation);
    let bearing = heading(direction);
    return vec3f(bearing.x * rise.x, rise.y, bearing.y * rise.x);
}

// The length of a path through the air, where straight up is 1 (Rozenberg 1966).
fn air_mass(sine: f32) -> f32 {
    let up = max(sine, 0.0);
    return 1.0 / (up + 0.025 * exp(-11.0 * up));
}

// The sun's light after `share` of the air.
fn sunlight_through(air: Air, share: f32) -> vec3f {
    return SOLAR_IRRADIANCE * air.sun_tint * exp(-(GAS_DEPTH + HAZE_DEPTH * air.haze) * share * air_mass(air.sun.y));
}

fn sunlight(air: Air) -> vec3f {
    return sunlight_through(air, 1.0) * smoothstep(-0.02, 0.02, air.sun.y);
}

// Falls from 1 by day, through twilight, to a trace at night.
fn daylight(air: Air) -> f32 {
    let risen = smoothstep(-0.22, 0.3, air.sun.y);
    return 0.004 + risen * sqrt(risen);
}

// Henyey and Greenstein 1941.
fn forward_scattering(cosine: f32, g: f32) -> f32 {
    let base = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (4.0 * PI * base * sqrt(base));
}

fn clear_sky(air: Air, direction: vec3f) -> vec3f {
    let up = max(direction.y, 0.0);
    let high_sun = smoothstep(0.0, 0.3, air.sun.y);
    let zenith = mix(vec3f(0.06, 0.14, 0.33), vec3f(0.035, 0.15, 0.46), high_sun);
    let horizon = mix(vec3f(0.8, 0.6, 0.5), vec3f(0.56, 0.72, 0.92), high_sun);
    // Blue saturates first as the path grows, so the sky pales through cyan.
    let path = (air_mass(up + 0.012) - 0.9) * (0.6 + 0.4 * air.haze);
    let dome = mix(zenith, horizon, 1.0 - exp(-vec3f(0.06, 0.095, 0.15) * path)) * daylight(air);

    let cosine = dot(direction, air.sun);
    let scattered = 0.2 * forward_scattering(cosine, 0.62) + 0.16 * forward_scattering(cosine, 0.88);
    let thickness = 1.0 - exp(-0.07 * air.haze * air_mass(up + 0.04));
    let glow = sunlight_through(air, 0.75) * smoothstep(-0.15, 0.03, air.sun.y) * scattered * thickness;
    return (dome + glow) * air.sky_tint;
}

fn mean_radiance(air: Air) -> vec3f {
    let low = clear_sky(air, vec3f(0.0, 0.3, 0.954)) + clear_sky(air, vec3f(0.826, 0.3, -0.477)) + clear_sky(air, vec3f(-0.826, 0.3, -0.477));
    return 0.15 * low + 0.55 * clear_sky(air, vec3f(0.0, 1.0, 0.0));
}

// Visibility is the range at which 2% of contrast is left (Koschmieder 1924).
fn fog_share(metres: f32, visibility_km: f32) -> f32 {
    return 1.0 - exp(-3.912e-3 * metres / visibility_km);
}

// Fog is a layer some 200 m deep, so it thins quickly above the horizon.
fn fog_path(direction: vec3f) -> f32 {
    return 200.0 / max(direction.y, 1e-3);
}

fn fog_over(air: Air, direction: vec3f, metres: f32, visibility_km: f32) -> vec4f {
    return vec4f(clear_sky(air, direction * vec3f(1.0, 0.0, 1.0)), fog_share(metres, visibility_km));
}

fn through_fog(air: Air, direction: vec3f, sky: vec3f, visibility_km: f32) -> vec3f {
    let fog = fog_over(air, direction, fog_path(direction), visibility_km);
    return mix(sky, fog.rgb, fog.a);
}
