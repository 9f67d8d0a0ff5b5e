// The colour of water and of the foam on it.
import package::material::foam::{foam_hiding, foam_radiance};
import package::material::lace::Foam;
import package::material::light::{Light, crest_glow, daylight, light_entering, sun_glitter};
import package::material::shallows::{Below, through_water};
import package::material::survey::{Water, facing, slope_variance};

// The sun's true path is tens of times brighter than foam, and would be one sheet of white. An eye adapts to
// its mean, that of level water with all the slopes, which leaves the waves within it their contrast.
fn adaptation(eye: vec3f, variance: f32, light: Light) -> f32 {
    let mean = sun_glitter(vec3f(0.0, 1.0, 0.0), vec3f(eye.x, max(eye.y, 0.08), eye.z), variance + 0.01, light.sun);
    return 1.0 / (1.5 + 1.5 * mean.g / max(daylight(light).g, 1e-6));
}

// `sky` is what the water reflects, and in alpha how much.
fn shade_water(water: Water, foam: Foam, sky: vec4f, eye: vec3f, below: Below, light: Light) -> vec3f {
    let p = water.point;
    let n = facing(water.normal, eye);
    // There is no room for bubbles under a film.
    let bubbles = foam.bubbles * saturate(below.depth / 0.4);
    let variance = slope_variance(water, bubbles);

    let own_color = mix(input::water_color(p).rgb, input::shallow_color(p).rgb, saturate(input::optical_mask(p)));
    // Crests are lit from the sides too, and troughs are shaded, which shows the swell from above.
    let deep = own_color * light_entering(n, light) * max(1.1 + 0.18 * water.rise, 0.75) + input::glow_color(p).rgb * max(input::glow(p), 0.0) * crest_glow(n, eye, water.crest, light);
    let body = through_water(p, n, eye, below, deep, max(input::absorption(p), vec3f()), water.shown + water.blur, light)
        + input::foam_scattering_color(p).rgb * max(input::foam_scattering(p), 0.0) * bubbles * daylight(light);

    let glitter = sun_glitter(n, eye, variance, light.sun) * adaptation(eye, variance + water.shown, light) * pow(max(1.0 - bubbles, 1e-3), 2.0);
    let hidden = foam_hiding(p, foam);
    let clear = body * (1.0 - sky.a) + sky.rgb + glitter * (1.0 - hidden);
    return mix(clear, foam_radiance(p, foam, n, eye, light), hidden);
}
