// Runs for each point `p` of the water. `in` holds the inputs there, and `Outputs` takes the outputs in order.
fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(in.foam * saturate(1.0 - length(p.world.xz) / in.reach));
}
