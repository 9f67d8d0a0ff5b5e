// Puts a pixel of water together: what comes from under the surface, what is reflected in it, and the foam on top.
import package::material::foam::{bubble_glints, foam_alpha, foam_radiance};
import package::material::gbuffer::{Water, face_forward, slope_variance};
import package::material::lace::Foam;
import package::material::light::{Light, daylight};
import package::material::ripples::rippled;
import package::material::scattering::deep_water;
import package::material::shallows::{Below, through_water};
import package::material::specular::{Reflection, sun_glitter};

// Bubbles have their full effect in water this deep, in metres. There is no room for them under a film.
const BUBBLE_DEPTH = 0.4;
// Glitter is divided by this, and by this again for each time that its mean is as bright as foam. More dims the sun's path.
const ADAPTATION = 1.5;
// That mean is taken for a view at least this steep, and for slopes this much rougher, so that it stays smooth.
const ADAPTATION_MIN_SINE = 0.08;
const ADAPTATION_VARIANCE = 0.01;

// The sun's true path is tens of times brighter than foam, and would be one sheet of white. An eye adapts to
// its mean, that of level water with all the slopes, which leaves the waves within it their contrast.
fn glitter_exposure(to_eye: vec3f, variance: f32, light: Light) -> f32 {
    let raised = vec3f(to_eye.x, max(to_eye.y, ADAPTATION_MIN_SINE), to_eye.z);
    let mean = sun_glitter(vec3f(0.0, 1.0, 0.0), raised, variance + ADAPTATION_VARIANCE, light.sun);
    return 1.0 / (ADAPTATION + ADAPTATION * mean.g / max(daylight(light).g, 1e-6));
}

fn shade_water(water: Water, foam: Foam, reflection: Reflection, to_eye: vec3f, below: Below, light: Light) -> vec3f {
    let p = water.point;
    let normal = face_forward(rippled(water, foam).normal, to_eye);
    let bubbles = foam.bubbles * saturate(below.depth / BUBBLE_DEPTH);
    let variance = slope_variance(water, bubbles);

    let refracted = through_water(water, normal, to_eye, below, deep_water(water, normal, to_eye, light), foam.bubbles, light)
        + input::foam_scattering_color(p).rgb * max(input::foam_scattering(p), 0.0) * bubbles * daylight(light);

    let exposure = glitter_exposure(to_eye, variance + water.resolved_variance, light);
    let glitter = sun_glitter(normal, to_eye, variance, light.sun) * exposure * pow(max(1.0 - bubbles, 1e-3), 2.0);
    let alpha = foam_alpha(p, foam);
    let clear = refracted * (1.0 - reflection.reflectance) + reflection.radiance + glitter * (1.0 - alpha);
    return mix(clear, foam_radiance(p, foam, normal, to_eye, light), alpha) + bubble_glints(p, foam, normal, to_eye, light);
}
