fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(p.rest, p.world, p.world.x, p.world.y, p.world.z);
}
