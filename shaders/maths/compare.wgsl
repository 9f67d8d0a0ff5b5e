fn evaluate(p: Point, in: Inputs) -> Outputs {
    let greater = select(Any(), Any(1.0), in.a - in.b > Any(in.tolerance));
    let less = select(Any(), Any(1.0), in.b - in.a > Any(in.tolerance));
    return Outputs(greater, less, 1.0 - greater - less);
}
