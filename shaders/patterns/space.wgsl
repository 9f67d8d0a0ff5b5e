// For nodes with the input `space`: whether they ride on the water, or stay still while it moves.

fn position_of(p: Point) -> vec2f {
    return select(p.world.xz, p.rest, input::space == input::space::rest);
}
