// The light on one particle: the sun, less the shadows of bodies, the land, the waves and other spray, and the sky,
// less what the spray above hides.
import package::drawing::picture::load_range;
import package::drawing::splats::Lighting;
import package::material::bodies::body_shadow;
import package::material::land::soft_shadow;
import package::material::light::Light;
import package::sky::atmosphere::henyey_greenstein;
import package::spray::grid::{PARTICLE_STEPS, depth_along, depth_overhead};
import spume::camera::{NEAR, camera, to_screen};
import spume::math::{PI, ease};
import spume::particles::{MIST, Particle, SHEET, SPRAY, spray_kind};

// How a particle scatters the sun.
struct Scattering {
    // The share that it sends all round, as a white surface that faces the sun sends 1.
    diffuse: f32,
    // The share that it sends onwards, and how narrowly: 0 is all round, and 1 straight on.
    forward: f32,
    anisotropy: f32,
    // Multiplies the sky's light.
    sky: f32,
}

// A drop is a lens, so it is dull with the sun behind the eye and brilliant against it. Froth scatters many times over.
// Mist passes on the light of the low sky behind it, which is brighter than the mean. With less of that it looks like dust.
const DROP_SCATTERING = Scattering(0.55, 1.2, 0.8, 1.0);
const SHEET_SCATTERING = Scattering(0.62, 0.9, 0.6, 1.0);
const MIST_SCATTERING = Scattering(0.38, 1.0, 0.7, 1.65);
const FROTH_SCATTERING = Scattering(0.75, 0.2, 0.5, 1.0);
// Light that has been scattered many times goes deeper than the direct beam, so it sees only this share of the optical
// depth. More makes the shaded side of a plume darker.
const DIFFUSE_EXTINCTION = 0.45;
// What a particle gets of the sky in the open, where it is lit from all round, and in the heart of a plume.
const OPEN_SKY = 1.2;
const BURIED_SKY = 0.5;
// The share of the sun on level ground that comes back off the sea and its foam. More lifts and warms spray in shadow.
const SUN_BOUNCE = 0.2;
// A wave is looked for this many metres towards the sun, and at this many places in all, each this many times further.
const WAVE_FIRST_STEP = 1.5;
const WAVE_STEPS = 3u;
const WAVE_STEP_GROWTH = 2.5;
// A place is inside a wave from this far behind the water in the picture to this far, in those distances. Further behind,
// it is only hidden by a nearer one.
const WAVE_THICKNESS = vec2f(0.5, 4.0);
// The share of the sun that comes through a wave. Less darkens spray in a trough.
const WAVE_TRANSMISSION = 0.3;
// What the deepest particle still counts towards its pixel's light.
const MIN_WEIGHT = 0.02;

fn scattering_of(particle: Particle) -> Scattering {
    let kind = spray_kind(particle.id);
    if particle.tier != SPRAY {
        return FROTH_SCATTERING;
    }
    if kind == SHEET {
        return SHEET_SCATTERING;
    }
    if kind == MIST {
        return MIST_SCATTERING;
    }
    return DROP_SCATTERING;
}

// The share of the sun that the waves leave, judged by the picture's depth. It matters most when looking into a low sun,
// and then the wave that is in the way is in view.
fn wave_shadow(position: vec3f, to_sun: vec3f) -> f32 {
    let view = camera();
    let size = vec2f(textureDimensions(read::picture));
    var blocked = 0.0;
    var reach = WAVE_FIRST_STEP;
    for (var step = 0u; step < WAVE_STEPS; step++) {
        let offset = position + reach * to_sun - view.eye;
        if dot(offset, view.forward) > NEAR {
            let pixel = vec2u(clamp(to_screen(view, offset) * size, vec2f(), size - 1.0));
            let water_range = load_range(pixel);
            let behind = select(0.0, (length(offset) - water_range) / reach, water_range > 0.0);
            blocked = max(blocked, ease(0.0, WAVE_THICKNESS.x, behind) * ease(WAVE_THICKNESS.y, 0.5 * WAVE_THICKNESS.y, behind));
        }
        reach *= WAVE_STEP_GROWTH;
    }
    return mix(1.0, WAVE_TRANSMISSION, blocked);
}

fn lighting_of(particle: Particle) -> Lighting {
    var light = Light();
    light.sun.direction = read::spray_grid.sun;
    let at = particle.position;
    let to_eye = normalize(camera().eye - at);
    let scattering = scattering_of(particle);
    let phase = henyey_greenstein(-dot(to_eye, light.sun.direction), scattering.anisotropy);
    let to_sun = depth_along(at, light.sun.direction, PARTICLE_STEPS);
    let sun = input::spray_glow() * scattering.forward * phase * exp(-to_sun) + scattering.diffuse * exp(-DIFFUSE_EXTINCTION * to_sun) / PI;
    var shadow = body_shadow(at, light) * soft_shadow(at, light.sun.direction, particle.size, 0.0);
    if wired::waves && particle.tier == SPRAY {
        shadow *= wave_shadow(at, light.sun.direction);
    }
    let sky = scattering.sky * mix(BURIED_SKY, OPEN_SKY, exp(-DIFFUSE_EXTINCTION * depth_overhead(at)));
    // Nothing is sorted, so this is what keeps the far side of a plume from showing through the near side.
    let weight = max(exp(-depth_along(at, to_eye, PARTICLE_STEPS)), MIN_WEIGHT);
    return Lighting(weight, shadow * sun + SUN_BOUNCE * max(light.sun.direction.y, 0.0) / PI, sky);
}

// The share of a particle that the haze in front of it leaves.
fn clear_share(position: vec3f) -> f32 {
    let offset = position - camera().eye;
    return 1.0 - input::sky::fog(normalize(offset), length(offset)).a;
}
