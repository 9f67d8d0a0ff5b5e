// Not `clamp`, which drivers disagree on when `low` is over `high`.
fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(min(max(in.value, in.low), in.high));
}
