// Light on and in clear water. `eye` points from the water to the eye.

import package::drawing::sun::key_light;
import spume::math::PI;
import spume::sky::Sun;

struct Light {
    sun: Sun,
    ambient: vec3f,
}

@compute @workgroup_size(1)
fn weigh_light() {
    write::light = Light(key_light(), input::sky::ambient());
}

// Schlick 1994, for a refractive index of 1.333.
fn fresnel(cosine: f32) -> f32 {
    let away = 1.0 - saturate(cosine);
    return 0.02 + 0.98 * away * away * away * away * away;
}

// The mirror direction of one facet times what it reflects, and how much of the facet is seen.
fn facet(normal: vec3f, eye: vec3f) -> vec4f {
    let unit = normalize(normal);
    let seen = max(dot(normal, eye), 1e-4);
    let mirrored = reflect(-eye, unit);
    // A ray sent downwards meets the next wave, which passes on a little of the low sky.
    let reflected = fresnel(dot(unit, eye)) * mix(0.35, 1.0, smoothstep(-0.12, 0.03, mirrored.y));
    return seen * vec4f(reflected * vec3f(mirrored.x, abs(mirrored.y), mirrored.z), 1.0);
}

// The sky in the water, and in alpha the share of light that is reflected.
// Four facets stand for the slopes within the pixel. Those that lean towards the eye fill more of it,
// reflect less and see higher sky, which is why a far, rough sea is darker than the horizon.
fn sky_reflection(normal: vec3f, eye: vec3f, slope_variance: f32) -> vec4f {
    let deviation = sqrt(0.5 * slope_variance);
    let lean = deviation * vec3f(eye.x, 0.0, eye.z);
    let sum = facet(normal + 1.36 * lean, eye) + facet(normal + 0.38 * lean, eye)
        + facet(normal - 0.38 * lean, eye) + facet(normal - 1.36 * lean, eye);
    let amount = max(length(sum.xyz), 1e-12);
    let share = amount / sum.w;
    return vec4f(share * input::sky::radiance(sum.xyz / amount, 3.0 * deviation + 0.06), share);
}

// Smith's masking term for Beckmann facets, in the rational form of Walter et al. 2007.
fn hidden_facets(cosine: f32, width: f32) -> f32 {
    let a = cosine / (width * sqrt(max(1.0 - cosine * cosine, 1e-6)));
    return select(0.0, (1.0 - 1.259 * a + 0.396 * a * a) / (3.535 * a + 2.181 * a * a), a < 1.6);
}

// The sun in a surface of Gaussian slopes (Cox and Munk 1954).
fn sun_glitter(normal: vec3f, eye: vec3f, slope_variance: f32, sun: Sun) -> vec3f {
    let halfway = normalize(eye + sun.direction + vec3f(0.0, 1e-6, 0.0));
    let aligned = max(dot(normal, halfway), 1e-3);
    let squared = aligned * aligned;
    let facets = exp((squared - 1.0) / (squared * slope_variance)) / (PI * slope_variance * squared * squared);
    let to_eye = max(dot(normal, eye), 0.02);
    let to_sun = max(dot(normal, sun.direction), 1e-4);
    let width = sqrt(slope_variance);
    let unmasked = 1.0 / (1.0 + hidden_facets(to_eye, width) + hidden_facets(to_sun, width));
    return sun.irradiance * fresnel(dot(eye, halfway)) * facets * unmasked / (4.0 * to_eye);
}

// What a white, level surface would send back.
fn daylight(light: Light) -> vec3f {
    return light.ambient + light.sun.irradiance * max(light.sun.direction.y, 0.0) / PI;
}

// Faces that lean towards the sun take in more of it, which gives the waves shape from above.
fn light_entering(normal: vec3f, light: Light) -> vec3f {
    let facing = mix(light.sun.direction.y, dot(normal, light.sun.direction), 1.5);
    return light.ambient + light.sun.irradiance * max(facing, 0.0) / PI;
}

// Light that has come through a crest. `crest` runs from 0 at the mean level to 1 on a high, pinched one.
fn crest_glow(normal: vec3f, eye: vec3f, crest: f32, light: Light) -> vec3f {
    let backlit = saturate(0.5 - 0.5 * dot(light.sun.direction, eye));
    let sideways = 1.0 - eye.y * eye.y;
    let facing = saturate(0.3 + 2.5 * dot(normal.xz, eye.xz));
    let through = light.sun.irradiance / PI * backlit * backlit * backlit * backlit * facing * 0.7 + 0.35 * daylight(light);
    return through * crest * crest * mix(0.5, 1.0, sideways);
}
