fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(input::code(p, in));
}
