// Blends a field's map over the patch into its map over the open sea.

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let value = mix(in.open, in.placed, in.weight);
    return Outputs(value.x, value.xy, value.xyz, value);
}
