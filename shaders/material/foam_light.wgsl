// The light on foam, once its pattern is known.
import package::material::light::Light;
import package::material::specular::sun_glitter;
import spume::math::PI;

// Foam lies flatter than the water under it by this much.
const FLATTENING = 0.3;
// Wrap lighting: how far past its terminator the sun reaches, on a film and on a heap.
const FILM_WRAP = 0.6;
const HEAP_WRAP = 0.3;
// The share of the sun that spreads into the shade of a film and of a heap, and the colour that the water there gives it.
const FILM_DIFFUSION = 0.2;
const HEAP_DIFFUSION = 0.27;
const SHADE_TINT = vec3f(0.74, 0.9, 1.0);
// The colour of the deepest creases between lumps, which are the wettest.
const CREASE_TINT = vec3f(0.35, 0.85, 0.92);
// How much of the sun they lose. It is what gives churn its shape when the sun is behind the eye, and no shadow shows.
const CREASE_SHADE = 2.2;
// The share of the sun that thin foam scatters on towards an eye that looks into it.
const BACKLIGHT = 0.35;
// Foam gathers light from low in the sky too, which is brighter than its mean.
const AMBIENT_GAIN = 1.4;
// The sky is brighter on the sun's side. More gives lumps more shape under cloud.
const SKY_MODELLING = 0.8;
// Multiply the colour of a film and of a heap.
const FILM_BRIGHTNESS = 1.0;
const HEAP_BRIGHTNESS = 1.15;
// Any smoother, and its sheen would be a glint.
const MIN_ROUGHNESS = 0.1;
// The slope variance of a bubble's dome, which sets the size of its glint.
const DOME_VARIANCE = 0.008;

struct Foam {
    // How much of the water it hides.
    opacity: f32,
    // 0 for a film, 1 for a heap.
    thickness: f32,
    // The slope of its relief, along X and Z.
    relief: vec2f,
    // How much air is in the water under it.
    bubbles: f32,
    // The shares of the sun and of the sky that its own lumps hide.
    shadow: f32,
    occlusion: f32,
    // How much of the pixel is the clear dome of a bubble, which glints.
    domes: f32,
}

// How much of what is under it the foam hides.
fn foam_alpha(p: Point, foam: Foam) -> f32 {
    return foam.opacity * saturate(input::foam_opacity(p));
}

fn foam_normal(foam: Foam, normal: vec3f) -> vec3f {
    return normalize(normal + vec3f(-foam.relief.x, FLATTENING, -foam.relief.y));
}

// Light wraps round foam and comes through it, so it is never black.
fn foam_radiance(p: Point, foam: Foam, normal: vec3f, to_eye: vec3f, light: Light) -> vec3f {
    let bumped = foam_normal(foam, normal);
    let wrap = mix(FILM_WRAP, HEAP_WRAP, foam.thickness);
    let in_crease = foam.occlusion * foam.occlusion;
    let direct = saturate((dot(bumped, light.sun.direction) + wrap) / (1.0 + wrap)) * (1.0 - foam.shadow) * (1.0 - CREASE_SHADE * in_crease);
    let behind = saturate(-dot(light.sun.direction, to_eye));
    let open = 1.0 - foam.occlusion;
    let diffused = mix(FILM_DIFFUSION, HEAP_DIFFUSION, foam.thickness) * open * (1.0 - direct);
    let through = (diffused + BACKLIGHT * behind * behind * (1.0 - foam.thickness * open)) * SHADE_TINT;
    let sky = AMBIENT_GAIN * light.ambient * open * max(1.0 + SKY_MODELLING * dot(bumped.xz, light.sun.direction.xz), 0.0);
    let roughness = clamp(input::foam_roughness(p), MIN_ROUGHNESS, 1.0);
    let sheen = sun_glitter(bumped, to_eye, pow(roughness, 4.0), light.sun) * (1.0 - roughness) * (1.0 - foam.shadow);
    let tint = mix(vec3f(1.0), CREASE_TINT, in_crease);
    let albedo = input::foam_color(p).rgb * mix(FILM_BRIGHTNESS, HEAP_BRIGHTNESS, foam.thickness) * tint;
    return albedo * (sky + light.sun.irradiance * (direct + through) / PI) + sheen + input::foam_emissive(p).rgb;
}

// The sun in the domes of single bubbles. It is added to the pixel whole, since a dome is clear.
fn bubble_glints(p: Point, foam: Foam, normal: vec3f, to_eye: vec3f, light: Light) -> vec3f {
    if foam.domes == 0.0 {
        return vec3f();
    }
    let lit = foam.domes * (1.0 - foam.shadow) * saturate(input::foam_opacity(p));
    return lit * sun_glitter(foam_normal(foam, normal), to_eye, DOME_VARIANCE, light.sun);
}
