// Writes a body's colour and signed distance on a grid, X fastest. The grid reaches one cell past each side of its box.

const SIDE: u32 = node::SIDE;

@compute @workgroup_size(4, 4, 4)
fn store_skin(@builtin(global_invocation_id) id: vec3u) {
    let index = u32(input::index());
    let share = (vec3f(id) - 1.0) / f32(SIDE - 3u);
    let local = (2.0 * share - 1.0) * input::bodies::body(index).half_size;
    write::skin[(id.z * SIDE + id.y) * SIDE + id.x] = input::bodies::skin(index, local);
}
