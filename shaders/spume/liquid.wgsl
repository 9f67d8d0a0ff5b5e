// The type Liquid: water as a list of equal particles. These functions are what an unwired input gives: an empty list.
// A node that gives one has a constant `CAPACITY`: the most particles that it ever holds.

// One particle, in the world, in metres and m/s.
struct Drop {
    position: vec3f,
    velocity: vec3f,
}

fn count() -> u32 {
    return 0u;
}

fn particle(index: u32) -> Drop {
    return Drop();
}

// Half the distance between particles at rest, in metres.
fn radius() -> f32 {
    return 0.025;
}
