// An analytic clear sky, and fog. The sun's colour is physical; the rest is shaped by eye to follow it.
// A sun's height is the sine of its elevation.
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
const RAYLEIGH_DEPTH = vec3f(0.049, 0.097, 0.221);
const HAZE_DEPTH = 0.04;
// The sun sets between this height and as far below the horizon.
const SUNSET_HEIGHT = 0.02;
// The sun's heights at which twilight begins and at which it is full day, and the share of daylight left at night.
const NIGHT_HEIGHT = -0.22;
const DAY_HEIGHT = 0.3;
const NIGHT_LIGHT = 0.004;

// The sky's gradient, at sunset and by day.
const SUNSET_ZENITH = vec3f(0.06, 0.14, 0.33);
const DAY_ZENITH = vec3f(0.035, 0.15, 0.46);
const SUNSET_HORIZON = vec3f(0.8, 0.6, 0.5);
const DAY_HORIZON = vec3f(0.56, 0.72, 0.92);
// How quickly each colour goes from the zenith's to the horizon's as the air mass grows. Blue saturates first, so the
// sky pales through cyan.
const PALING_RATE = vec3f(0.06, 0.095, 0.15);
// The air mass at which that starts, the share of it that is due to haze, and a lift that softens the horizon.
const PALING_START = 0.9;
const PALING_BY_HAZE = 0.4;
const PALING_LIFT = 0.012;

// The glow round the sun is Mie scattering in two lobes, each with a weight and an anisotropy.
const HALO_WEIGHT = 0.2;
const HALO_ANISOTROPY = 0.62;
const AUREOLE_WEIGHT = 0.16;
const AUREOLE_ANISOTROPY = 0.88;
// Its optical depth for each unit of haze, and a lift that keeps it from piling up at the horizon.
const GLOW_DEPTH = 0.07;
const GLOW_LIFT = 0.04;
// The share of the air that its light has come through. More reddens it.
const GLOW_AIR_SHARE = 0.75;
// The sun's heights between which it fades in.
const GLOW_FADE_START = -0.15;
const GLOW_FADE_END = 0.03;

// The ambient light is taken from the zenith, with this weight, and from three low directions, with this each.
const ZENITH_WEIGHT = 0.55;
const LOW_WEIGHT = 0.15;
// Visibility is the range at which 2% of contrast is left (Koschmieder 1924). This is -ln 0.02, for metres over km.
const KOSCHMIEDER = 3.912e-3;
// Fog is a layer this deep, in metres, so it thins quickly above the horizon.
const FOG_HEIGHT = 200.0;

// Both are in degrees.
fn towards_sun(direction: f32, elevation: f32) -> vec3f {
    let rise = heading(elevation);
    let bearing = heading(direction);
    return vec3f(bearing.x * rise.x, rise.y, bearing.y * rise.x);
}

// The length of a path through the air, where straight up is 1, by the fit of Rozenberg 1966.
fn air_mass(sine: f32) -> f32 {
    let up = max(sine, 0.0);
    return 1.0 / (up + 0.025 * exp(-11.0 * up));
}

// The sun's light after `share` of the air.
fn sunlight_through(air: Air, share: f32) -> vec3f {
    return SOLAR_IRRADIANCE * air.sun_tint * exp(-(RAYLEIGH_DEPTH + HAZE_DEPTH * air.haze) * share * air_mass(air.sun.y));
}

fn sunlight(air: Air) -> vec3f {
    return sunlight_through(air, 1.0) * smoothstep(-SUNSET_HEIGHT, SUNSET_HEIGHT, air.sun.y);
}

// Falls from 1 by day, through twilight, to a trace at night.
fn daylight(air: Air) -> f32 {
    let risen = smoothstep(NIGHT_HEIGHT, DAY_HEIGHT, air.sun.y);
    return NIGHT_LIGHT + risen * sqrt(risen);
}

// The phase function of Henyey and Greenstein 1941, for an anisotropy `g`.
fn henyey_greenstein(cosine: f32, g: f32) -> f32 {
    let base = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (4.0 * PI * base * sqrt(base));
}

fn sky_gradient(air: Air, up: f32) -> vec3f {
    let day = smoothstep(0.0, DAY_HEIGHT, air.sun.y);
    let zenith = mix(SUNSET_ZENITH, DAY_ZENITH, day);
    let horizon = mix(SUNSET_HORIZON, DAY_HORIZON, day);
    let path = (air_mass(up + PALING_LIFT) - PALING_START) * (1.0 - PALING_BY_HAZE + PALING_BY_HAZE * air.haze);
    return mix(zenith, horizon, 1.0 - exp(-PALING_RATE * path)) * daylight(air);
}

// `cosine` is that of the angle from the sun.
fn sun_glow(air: Air, up: f32, cosine: f32) -> vec3f {
    let phase = HALO_WEIGHT * henyey_greenstein(cosine, HALO_ANISOTROPY)
        + AUREOLE_WEIGHT * henyey_greenstein(cosine, AUREOLE_ANISOTROPY);
    let opacity = 1.0 - exp(-GLOW_DEPTH * air.haze * air_mass(up + GLOW_LIFT));
    return sunlight_through(air, GLOW_AIR_SHARE) * smoothstep(GLOW_FADE_START, GLOW_FADE_END, air.sun.y) * phase * opacity;
}

fn clear_sky(air: Air, direction: vec3f) -> vec3f {
    let up = max(direction.y, 0.0);
    return (sky_gradient(air, up) + sun_glow(air, up, dot(direction, air.sun))) * air.sky_tint;
}

// The low directions are 17° up and a third of a turn apart.
fn mean_radiance(air: Air) -> vec3f {
    let low = clear_sky(air, vec3f(0.0, 0.3, 0.954))
        + clear_sky(air, vec3f(0.826, 0.3, -0.477))
        + clear_sky(air, vec3f(-0.826, 0.3, -0.477));
    return LOW_WEIGHT * low + ZENITH_WEIGHT * clear_sky(air, vec3f(0.0, 1.0, 0.0));
}

fn fog_opacity(metres: f32, visibility_km: f32) -> f32 {
    return 1.0 - exp(-KOSCHMIEDER * metres / visibility_km);
}

// The metres of fog between the eye and the sky.
fn fog_path(direction: vec3f) -> f32 {
    return FOG_HEIGHT / max(direction.y, 1e-3);
}

// The colour of the horizon along a ray, and in alpha how much of it `metres` of air take on.
fn fog_over(air: Air, direction: vec3f, metres: f32, visibility_km: f32) -> vec4f {
    return vec4f(clear_sky(air, direction * vec3f(1.0, 0.0, 1.0)), fog_opacity(metres, visibility_km));
}

fn apply_sky_fog(air: Air, direction: vec3f, sky: vec3f, visibility_km: f32) -> vec3f {
    let fog = fog_over(air, direction, fog_path(direction), visibility_km);
    return mix(sky, fog.rgb, fog.a);
}
