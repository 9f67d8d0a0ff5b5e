// Subsurface scattering: the light that comes back out of deep water, and through its crests. It is shaped by eye.
import package::material::light::{Light, daylight};
import package::material::water_point::Water;
import spume::math::PI;

// Faces that lean towards the sun take in more of it. Above 1 this is exaggerated, which gives the waves shape from above.
const SLOPE_SHADING = 1.5;
// Under cloud the sky is still brighter on the sun's side. More gives a dull sea more shape from above.
const SKY_SHADING = 6.0;
// It changes the sky's light by no more than this share.
const MAX_SKY_LEAN = 0.6;
// Crests are lit from the sides too, and troughs are shaded, which shows the swell from above. This is the brightness
// at the mean level, what each deviation of height adds, and the least.
const LEVEL_BRIGHTNESS = 1.1;
const BRIGHTNESS_BY_RISE = 0.18;
const TROUGH_BRIGHTNESS = 0.75;
// How much of the sun comes through a crest from behind, and how much of the daylight from any side.
const BACKLIT_GLOW = 0.7;
const AMBIENT_GLOW = 0.35;
// How much a level face shows the sun from behind, and how quickly that grows as it leans towards the eye.
const LEVEL_FACE_GLOW = 0.3;
const GLOW_BY_LEAN = 2.5;
// The share of the glow that is seen from straight above.
const OVERHEAD_GLOW = 0.5;

fn light_entering(normal: vec3f, light: Light) -> vec3f {
    let cosine = mix(light.sun.direction.y, dot(normal, light.sun.direction), SLOPE_SHADING);
    return light.ambient + light.sun.irradiance * max(cosine, 0.0) / PI;
}

// `crest` runs from 0 at the mean level to 1 on a high, pinched one.
fn crest_glow(normal: vec3f, to_eye: vec3f, crest: f32, light: Light) -> vec3f {
    let backlit = saturate(0.5 - 0.5 * dot(light.sun.direction, to_eye));
    let sideways = 1.0 - to_eye.y * to_eye.y;
    let facing = saturate(LEVEL_FACE_GLOW + GLOW_BY_LEAN * dot(normal.xz, to_eye.xz));
    let from_behind = light.sun.irradiance / PI * backlit * backlit * backlit * backlit * facing * BACKLIT_GLOW;
    return (from_behind + AMBIENT_GLOW * daylight(light)) * crest * crest * mix(OVERHEAD_GLOW, 1.0, sideways);
}

// The radiance of water with no bed in sight.
fn deep_water(water: Water, normal: vec3f, to_eye: vec3f, light: Light) -> vec3f {
    let p = water.point;
    let albedo = mix(input::water_color(p).rgb, input::shallow_color(p).rgb, saturate(input::optical_mask(p)));
    let brightness = max(LEVEL_BRIGHTNESS + BRIGHTNESS_BY_RISE * water.rise, TROUGH_BRIGHTNESS);
    let glow = input::glow_color(p).rgb * max(input::glow(p), 0.0) * crest_glow(normal, to_eye, water.crest, light);
    let overcast = light.ambient.g / max(daylight(light).g, 1e-6);
    let sky_lean = clamp(SKY_SHADING * to_eye.y * to_eye.y * dot(normal.xz, light.sun.direction.xz), -MAX_SKY_LEAN, MAX_SKY_LEAN);
    return albedo * (light_entering(normal, light) + sky_lean * overcast * light.ambient) * brightness + glow;
}
