// Sand and rock, wet and dry, and the shadows that they cast.
import package::drawing::ground::bed_at;
import package::material::light::Light;
import package::material::specular::{sky_reflection, sun_glitter};
import package::patterns::gradients::{STILL, gradient_noise};
import package::patterns::lattice::Lattice;
import spume::math::PI;

// The mottling's largest patches in metres, how many times finer each octave is, and how many there are.
const MOTTLE_SIZE = 3.7;
const MOTTLE_LACUNARITY = 4.6;
const MOTTLE_OCTAVES = 5u;
// An octave starts to fade where a footprint is this share of its size.
const MOTTLE_FADE = 0.3;
// How much it varies the brightness of sand and of rock, and how much it frays the line between them.
const SAND_MOTTLE = 0.16;
const ROCK_MOTTLE = 0.6;
const ROCK_EDGE_MOTTLE = 0.06;
// Ground is all rock where its normal's Y is under the first, and all sand where it is over the second.
const ROCK_NORMAL_Y = 0.76;
const SAND_NORMAL_Y = 0.9;

// Wet ground's albedo is multiplied by the first, plus the second times itself, which deepens its colour.
const WET_DARKENING = 0.3;
const WET_SATURATION = 0.5;
// The wetness at which ground is fully dark, and that above which it shines. The shine sinks in before the darkness dries.
const DARK_WETNESS = 0.5;
const SHINE_WETNESS = 0.55;
// Sand dries in patches of these two sizes, in metres, and this is how far they move its wetness when it is half dry.
const DRYING_SIZES = vec2f(2.9, 0.45);
const DRYING_CONTRAST = vec2f(0.65, 0.3);
// The share of soaked ground that a film covers, and the variance of that film's slopes.
const SHINE = 0.8;
const FILM_VARIANCE = 0.012;
// Water runs off slopes, which keep this share of the shine, from the first normal's Y down. Ground is level from the second.
const SLOPE_SHINE = 0.25;
const SLOPE_NORMAL_Y = 0.8;
const LEVEL_NORMAL_Y = 0.98;

// The share of the sky that a wall sees, and the share of the sun that bounces into the shade.
const WALL_AMBIENT = 0.65;
const SUN_BOUNCE = 0.03;

// A shadow ray's first step in metres, how much each grows, and how many there are. These reach some 40 m.
const SHADOW_FIRST_STEP = 0.2;
const SHADOW_GROWTH = 1.9;
const SHADOW_STEPS = 9;
// More makes a shadow's edge harder.
const SHADOW_HARDNESS = 9.0;
// Lifts the ray, in metres, so that level ground does not shade itself.
const SHADOW_BIAS = 0.02;
// The bed is read with this share of the distance as its footprint.
const SHADOW_FOOTPRINT = 0.2;
// Over deep water the first steps are skipped, as far as a bed of this slope could not reach. A wall is steeper, so
// that is for at most this many metres.
const STEEPEST_BED = 1.5;
const MOST_SKIPPED = 1.0;

// Patches, blotches and grain, about a mean of 0.
fn mottling(p: Point) -> f32 {
    var sum = 0.0;
    var size = MOTTLE_SIZE;
    for (var octave = 0u; octave < MOTTLE_OCTAVES && size > p.footprint; octave++) {
        let weight = 1.0 - smoothstep(MOTTLE_FADE, 1.0, p.footprint / size);
        sum += weight * gradient_noise(Lattice(p.world.xz / size, vec4i()), octave, STILL);
        size /= MOTTLE_LACUNARITY;
    }
    return sum;
}

// Water fills the gaps between grains, so wet ground is darker and richer.
fn ground_color(p: Point, normal: vec3f, wetness: f32) -> vec3f {
    let mottle = mottling(p);
    let rock = 1.0 - smoothstep(ROCK_NORMAL_Y, SAND_NORMAL_Y, normal.y + ROCK_EDGE_MOTTLE * mottle);
    let albedo = mix(input::land_color(p).rgb, input::rock_color(p).rgb, rock);
    let dry = albedo * (1.0 + mix(SAND_MOTTLE, ROCK_MOTTLE, rock) * mottle);
    return dry * mix(vec3f(1.0), WET_DARKENING + WET_SATURATION * saturate(dry), wetness);
}

// From 0 where the land blocks a ray to 1 where it stays well clear, by the narrowest angle at which it passes.
// `clearance` is the origin's height over the bed.
@if(wired::bed)
fn soft_shadow(origin: vec3f, direction: vec3f, footprint: f32, clearance: f32) -> f32 {
    var visibility = 1.0;
    var t = SHADOW_FIRST_STEP + footprint;
    let skipped = min(clearance / STEEPEST_BED, MOST_SKIPPED);
    for (var step = 0; step < SHADOW_STEPS && visibility > 0.0; step++) {
        if t > skipped {
            let at = origin + t * direction;
            let height = at.y + SHADOW_BIAS - bed_at(at.xz, SHADOW_FOOTPRINT * t);
            visibility = min(visibility, saturate(0.5 + SHADOW_HARDNESS * height / t));
        }
        t *= SHADOW_GROWTH;
    }
    return visibility;
}

@if(!wired::bed)
fn soft_shadow(origin: vec3f, direction: vec3f, footprint: f32, clearance: f32) -> f32 {
    return 1.0;
}

fn ground_light(normal: vec3f, light: Light) -> vec3f {
    let ambient = light.ambient * (WALL_AMBIENT + (1.0 - WALL_AMBIENT) * normal.y);
    return ambient + light.sun.irradiance * (max(dot(normal, light.sun.direction), 0.0) + SUN_BOUNCE) / PI;
}

// Soaked ground and dry ground stay as they are. Between them the drying front is ragged.
fn uneven_wetness(p: Point, wetness: f32) -> f32 {
    let drying = 4.0 * wetness * (1.0 - wetness);
    var patches = 0.0;
    for (var octave = 0u; octave < 2u && drying > 0.0; octave++) {
        let weight = DRYING_CONTRAST[octave] * (1.0 - smoothstep(MOTTLE_FADE, 1.0, p.footprint / DRYING_SIZES[octave]));
        patches += weight * gradient_noise(Lattice(p.world.xz / DRYING_SIZES[octave], vec4i()), MOTTLE_OCTAVES + octave, STILL);
    }
    return saturate(wetness + drying * patches);
}

fn shade_land(p: Point, normal: vec3f, to_eye: vec3f, mean_wetness: f32, light: Light) -> vec3f {
    let wetness = uneven_wetness(p, mean_wetness);
    let diffuse = ground_color(p, normal, smoothstep(0.0, DARK_WETNESS, wetness)) * ground_light(normal, light);
    let held = mix(SLOPE_SHINE, 1.0, smoothstep(SLOPE_NORMAL_Y, LEVEL_NORMAL_Y, normal.y));
    let shine = SHINE * smoothstep(SHINE_WETNESS, 1.0, wetness) * held;
    if shine == 0.0 {
        return diffuse;
    }
    let sky = sky_reflection(normal, to_eye, FILM_VARIANCE);
    let specular = sky.radiance + sun_glitter(normal, to_eye, FILM_VARIANCE, light.sun);
    return diffuse * (1.0 - shine * sky.reflectance) + shine * specular;
}
