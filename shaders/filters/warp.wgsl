fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(input::value(point_beside(p, -in.strength * in.offset)));
}
