// Warp: moves a field by an offset that may vary, by reading it from the opposite side.

fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(input::value(point_beside(p, -in.strength * in.offset)));
}
