fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(in.a * in.b);
}
