// Camera: works its pose out once a frame. That is kept in a texture, since the passes that read it are short of buffers.
import spume::host::turn_of;
import spume::math::{TICK_SECONDS, finite_or_zero, turning};

// A file's camera is given a target where it looks at the sea, but no nearer than the first, in metres. Nor is that
// further than the second plus so many times its height, or windows of foam would go off to the horizon.
const NEAREST_TARGET = 5.0;
const FURTHEST_TARGET = 30.0;
const FURTHEST_TARGET_BY_HEIGHT = 2.0;

struct Pose {
    position: vec3f,
    aim: vec3f,
    up: vec3f,
    fov: f32,
}

// Before it rolls it is level, as in `spume::camera`.
@if(!file)
fn own_pose() -> Pose {
    let to_target = input::target() - input::position();
    let forward = select(vec3f(0.0, 0.0, -1.0), normalize(to_target), dot(to_target, to_target) > 1e-12);
    let across = vec3f(-forward.z, 0.0, forward.x);
    let right = select(vec3f(1.0, 0.0, 0.0), normalize(across), dot(across, across) > 1e-12);
    let roll = turning(input::roll())[0];
    return Pose(input::position(), input::target(), roll.x * cross(right, forward) + roll.y * right, input::fov());
}

// The track's first row holds its count of ticks. Each tick has two: a position with a field of view, and a quaternion.
// A glTF camera looks along its own -Z.
@if(file)
fn own_pose() -> Pose {
    let last = u32(read::track[0].x) - 1u;
    let ticks = clamp(seconds() / TICK_SECONDS, 0.0, f32(last));
    let before = 1u + 2u * u32(ticks);
    let after = 1u + 2u * min(u32(ticks) + 1u, last);
    let placed = mix(read::track[before], read::track[after], fract(ticks));
    // A quaternion and its negative are one rotation.
    let nearer_way = select(-1.0, 1.0, dot(read::track[before + 1u], read::track[after + 1u]) >= 0.0);
    let turn = turn_of(normalize(mix(read::track[before + 1u], nearer_way * read::track[after + 1u], fract(ticks))));

    let height = abs(placed.y + input::origin().y - scene::sea_level());
    let range = clamp(height / max(turn[2].y, 1e-6), NEAREST_TARGET, FURTHEST_TARGET + FURTHEST_TARGET_BY_HEIGHT * height);
    return Pose(placed.xyz, placed.xyz - range * turn[2], turn[1], placed.w);
}

fn swung(offset: vec3f) -> vec3f {
    let level = turning(input::origin_rotation().x) * offset.xz;
    return vec3f(level.x, offset.y, level.y);
}

@compute @workgroup_size(1)
fn aim() {
    let pose = own_pose();
    textureStore(write::pose, vec2u(0u, 0u), finite_or_zero(vec4f(input::origin() + swung(pose.position), pose.fov)));
    textureStore(write::pose, vec2u(1u, 0u), finite_or_zero(vec4f(input::origin() + swung(pose.aim), 0.0)));
    textureStore(write::pose, vec2u(2u, 0u), finite_or_zero(vec4f(swung(pose.up), 0.0)));
}

fn out_position(p: Point) -> vec3f {
    return textureLoad(read::pose, vec2u(0u, 0u), 0).xyz;
}

fn out_fov(p: Point) -> f32 {
    return textureLoad(read::pose, vec2u(0u, 0u), 0).w;
}

fn out_target(p: Point) -> vec3f {
    return textureLoad(read::pose, vec2u(1u, 0u), 0).xyz;
}

fn out_up(p: Point) -> vec3f {
    return textureLoad(read::pose, vec2u(2u, 0u), 0).xyz;
}
