fn evaluate(p: Point, in: Inputs) -> Outputs {
    let magnitude = length(in.a);
    return Outputs(select(Any(), in.a / magnitude * in.length, magnitude > 0.0));
}
