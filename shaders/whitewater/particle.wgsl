// What follows from a particle's id and age, and so need not be stored: its lifetime and its size.

import package::whitewater::pool::{PackedParticle, age_seconds, foam_seconds, id_of, tier_of};
import spume::math::{pcg, unit_float};
import spume::particles::{BUBBLE, Particle};

// Lifetimes are spread evenly over this range, in multiples of `foam_lifetime`. Wider makes a patch fade more gradually.
const MIN_LIFETIME = 0.7;
const LIFETIME_RANGE = 0.6;
// Whatever its tiers, a particle this many lifetimes and seconds old fades out over one more second.
const MAX_LIFETIMES = 3.0;
const MAX_EXTRA_SECONDS = 2.0;
// Sizes go as the cube of a random number, so most are small and a few are large. With these two their mean is 1.
const MIN_SIZE = 0.25;
const SIZE_RANGE = 3.0;

// From 0 at birth to 1 at death.
fn age_fraction(particle: PackedParticle) -> f32 {
    let lifetime = input::foam_lifetime() * (MIN_LIFETIME + LIFETIME_RANGE * unit_float(pcg(id_of(particle))));
    let as_foam = foam_seconds(particle) / max(lifetime, 1e-6);
    let overdue = age_seconds(particle) - MAX_LIFETIMES * lifetime - MAX_EXTRA_SECONDS;
    return max(as_foam, overdue);
}

// Of the particles that the water is made of, in metres.
@if(wired::liquid)
fn source_radius() -> f32 {
    return input::liquid::radius();
}

@if(!wired::liquid)
fn source_radius() -> f32 {
    return input::particle_radius();
}

// Its area shrinks evenly to nothing over its life.
fn radius_of(particle: PackedParticle) -> f32 {
    let tier_sizes = vec3f(input::spray_size(), input::foam_size(), input::bubble_size());
    let random = unit_float(pcg(~id_of(particle)));
    let variation = mix(1.0, MIN_SIZE + SIZE_RANGE * random * random * random, input::size_variation());
    return source_radius() * tier_sizes[min(tier_of(particle), BUBBLE)] * variation * sqrt(saturate(1.0 - age_fraction(particle)));
}

fn unpack_particle(particle: PackedParticle) -> Particle {
    var unpacked = Particle();
    unpacked.position = particle.position;
    unpacked.velocity = particle.velocity;
    unpacked.tier = tier_of(particle);
    unpacked.size = radius_of(particle);
    unpacked.age = age_seconds(particle);
    unpacked.id = id_of(particle);
    return unpacked;
}
