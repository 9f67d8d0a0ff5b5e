// Boxes under the sun and the sky, with reversed, infinite depth: the player's default `DepthRange`.

const NEAR = 0.05;
const SUN_LIGHT = vec3f(1.1, 1.0, 0.85);
const SKY_LIGHT = vec3f(0.3, 0.38, 0.5);

struct Block {
    center: vec3f,
    size: vec3f,
    rotation: vec4f,
    color: vec3f,
}

struct World {
    eye: vec3f,
    fov: f32,
    looks_at: vec3f,
    aspect: f32,
    sun: vec3f,
    blocks: array<Block>,
}

@group(0) @binding(0) var<storage> world: World;

struct Vertex {
    @builtin(position) clip: vec4f,
    @location(0) light: vec3f,
}

fn rotated(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

// Six vertices make each of a box's six faces.
@vertex
fn corner(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Vertex {
    let block = world.blocks[instance];
    let face = index / 6u;
    let normal = vec3f(vec3u(face % 3u) == vec3u(0, 1, 2)) * select(1.0, -1.0, face >= 3u);
    var corners = array(vec2f(-1, -1), vec2f(1, -1), vec2f(1, 1), vec2f(-1, -1), vec2f(1, 1), vec2f(-1, 1));
    let on_face = corners[index % 6u];
    let own = 0.5 * block.size * (normal + on_face.x * normal.yzx + on_face.y * normal.zxy);
    let offset = block.center + rotated(block.rotation, own) - world.eye;

    let forward = normalize(world.looks_at - world.eye);
    let right = normalize(cross(forward, vec3f(0.0, 1.0, 0.0)));
    let half_view = tan(radians(0.5 * world.fov)) * vec2f(world.aspect, 1.0);
    let across = vec2f(dot(offset, right), dot(offset, cross(right, forward))) / half_view;

    let facing = rotated(block.rotation, normal);
    let light = SUN_LIGHT * max(dot(facing, normalize(world.sun)), 0.0) + SKY_LIGHT * (0.75 + 0.25 * facing.y);
    return Vertex(vec4f(across, NEAR, dot(offset, forward)), block.color * light);
}

@fragment
fn shade(vertex: Vertex) -> @location(0) vec4f {
    return vec4f(vertex.light, 1.0);
}
