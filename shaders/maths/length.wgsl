fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(length(in.a - in.origin));
}
