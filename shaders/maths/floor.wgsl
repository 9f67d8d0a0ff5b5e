fn evaluate(p: Point, in: Inputs) -> Outputs {
    if in.step == 0.0 {
        return Outputs(in.a, in.a, in.a);
    }
    let steps = in.a / in.step;
    return Outputs(in.step * floor(steps), in.step * floor(steps + 0.5), in.step * ceil(steps));
}
