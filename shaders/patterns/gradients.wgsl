// Perlin's gradient noise, with a quintic fade and a standard deviation near 0.25.

import package::patterns::lattice::{Lattice, unit_lattice, wrap_cell};
import spume::math::hash_cell;

// The `turn` of a noise that does not churn.
const STILL = vec2f(1.0, 0.0);
// Brings the standard deviation to 0.25.
const NORMALIZATION = 1.25;

fn corner_value(grid: Lattice, corner: vec2i, seed: u32, turn: vec2f) -> f32 {
    let bits = hash_cell(wrap_cell(vec2i(floor(grid.at)) + corner, grid.period), seed);
    let gradient = vec2f(vec2u(bits & 0xffffu, bits >> 16u)) / 32767.5 - 1.0;
    let sideways = vec2f(-gradient.y, gradient.x) * select(-1.0, 1.0, (bits & 1u) == 1u);
    return dot(gradient * turn.x + sideways * turn.y, fract(grid.at) - vec2f(corner));
}

// `turn` is a unit vector. As it goes round, each gradient turns one way or the other, and the noise churns.
fn gradient_noise(grid: Lattice, seed: u32, turn: vec2f) -> f32 {
    let t = fract(grid.at);
    let eased = t * t * t * (t * (6.0 * t - 15.0) + 10.0);
    let low = mix(corner_value(grid, vec2i(0, 0), seed, turn), corner_value(grid, vec2i(1, 0), seed, turn), eased.x);
    let high = mix(corner_value(grid, vec2i(0, 1), seed, turn), corner_value(grid, vec2i(1, 1), seed, turn), eased.x);
    return NORMALIZATION * mix(low, high, eased.y);
}

// Octaves at half amplitude each, `cells` across the unit square, which tiles.
fn tiling_noise(at: vec2f, cells: i32, octaves: u32, seed: u32) -> f32 {
    var sum = 0.0;
    for (var octave = 0u; octave < octaves; octave++) {
        sum += gradient_noise(unit_lattice(at, cells << octave), seed + octave, STILL) / f32(1u << octave);
    }
    return sum;
}
