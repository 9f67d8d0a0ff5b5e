import package::maths::widths::widen;

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let four = widen(in.value);
    return Outputs(four.x, four.y, four.z, four.w);
}
