fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(max(in.a, in.b));
}
