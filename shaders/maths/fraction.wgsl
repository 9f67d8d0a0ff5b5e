fn evaluate(p: Point, in: Inputs) -> Outputs {
    let through = select(fract(in.a / in.step), Any(), in.step == 0.0);
    return Outputs(through, 1.0 - abs(2.0 * through - 1.0));
}
