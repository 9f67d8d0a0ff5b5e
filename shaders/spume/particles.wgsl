// The type Particles.

const SPRAY = 0u;
const FOAM = 1u;
const BUBBLE = 2u;

// It may gain members, so start from `Particle()`.
struct Particle {
    position: vec3f,
    velocity: vec3f,
    tier: u32,
    // Its radius in metres, and its age in seconds.
    size: f32,
    age: f32,
    id: u32,
}

struct Look {
    // Spray is drawn as long as this many ticks of its travel.
    stretch: f32,
    draws_foam: bool,
}

fn count() -> u32 {
    return 0u;
}

fn particle(index: u32) -> Particle {
    return Particle();
}

fn look() -> Look {
    return Look(1.0, true);
}
