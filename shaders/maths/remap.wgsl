// A range of no width is a step.
fn evaluate(p: Point, in: Inputs) -> Outputs {
    let span = in.from_high - in.from_low;
    let along = select((in.value - in.from_low) / span, step(in.from_low, in.value), span == Any());
    return Outputs(mix(in.to_low, in.to_high, select(along, saturate(along), in.clamped)));
}
