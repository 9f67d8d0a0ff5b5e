// The type Sky. Unwired, it is the Sky node at its defaults, without clouds.
// Directions are unit vectors that point away from the water.

import package::sky::atmosphere::{Air, apply_sky_fog, clear_sky, fog_over, mean_radiance, sunlight, towards_sun};
import package::sky::host_sun::sun_direction_or;

// The Sky node's defaults.
const SUN_DIRECTION = 310.0;
const SUN_ELEVATION = 24.0;
const VISIBILITY_KM = 40.0;

struct Sun {
    direction: vec3f,
    // The light that falls on a surface facing it.
    irradiance: vec3f,
}

fn default_air() -> Air {
    return Air(sun_direction_or(towards_sun(SUN_DIRECTION, SUN_ELEVATION)), 1.0, vec3f(1.0), vec3f(1.0));
}

fn sun() -> Sun {
    return Sun(default_air().sun, sunlight(default_air()));
}

// The sky's light without the sun's disc, blurred over about `blur` radians.
fn radiance(direction: vec3f, blur: f32) -> vec3f {
    return apply_sky_fog(default_air(), direction, clear_sky(default_air(), direction), VISIBILITY_KM);
}

// The mean radiance of the sky, as it lights a level surface.
fn ambient() -> vec3f {
    return mean_radiance(default_air());
}

// The colour of the air along a ray of `metres`, and in alpha how much it hides.
fn fog(direction: vec3f, metres: f32) -> vec4f {
    return fog_over(default_air(), direction, metres, VISIBILITY_KM);
}
