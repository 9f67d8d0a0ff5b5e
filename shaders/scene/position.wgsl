// Position: where the water is at rest, and where the waves have moved it.

fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(p.rest, p.world, p.world.x, p.world.y, p.world.z);
}
