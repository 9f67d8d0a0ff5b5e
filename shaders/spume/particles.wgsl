// The type Particles: a list of spray, foam and bubbles. These functions are what an unwired input gives: an empty list.
import spume::math::pcg;

// The values of `tier`.
const SPRAY = 0u;
const FOAM = 1u;
const BUBBLE = 2u;

// The kinds of spray, which `spray_kind` gives.
const DROP = 0u;
const STRAND = 1u;
const SHEET = 2u;
const MIST = 3u;
// Mist has thinned away to nothing by this age, in seconds.
const MIST_SECONDS = 3.0;

// It may gain members, so start from `Particle()`.
struct Particle {
    position: vec3f,
    velocity: vec3f,
    tier: u32,
    // Its radius in metres, and its age in seconds.
    size: f32,
    age: f32,
    id: u32,
    // How far it has faded from the picture, as it does near the edge of a window: from 0 to 1.
    fade: f32,
}

// What a particle is while it is spray. Of 16, one is mist, one a sheet, three are strands and the rest drops.
// It follows from the 24 bits of the id that a file keeps, so a cache is drawn as its source was.
fn spray_kind(id: u32) -> u32 {
    let lot = pcg(pcg(id & 0xffffffu)) % 16u;
    return select(select(DROP, STRAND, lot < 5u), select(SHEET, MIST, lot == 0u), lot < 2u);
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
