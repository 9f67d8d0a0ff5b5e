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
    return engine::host_camera_up();
}

// The unit vector towards the host's sun, or zero where the graph's own sun is used.
fn sun_direction() -> vec3f {
    return engine::host_sun_direction();
}

// The light on a surface that faces the host's sun. Alpha is 0 where the sky is to work that out.
fn sun_irradiance() -> vec4f {
    return engine::host_sun_irradiance();
}

fn has_scene() -> bool {
    return engine::host_has_scene();
}

fn texel_at(screen: vec2f, size: vec2u) -> vec2u {
    return min(vec2u(saturate(screen) * vec2f(size)), size - 1u);
}

// The linear light of the host's opaque scene. `screen` runs from 0 to 1 from the top left.
fn scene_color(screen: vec2f) -> vec3f {
    return textureLoad(engine::host_scene_color, texel_at(screen, textureDimensions(engine::host_scene_color)), 0).rgb;
}

// A perspective projection gives depth = offset + scale / distance.
struct DepthMapping {
    offset: f32,
    scale: f32,
    far_plane: f32,
}

fn depth_mapping() -> DepthMapping {
    let numbers = engine::host_depth_mapping();
    return DepthMapping(numbers.x, numbers.y, numbers.z);
}

// How far that lies ahead of the eye, along the camera's axis, in metres.
fn scene_distance(screen: vec2f) -> f32 {
    let depth = textureLoad(engine::host_scene_depth, texel_at(screen, textureDimensions(engine::host_scene_depth)), 0).x;
    let mapping = depth_mapping();
    if !has_scene() || depth == mapping.far_plane {
        return NO_SCENE;
    }
    return min(mapping.scale / (depth - mapping.offset), NO_SCENE);
}

// What the host's depth buffer holds for something so many metres ahead.
fn depth_at(metres: f32) -> f32 {
    let mapping = depth_mapping();
    return select(saturate(mapping.offset + mapping.scale / max(metres, 1e-6)), mapping.far_plane, metres >= NO_SCENE);
}

// The host's bodies are rows of four words. The first row has their count and the time that they hold for.
const ROWS_A_BODY = 5u;

fn body_count() -> u32 {
    return engine::host_bodies(0u).x;
}

// How long after the host's last word on its bodies it now is, in seconds.
fn since_fed() -> f32 {
    let header = engine::host_bodies(0u);
    return f32(engine::clock.whole_seconds - bitcast<i32>(header.y)) + (engine::clock.fraction - bitcast<f32>(header.z));
}

fn turn_of(q: vec4f) -> mat3x3f {
    return mat3x3f(
        1.0 - 2.0 * (q.y * q.y + q.z * q.z), 2.0 * (q.x * q.y + q.z * q.w), 2.0 * (q.x * q.z - q.y * q.w),
        2.0 * (q.x * q.y - q.z * q.w), 1.0 - 2.0 * (q.x * q.x + q.z * q.z), 2.0 * (q.y * q.z + q.x * q.w),
        2.0 * (q.x * q.z + q.y * q.w), 2.0 * (q.y * q.z - q.x * q.w), 1.0 - 2.0 * (q.x * q.x + q.y * q.y),
    );
}

// The quaternion of a turn about a vector, by its length in radians.
fn quaternion_of(turned: vec3f) -> vec4f {
    let angle = length(turned);
    return vec4f(turned * sin(0.5 * angle) / max(angle, 1e-12), cos(0.5 * angle));
}

fn body(index: u32) -> HostBody {
    let first = 1u + ROWS_A_BODY * index;
    let placed = engine::host_bodies(first);
    let rotation = bitcast<vec4f>(engine::host_bodies(first + 1u));
    let moving = engine::host_bodies(first + 2u);
    let spinning = engine::host_bodies(first + 3u);
    let half_size = bitcast<vec3f>(engine::host_bodies(first + 4u).xyz);

    let velocity = bitcast<vec3f>(moving.xyz);
    let spin = bitcast<vec3f>(spinning.xyz);
    let position = bitcast<vec3f>(placed.xyz) + velocity * since_fed();
    let turn = turn_of(quaternion_of(spin * since_fed())) * turn_of(rotation);
    return HostBody(position, placed.w, turn, velocity, spin, half_size, moving.w, spinning.w != 0u);
}
