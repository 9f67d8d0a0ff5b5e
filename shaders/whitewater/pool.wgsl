// The particles, packed at the front of one buffer in no particular order.
import spume::math::{TICK_SECONDS, pcg, unit_float};
import spume::particles::{BUBBLE, FOAM, Particle, SPRAY};

const DEAD = 3u;
const GROUP = 256u;

// 32 bytes.
struct Kept {
    position: vec3f,
    // Its age in ticks, and above that the ticks that it has spent as foam.
    clocks: u32,
    velocity: vec3f,
    // Its tier, and above that its id.
    tag: u32,
}

struct Census {
    // The workgroups that cover the living.
    groups: vec3u,
    living: u32,
}

fn tier_among(neighbours: f32) -> u32 {
    return select(select(FOAM, BUBBLE, neighbours > 20.0), SPRAY, neighbours < 6.0);
}

// From 0 at birth to 1 at death.
fn worn(kept: Kept) -> f32 {
    let lifetime = input::foam_lifetime() * (0.7 + 0.6 * unit_float(pcg(kept.tag >> 2u)));
    let seconds = TICK_SECONDS * vec2f(vec2u(kept.clocks >> 16u, kept.clocks & 0xffffu));
    // Whatever its tiers, no particle lasts for ever.
    return max(seconds.x / max(lifetime, 1e-6), seconds.y - 3.0 * lifetime - 2.0);
}

@if(wired::liquid)
fn source_radius() -> f32 {
    return input::liquid::radius();
}

@if(!wired::liquid)
fn source_radius() -> f32 {
    return input::particle_radius();
}

fn unpacked(kept: Kept) -> Particle {
    let tier = kept.tag & 3u;
    let id = kept.tag >> 2u;
    let sizes = vec3f(input::spray_size(), input::foam_size(), input::bubble_size());
    // Most are small, and a few are large. Their mean is the tier's size.
    let luck = unit_float(pcg(~id));
    let varied = mix(1.0, 0.25 + 3.0 * luck * luck * luck, input::size_variation());
    let size = source_radius() * sizes[min(tier, BUBBLE)] * varied * sqrt(saturate(1.0 - worn(kept)));
    return Particle(kept.position, kept.velocity, tier, size, TICK_SECONDS * f32(kept.clocks & 0xffffu), id);
}
