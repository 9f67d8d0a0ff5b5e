// A base that is not positive gives 0, since `pow` is undefined there.
fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(select(Any(), pow(max(in.a, Any(1e-30)), in.exponent), in.a > Any()));
}
