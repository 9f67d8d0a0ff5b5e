// Flow mapping in three phases, a third of a cycle apart. Each travels from half a cycle behind to half
// a cycle ahead, and has no weight at the moment that it jumps back.

import spume::math::{TAU, heading};

// Turns the three offsets off the axes, along which patterns repeat.
const SEPARATION_DEGREES = 17.0;

struct Phases {
    // How long each has been carried by the flow, in seconds.
    times: vec3f,
    // They sum to 1, and their squares to 1/2, so contrast does not pulse.
    weights: vec3f,
}

fn phases(period: f32) -> Phases {
    let turns = fract(cycle(1.0 / period) + vec3f(0.0, 1.0, 2.0) / 3.0);
    return Phases((turns - 0.5) / loop_frequency(1.0 / period), (1.0 - cos(TAU * turns)) / 3.0);
}

// Where a phase reads the pattern, from the point. `separation` keeps the three from showing the same features.
fn phase_offset(now: Phases, phase: u32, flow: vec2f, separation: f32) -> vec2f {
    return separation * heading(SEPARATION_DEGREES + 120.0 * f32(phase)) - flow * now.times[phase];
}
