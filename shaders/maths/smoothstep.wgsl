import spume::math::ease;

fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(ease(in.start, in.end, in.value));
}
