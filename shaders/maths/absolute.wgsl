fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(abs(in.a), length(in.a));
}
