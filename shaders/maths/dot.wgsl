// WGSL's `dot` takes only vectors.
@if(width::a == 1 && width::b == 1)
fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(in.a * in.b);
}

@if(width::a > 1 || width::b > 1)
fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(dot(in.a, in.b));
}
