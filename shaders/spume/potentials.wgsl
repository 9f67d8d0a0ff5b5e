// The type Potentials: why each particle of a liquid emits as much whitewater as it does (Ihmsen et al. 2012).
// These functions are what an unwired input gives: an empty list.

struct Potential {
    position: vec3f,
    neighbours: f32,
    // Before they are clamped. Trapped air is in m/s.
    trapped_air: f32,
    wave_crest: f32,
    // The particles that each of the two makes in a second.
    rates: vec2f,
}

fn count() -> u32 {
    return 0u;
}

fn potential(index: u32) -> Potential {
    return Potential();
}
