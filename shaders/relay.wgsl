fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(in.value);
}
