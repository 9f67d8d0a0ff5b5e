// Dividing by 0 gives 0, so that nothing infinite travels down a wire.
fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(select(in.a / in.b, Any(), in.b == Any()));
}
