// The type Liquid. A node that gives one has a constant `CAPACITY`: the most particles that it ever holds.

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
