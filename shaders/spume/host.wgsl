// What the program that plays an export supplies. In the editor and the commands there is no such host.

// How far ahead the host's scene is where it has drawn nothing, in metres.
const NO_SCENE = 1e9;
// The `shape` of a body that is one of the hulls that the graph names. Other shapes are those of `spume::bodies`.
const HULL = 3u;

// A body that the host feeds, carried on to the present time by its velocities.
struct HostBody {
    position: vec3f,
    shape: u32,
    turn: mat3x3f,
    // In m/s and rad/s.
    velocity: vec3f,
    spin: vec3f,
    half_size: vec3f,
    // For a HULL: its place in the chain of hulls.
    hull: u32,
    is_visible: bool,
}

// The top of the host's camera, which may roll. It is zero where the scene's own camera is used.
fn camera_up() -> vec3f {
    return vec3f();
}

// The unit vector towards the host's sun, or zero where the graph's own sun is used.
fn sun_direction() -> vec3f {
    return vec3f();
}

// The light on a surface that faces the host's sun. Alpha is 0 where the sky is to work that out.
fn sun_irradiance() -> vec4f {
    return vec4f();
}

fn has_scene() -> bool {
    return false;
}

// The linear light of the host's opaque scene. `screen` runs from 0 to 1 from the top left.
fn scene_color(screen: vec2f) -> vec3f {
    return vec3f();
}

// How far that lies ahead of the eye, along the camera's axis, in metres.
fn scene_distance(screen: vec2f) -> f32 {
    return NO_SCENE;
}

fn body_count() -> u32 {
    return 0u;
}

fn body(index: u32) -> HostBody {
    return HostBody();
}
