// Noise: fractal Brownian motion, as octaves of gradient noise.

import package::patterns::gradients::gradient_noise;
import package::patterns::lattice::{Lattice, lattice};
import package::patterns::space::position_of;
import spume::math::{heading, pcg};

// An octave fades to its mean from this footprint, in its own cells, up to 1. Later keeps more detail, and shimmers more.
const LOD_FADE_START = 0.25;
// In cells. It keeps the octaves' zeros, which lie on their lattices, apart.
const OCTAVE_SHIFT = vec2f(0.37, 0.61);
// More fills the range better, and clips more often.
const CONTRAST = 1.3;

// From -1 to 1, with the same variance whatever the octaves.
fn fbm(p: Point, channel: u32) -> f32 {
    var grid = lattice(p, position_of(p), input::scale());
    var footprint_cells = p.footprint / input::scale();
    let turn = heading(360.0 * cycle(input::churn()));
    let seed = pcg(2u * bitcast<u32>(input::seed()) + channel);
    var amplitude = 1.0;
    var sum = 0.0;
    var power = 0.0;
    for (var octave = 0; octave < input::octaves(); octave++) {
        if footprint_cells < 1.0 {
            let fade = 1.0 - smoothstep(LOD_FADE_START, 1.0, footprint_cells);
            sum += amplitude * fade * gradient_noise(grid, seed + u32(octave), turn);
        }
        power += amplitude * amplitude;
        amplitude *= input::roughness();
        footprint_cells *= 2.0;
        grid = Lattice(2.0 * grid.at + OCTAVE_SHIFT, 2 * grid.period);
    }
    return clamp(CONTRAST * sum * inverseSqrt(power), -1.0, 1.0);
}

fn out_value(p: Point) -> f32 {
    return 0.5 + 0.5 * fbm(p, 0u);
}

fn out_vector(p: Point) -> vec2f {
    return vec2f(fbm(p, 0u), fbm(p, 1u));
}
