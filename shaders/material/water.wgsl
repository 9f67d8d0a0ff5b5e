// Puts a pixel of water together: what comes from under the surface, what is reflected in it, and the foam on top.
import package::material::foam_light::{Foam, bubble_glints, foam_alpha, foam_radiance};
import package::material::glitter::glitter_exposure;
import package::material::light::{Light, daylight};
import package::material::ripples::rippled;
import package::material::scattering::deep_water;
import package::material::shallows::{Below, through_water};
import package::material::specular::{Reflection, face_forward, sun_glitter};
import package::material::water_point::{BUBBLE_DEPTH, Water, slope_variance};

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
