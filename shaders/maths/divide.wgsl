fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(select(in.a / in.b, Any(), in.b == Any()));
}
