// The type Particles: a list of spray, foam and bubbles. These functions are what an unwired input gives: an empty list.

// The values of `tier`.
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

// How the list is to be drawn.
struct Look {
    // Spray is drawn as long as this many ticks of its travel.
    stretch: f32,
    // False where foam is shown only as a tint on the surface.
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
