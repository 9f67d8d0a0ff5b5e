// The shape of each kind of spray, which follows from a particle's id, size, age and speed.
//
// Drops and strands are capsules. The white of a splash comes from the other two, which are puffs: a sheet is a film of
// water that tears into a cloud of drops, and mist is a cloud of drops too fine to see. All grow with the particle's size.
import package::drawing::splats::{Capsule, plain_capsule};
import spume::camera::camera;
import spume::math::{ease, hash_cell, unit_float};
import spume::particles::{MIST, MIST_SECONDS, Particle, SHEET, SPRAY, STRAND, spray_kind};

// A drop's radius is at least the first share of its particle's size, and at most the second. Between them the sizes
// follow a power law: a greater exponent makes large drops more common.
const MIN_DROP = 0.33;
const MAX_DROP = 1.3;
const DROP_EXPONENT = 0.5;
// The same for a fleck of foam or a bubble. These keep their mean area.
const MIN_FROTH = 0.63;
const MAX_FROTH = 2.0;
const FROTH_EXPONENT = 0.35;
// A strand's radius and half-length in particle sizes, and its optical depth in those of a drop. Its stretch spreads that thin.
const STRAND_RADIUS = 0.55;
const STRAND_REACH = 4.5;
const STRAND_DEPTH = 5.0;
// The beads on each half of a strand.
const STRAND_BEADS = 3.0;
// A strand has pulled itself into a drop by this age, in seconds.
const STRAND_SECONDS = 1.2;
// Water is drawn out into strands and sheets from the first of these speeds, and in full from the second, in m/s.
const TEARING_SPEEDS = vec2f(0.3, 3.0);
// What flies past the eye would show as a pill. It fades out as half its streak spans from the first to the second, in radians.
const NEAR_FADE_ANGLES = vec2f(0.006, 0.03);

// A sheet's radius at birth, in particle sizes, and how many times that it gains in a second.
const SHEET_RADIUS = 9.5;
const SHEET_GROWTH = 1.3;
// The optical depth of its film. More makes a splash whiter.
const SHEET_DEPTH = 0.65;
// It has torn to drops by the first of these ages, and they have scattered by the second, in seconds.
const SHEET_TORN = 0.55;
const SHEET_GONE = 1.25;

// Mist's radius at birth, in metres, for a particle of 1 m. It goes as the root of the size, so that no puff dwarfs the rest.
const MIST_RADIUS = 2.6;
// How many times that it gains in a second. It thins as it grows.
const MIST_GROWTH = 0.9;
// Its optical depth at birth for each metre of size, so that what it hides goes as the drop's area. More thickens the haze.
const MIST_DEPTH = 9.0;
// Water is atomised from the first of these speeds, and in full from the second, in m/s.
const MISTING_SPEEDS = vec2f(0.5, 10.0);

// A puff is drawn out by this many seconds of its travel, up to this many radii. More makes spray streakier.
const PUFF_STRETCH_SECONDS = 0.12;
const MAX_PUFF_STRETCH = 1.4;
// It swells from nothing in this many seconds, so that it does not pop into view.
const PUFF_BIRTH_SECONDS = 0.08;

fn direction_of(particle: Particle) -> vec3f {
    return particle.velocity / max(length(particle.velocity), 1e-6);
}

fn tearing(particle: Particle) -> f32 {
    return ease(TEARING_SPEEDS.x, TEARING_SPEEDS.y, length(particle.velocity));
}

// Mist has no capsule, so its radius is 0.
fn capsule_of(particle: Particle) -> Capsule {
    var capsule = plain_capsule(particle);
    // From 1 down to, but never reaching, 0.
    let rarity = 1.0 - unit_float(hash_cell(vec2i(), particle.id & 0xffffffu));
    let kind = spray_kind(particle.id);
    if particle.tier != SPRAY {
        capsule.radius *= min(MIN_FROTH * pow(rarity, -FROTH_EXPONENT), MAX_FROTH);
        return capsule;
    }
    capsule.radius *= min(MIN_DROP * pow(rarity, -DROP_EXPONENT), MAX_DROP) * f32(kind != MIST);
    let blur = length(capsule.reach);
    if kind == STRAND {
        let drawn_out = tearing(particle) * ease(STRAND_SECONDS, 0.0, particle.age);
        capsule.radius = mix(capsule.radius, STRAND_RADIUS * particle.size, drawn_out);
        // Its own motion would blur the beads away.
        capsule.beads = STRAND_BEADS * f32(blur < STRAND_REACH * particle.size * drawn_out);
        capsule.reach += STRAND_REACH * particle.size * drawn_out * direction_of(particle);
        capsule.depth *= mix(1.0, STRAND_DEPTH, drawn_out);
    }
    capsule.depth *= ease(NEAR_FADE_ANGLES.y, NEAR_FADE_ANGLES.x, blur / distance(particle.position, camera().eye));
    return capsule;
}

// A sheet or mist in the world: an ellipsoid, in metres.
struct Puff {
    radius: f32,
    // What is added to that along its motion.
    reach: vec3f,
    // The optical depth through its thickest part. It is 0 for a particle that is no puff.
    depth: f32,
    // How far a sheet has torn, from 0 to 1.
    torn: f32,
}

fn puff_of(particle: Particle) -> Puff {
    let kind = spray_kind(particle.id);
    if particle.tier != SPRAY || (kind != SHEET && kind != MIST) {
        return Puff();
    }
    let speed = length(particle.velocity);
    let age = max(particle.age, 0.0);
    var puff = Puff();
    if kind == SHEET {
        let growth = 1.0 + SHEET_GROWTH * age;
        puff.radius = SHEET_RADIUS * particle.size * growth;
        puff.depth = SHEET_DEPTH * input::spray_sheets() * tearing(particle) * ease(SHEET_GONE, SHEET_TORN, age) / growth;
        puff.torn = saturate(age / SHEET_TORN);
    } else {
        let growth = 1.0 + MIST_GROWTH * age;
        let misting = ease(MISTING_SPEEDS.x, MISTING_SPEEDS.y, speed);
        puff.radius = MIST_RADIUS * sqrt(max(particle.size, 0.0)) * growth;
        puff.depth = MIST_DEPTH * particle.size * input::spray_mist() * misting * ease(MIST_SECONDS, 0.0, age) / (growth * sqrt(growth));
    }
    puff.reach = min(PUFF_STRETCH_SECONDS * speed, MAX_PUFF_STRETCH * puff.radius) * direction_of(particle);
    // A file with no ages gives 0 for them all, so a puff starts at some size.
    puff.radius *= mix(0.4, 1.0, saturate(age / PUFF_BIRTH_SECONDS));
    puff.depth *= saturate(1.0 - particle.fade);
    return puff;
}
