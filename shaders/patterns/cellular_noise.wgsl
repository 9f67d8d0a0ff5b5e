import package::patterns::cells::{Scatter, cells_at};
import package::patterns::lattice::lattice;
import package::patterns::space::position_of;
import spume::math::{heading, pcg};

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let turn = heading(360.0 * cycle(in.churn));
    let scatter = Scatter(pcg(bitcast<u32>(in.seed)), in.jitter, in.unevenness, in.sharpness, turn);
    let found = cells_at(lattice(p, position_of(p), in.scale), scatter);
    // Cells finer than the footprint fade to about their means.
    let means = vec4f(0.42, 0.28, 1.0 / (1.0 + 0.42 * in.sharpness), 0.5);
    let sharp = vec4f(found.nearest, found.second - found.nearest, found.wall, found.random);
    let seen = mix(sharp, means, smoothstep(0.15, 0.8, p.footprint / in.scale));
    return Outputs(seen.x, seen.y, seen.z, seen.w);
}
