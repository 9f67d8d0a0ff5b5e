fn evaluate(p: Point, in: Inputs) -> Outputs {
    if in.condition > 0.0 {
        return Outputs(input::b(p));
    }
    return Outputs(input::a(p));
}
