// The scene's camera. Offsets are measured from the eye, which keeps them precise far from the origin.
import spume::host;

// The near plane, in metres. Depth is reversed: it is this over the distance ahead, so 1 here and 0 at infinity.
const NEAR = 0.05;

struct Camera {
    eye: vec3f,
    right: vec3f,
    up: vec3f,
    forward: vec3f,
    // The tangents of half the field of view, across and up.
    reach: vec2f,
}

fn camera() -> Camera {
    let eye = scene::camera_position();
    let to_target = scene::camera_target() - eye;
    let forward = select(vec3f(0.0, 0.0, -1.0), normalize(to_target), dot(to_target, to_target) > 1e-12);
    // The camera is level unless a host says where its top is. Looking straight down, +X is to the right.
    let rolled = cross(forward, host::camera_up());
    let across = select(vec3f(-forward.z, 0.0, forward.x), rolled, dot(rolled, rolled) > 1e-12);
    let right = select(vec3f(1.0, 0.0, 0.0), normalize(across), dot(across, across) > 1e-12);
    let size = vec2f(engine::viewport());
    let reach = tan(radians(0.5 * scene::camera_fov())) * vec2f(size.x / size.y, 1.0);
    return Camera(eye, right, cross(right, forward), forward, reach);
}

// How far from its pixels' centres this picture is sampled, as a share of its size. Anti-aliasing varies it.
fn jitter() -> vec2f {
    return engine::jitter() / vec2f(engine::viewport());
}

fn to_clip(view: Camera, offset: vec3f) -> vec4f {
    let ahead = dot(offset, view.forward);
    let aside = vec2f(dot(offset, view.right), dot(offset, view.up)) / view.reach;
    return vec4f(aside + vec2f(-2.0, 2.0) * jitter() * ahead, NEAR, ahead);
}

// Where an offset is seen, from 0 to 1 from the top left. It must lie ahead of the eye.
fn to_screen(view: Camera, offset: vec3f) -> vec2f {
    let clip = to_clip(view, offset);
    return 0.5 + 0.5 * vec2f(clip.x, -clip.y) / clip.w;
}

// The offset one metre ahead that is seen at `screen`, which runs from 0 to 1 from the top left.
fn ray_through(view: Camera, screen: vec2f) -> vec3f {
    let aside = (2.0 * (screen + jitter()) - 1.0) * view.reach;
    return view.forward + aside.x * view.right - aside.y * view.up;
}
