// Writes the camera's rows, and then each body's. `src/engine/stage.rs` reads them.
import spume::camera::camera;

const MOST_BODIES: u32 = node::MOST_BODIES;
const CAMERA_ROWS = 5u;
const ROWS_A_BODY = 6u;

@compute @workgroup_size(MOST_BODIES)
fn store_stage(@builtin(local_invocation_index) index: u32) {
    let count = min(input::bodies::count(), MOST_BODIES);
    if index == 0u {
        let view = camera();
        write::stage[0] = vec4f(view.eye, f32(count));
        write::stage[1] = vec4f(scene::camera_target(), view.reach.y);
        write::stage[2] = vec4f(view.right, 0.0);
        write::stage[3] = vec4f(view.up, 0.0);
        write::stage[4] = vec4f(view.forward, 0.0);
    }
    if index < count {
        let body = input::bodies::body(index);
        let first = CAMERA_ROWS + ROWS_A_BODY * index;
        write::stage[first] = vec4f(body.position, f32(body.shape));
        write::stage[first + 1u] = vec4f(body.turn[0], 0.0);
        write::stage[first + 2u] = vec4f(body.turn[1], 0.0);
        write::stage[first + 3u] = vec4f(body.turn[2], 0.0);
        write::stage[first + 4u] = vec4f(body.half_size, body.drawn_radius);
        write::stage[first + 5u] = vec4f(body.color, f32(body.is_visible));
    }
}
