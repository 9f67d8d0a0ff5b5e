// Lace: thresholds the pattern that `lace_weave.wgsl` bakes, so that a given share of it is foam.

import package::patterns::lattice::lattice;
import package::patterns::space::position_of;
import spume::math::ramp;

// A blurred pattern is all grey, and would be cut to nothing. So between these mip levels it fades to the plain coverage.
const LOD_FADE_START = 0.5;
const LOD_FADE_END = 4.0;

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let lod = log2(max(p.footprint * node::LACE_SIZE / in.scale, 1.0));
    let pattern = textureSampleLevel(read::lace, engine::repeat_sampler, fract(lattice(p, position_of(p), in.scale).at), lod).x;
    let coverage = saturate(in.coverage);
    // An edge that is centred on the cut, and stays within the pattern's range, leaves the mean alone.
    let edge = min(0.5 * in.softness, min(coverage, 1.0 - coverage));
    let cut = ramp(-edge, edge, pattern + coverage - 1.0);
    return Outputs(pattern, mix(cut, coverage, smoothstep(LOD_FADE_START, LOD_FADE_END, lod)));
}
