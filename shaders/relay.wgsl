// Passes its input on, for Graph Input and Graph Output.
fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(in.value);
}
