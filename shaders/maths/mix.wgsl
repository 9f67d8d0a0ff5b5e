fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(mix(in.a, in.b, in.mask));
}
