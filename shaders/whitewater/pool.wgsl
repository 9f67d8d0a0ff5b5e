// The particle pool: the living, packed at the front of one buffer in no particular order.

import spume::math::TICK_SECONDS;

const WORKGROUP_SIZE = 256u;
// A fourth tier, beside those of `spume::particles`. It lasts until the tick's compaction.
const DEAD = 3u;
const TIER_BITS = 2u;
const TIER_MASK = 3u;
// An age fills half a word.
const AGE_BITS = 16u;
const MAX_AGE_TICKS = 0xffffu;

// 32 bytes.
struct PackedParticle {
    position: vec3f,
    // Its age in ticks, and above that the ticks that it has spent as foam.
    ages: u32,
    velocity: vec3f,
    // Its tier, and above that its id.
    tag: u32,
}

struct Population {
    // The indirect dispatch that covers the living.
    workgroups: vec3u,
    living: u32,
}

fn make_tag(id: u32, tier: u32) -> u32 {
    return (id << TIER_BITS) | tier;
}

fn tier_of(particle: PackedParticle) -> u32 {
    return particle.tag & TIER_MASK;
}

fn id_of(particle: PackedParticle) -> u32 {
    return particle.tag >> TIER_BITS;
}

fn age_ticks(particle: PackedParticle) -> u32 {
    return particle.ages & MAX_AGE_TICKS;
}

fn age_seconds(particle: PackedParticle) -> f32 {
    return TICK_SECONDS * f32(age_ticks(particle));
}

fn foam_seconds(particle: PackedParticle) -> f32 {
    return TICK_SECONDS * f32(particle.ages >> AGE_BITS);
}
