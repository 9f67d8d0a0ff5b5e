// How light crosses the surface of water.

// The index of refraction, and the share of light that is reflected head on.
const WATER_IOR = 1.333;
const WATER_F0 = 0.02;

// Schlick 1994.
fn fresnel(cosine: f32) -> f32 {
    let away = 1.0 - saturate(cosine);
    return WATER_F0 + (1.0 - WATER_F0) * away * away * away * away * away;
}

fn refract_into_water(direction: vec3f, normal: vec3f) -> vec3f {
    return refract(direction, normal, 1.0 / WATER_IOR);
}

// The direction of the sun, kept just above the horizon.
fn raised_sun(to_sun: vec3f) -> vec3f {
    return normalize(vec3f(to_sun.x, max(to_sun.y, 0.02), to_sun.z));
}

// The direction of the sun from under level water.
fn sun_in_water(to_sun: vec3f) -> vec3f {
    return -refract_into_water(-raised_sun(to_sun), vec3f(0.0, 1.0, 0.0));
}

// What the surface reflects of light that comes from within, at an angle whose sine is given. Past the critical angle
// that is all of it. It is the mean of Fresnel's equations for the two polarisations.
fn internal_reflectance(sine: f32) -> f32 {
    let sine_in_air = min(WATER_IOR * sine, 1.0);
    let in_air = sqrt(1.0 - sine_in_air * sine_in_air);
    let in_water = sqrt(1.0 - min(sine * sine, 0.99));
    let perpendicular = (WATER_IOR * in_water - in_air) / (WATER_IOR * in_water + in_air);
    let parallel = (in_water - WATER_IOR * in_air) / (in_water + WATER_IOR * in_air);
    return 0.5 * (perpendicular * perpendicular + parallel * parallel);
}
