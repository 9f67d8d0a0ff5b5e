// Motion vectors: how far what each pixel shows has moved on the screen since the last picture.
//
// It is taken back along its own velocity, and projected with the last picture's camera. So it follows the water itself
// and not the mesh, whose rings snap.
import package::probes::encoding::drawn_pixel;
import spume::camera::{Camera, NEAR, camera, ray_through, to_screen};
import spume::host::NO_SCENE;

// Pictures further apart than this, in seconds, have nothing to do with each other.
const LONGEST_GAP = 0.25;
// What was behind the eye is said to come from this far off the screen, in pixels. It fits a half float.
const FAR_OFF = 60000.0;

struct Frames {
    camera: Camera,
    last_camera: Camera,
    whole_seconds: i32,
    fraction: f32,
    // From the last picture to this one. It is negative if time has gone back.
    elapsed: f32,
    // 1 if there was a last picture, not long ago.
    follows_on: u32,
}

@compute @workgroup_size(1)
fn begin_frame() {
    let last = write::frames;
    let clock = engine::clock;
    let elapsed = f32(clock.whole_seconds - last.whole_seconds) + (clock.fraction - last.fraction);
    // The buffer starts as zeroes, and no camera's field of view is.
    let follows_on = last.camera.reach.y > 0.0 && abs(elapsed) <= LONGEST_GAP;
    var next = Frames(camera(), camera(), clock.whole_seconds, clock.fraction, 0.0, 0u);
    if follows_on {
        next.last_camera = last.camera;
        next.elapsed = elapsed;
        next.follows_on = 1u;
    }
    write::frames = next;
}

// A texel holds the pixels moved, right and down; the share that this frame should have in the pixel; and the binary
// logarithm of its distance ahead.
@compute @workgroup_size(16, 8)
fn store_motion(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= engine::viewport()) {
        return;
    }
    let frames = read::frames;
    let size = vec2f(engine::viewport());
    let screen = (vec2f(id.xy) + 0.5) / size;
    let ahead = probe::distance_ahead(id.xy);
    let movement = probe::movement(id.xy);

    // The sky is so far off that only turning moves it.
    var last_offset = ray_through(frames.camera, screen);
    if ahead < NO_SCENE {
        last_offset = last_offset * ahead + (frames.camera.eye - frames.last_camera.eye) - frames.elapsed * movement.velocity;
    }
    // Both ends have this frame's jitter, which so drops out.
    var moved = vec2f(FAR_OFF);
    if dot(last_offset, frames.last_camera.forward) > 0.0 {
        moved = clamp((screen - to_screen(frames.last_camera, last_offset)) * size, vec2f(-FAR_OFF), vec2f(FAR_OFF));
    }
    let freshness = select(1.0, saturate(movement.freshness), frames.follows_on == 1u);
    textureStore(write::motion, id.xy, vec4f(moved, freshness, log2(max(ahead, NEAR))));
}

@compute @workgroup_size(16, 8)
fn enlarge_motion(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < engine::step_size().xy) {
        let motion = textureLoad(read::motion, drawn_pixel(id.xy), 0);
        let moved = motion.xy * vec2f(engine::step_size().xy) / vec2f(engine::viewport());
        textureStore(write::enlarged_motion, id.xy, vec4f(clamp(moved, vec2f(-FAR_OFF), vec2f(FAR_OFF)), motion.zw));
    }
}
