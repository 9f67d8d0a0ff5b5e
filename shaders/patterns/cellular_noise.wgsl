// Cellular Noise: the measures of `cells.wgsl`, filtered to the footprint.

import package::patterns::cells::{Scatter, cells_at};
import package::patterns::lattice::lattice;
import package::patterns::space::position_of;
import spume::math::{heading, pcg};

// Cells fade to about their means between these footprints, in cells. Later keeps more detail, and shimmers more.
const LOD_FADE_START = 0.15;
const LOD_FADE_END = 0.8;
// In cells.
const MEAN_DISTANCE = 0.42;
const MEAN_BORDER = 0.28;

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let turn = heading(360.0 * cycle(in.churn));
    let scatter = Scatter(pcg(bitcast<u32>(in.seed)), in.jitter, in.unevenness, in.sharpness, turn);
    let found = cells_at(lattice(p, position_of(p), in.scale), scatter);
    let fade = smoothstep(LOD_FADE_START, LOD_FADE_END, p.footprint / in.scale);
    let mean_wall = 1.0 / (1.0 + MEAN_DISTANCE * in.sharpness);
    return Outputs(
        mix(found.nearest, MEAN_DISTANCE, fade),
        mix(found.second - found.nearest, MEAN_BORDER, fade),
        mix(found.wall, mean_wall, fade),
        mix(found.random, 0.5, fade),
    );
}
