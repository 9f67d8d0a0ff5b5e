// Where the water thins out on the ground.

// Water fades in over this depth, in metres.
const FILM_DEPTH = 0.012;
// With no `wetness` wired, the ground is this wet at the waterline, and dry this many metres above it.
const DAMP_WETNESS = 0.6;
const DAMP_HEIGHT = 0.06;

// `depth` is the water's, which is negative on dry ground.
fn damp_at(depth: f32) -> f32 {
    return DAMP_WETNESS * saturate(1.0 + depth / DAMP_HEIGHT) * f32(!wired::wetness);
}
