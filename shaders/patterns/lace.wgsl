import package::patterns::lattice::lattice;
import package::patterns::space::position_of;
import spume::math::ramp;

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let lod = log2(max(p.footprint * node::LACE_SIZE / in.scale, 1.0));
    let pattern = textureSampleLevel(read::lace, engine::repeat_sampler, fract(lattice(p, position_of(p), in.scale).at), lod).x;
    let coverage = saturate(in.coverage);
    // An edge that is centred on the cut, and stays within the pattern's range, leaves the mean alone.
    let edge = min(0.5 * in.softness, min(coverage, 1.0 - coverage));
    let cut = ramp(-edge, edge, pattern + coverage - 1.0);
    // A blurred pattern is all grey, and would be cut to nothing.
    return Outputs(pattern, mix(cut, coverage, smoothstep(0.5, 4.0, lod)));
}
