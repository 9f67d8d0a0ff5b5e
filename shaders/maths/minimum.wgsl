fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(min(in.a, in.b));
}
