import package::maths::interpolate::curve_at;

fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(curve_at(0.0, in.x));
}
