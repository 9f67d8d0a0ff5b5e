// Flow Map: a pattern that a flow seems to carry, though it never stretches far. `phases.wgsl` has the timing.

import package::filters::phases::{phase_offset, phases};

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let now = phases(in.period);
    let blend = now.weights.x * input::value(point_beside(p, phase_offset(now, 0u, in.flow, in.separation)))
        + now.weights.y * input::value(point_beside(p, phase_offset(now, 1u, in.flow, in.separation)))
        + now.weights.z * input::value(point_beside(p, phase_offset(now, 2u, in.flow, in.separation)));
    return Outputs(in.mean + in.contrast * (blend - in.mean));
}
