// For nodes with the input `space`.

fn position_of(p: Point) -> vec2f {
    return select(p.world.xz, p.rest, input::space == input::space::rest);
}
