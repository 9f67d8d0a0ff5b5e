import spume::math::TAU;

// Whole turns are dropped first, since `sin` is accurate only near 0. A period of 0 leaves only the phase.
fn evaluate(p: Point, in: Inputs) -> Outputs {
    let turns = select(in.a / in.period, Any(), in.period == 0.0) - in.phase;
    let angle = TAU * (turns - round(turns));
    return Outputs(sin(angle), cos(angle));
}
