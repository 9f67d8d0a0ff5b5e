import spume::math::TICK_SECONDS;

@compute @workgroup_size(1)
fn add() {
    write::sum = read::sum + inputs(point_at(engine::focus(), 0.0)).rate * TICK_SECONDS / node::STEPS;
}

@compute @workgroup_size(1)
fn show() {
    textureStore(write::shown, vec2u(), vec4f(select(1.0, -1.0, input::sign == input::sign::down) * read::sum));
}

fn out_total(p: Point) -> f32 {
    return textureLoad(read::shown, vec2u(), 0).x + p.rest.x;
}
