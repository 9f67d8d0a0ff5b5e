// Rasterises the water as a geometry clipmap: square rings round the eye, each twice as coarse as the last. Where the
// land is higher, the same mesh lies on that, so the waterline is found pixel by pixel and has no facets.
// All that is kept of a pixel is its depth, and the rest position of the water that it shows.
import package::drawing::ground::bed_at;
import package::drawing::view_ray::LENS_DISTANCE;
import spume::camera::{camera, to_clip};

const RINGS: u32 = node::RINGS;
// The innermost ring's half-width, in eye heights. Less makes the mesh finer near the eye, and end sooner.
const INNER_RADIUS = 4.0;
// An eye lower than this, in metres, makes the mesh no finer.
const MIN_EYE_HEIGHT = 2.0;
// A ring starts to become the next at this share of its half-width, and takes this share over it. It must be done
// short of the rim, since the eye is not quite at its middle.
const MORPH_START = 0.6;
const MORPH_WIDTH = 0.33;

struct Ring {
    index: u32,
    // In quads: from its middle to its rim, its middle, and the middle of its hole from there.
    half: i32,
    centre: vec2i,
    hole: vec2i,
    spacing: f32,
}

// A ring is snapped to its even vertices, so that they stay on the same water as the eye moves.
fn centre_in_quads(spacing: f32) -> vec2i {
    return 2 * vec2i(round(camera().eye.xz / (2.0 * spacing)));
}

fn ring_at(index: u32, half: i32) -> Ring {
    let height = exp2(floor(log2(max(abs(camera().eye.y - scene::sea_level()), MIN_EYE_HEIGHT))));
    let spacing = INNER_RADIUS * height / f32(half) * f32(1u << index);
    let centre = centre_in_quads(spacing);
    return Ring(index, half, centre, centre_in_quads(0.5 * spacing) / 2 - centre, spacing);
}

fn vertex_index(ring: Ring, grid: vec2i) -> i32 {
    let side = 2 * ring.half + 1;
    return (i32(ring.index) * side + grid.y + ring.half) * side + grid.x + ring.half;
}

// False beyond a ring's rim, and in its hole.
fn is_vertex(ring: Ring, grid: vec2i) -> bool {
    return all(grid <= vec2i(ring.half)) && (ring.index == 0u || any(abs(grid - ring.hole) >= vec2i(ring.half / 2)));
}

struct Morphed {
    rest: vec2f,
    // From 0 where the vertex is its own ring's to 1 where it is the next one's.
    morph: f32,
}

// Towards the rim, odd vertices slide onto even ones (Strugar 2009).
fn morphed(ring: Ring, grid: vec2i) -> Morphed {
    let away = abs(vec2f(ring.centre + grid) * ring.spacing - camera().eye.xz) / (ring.spacing * f32(ring.half));
    let morph = saturate((max(away.x, away.y) - MORPH_START) / MORPH_WIDTH);
    return Morphed((vec2f(ring.centre + grid) - vec2f(grid & vec2i(1)) * morph) * ring.spacing, morph);
}

// In compute, because a data-centre card runs its vertex stage on a sliver of the chip.
@compute @workgroup_size(8, 8)
fn displace_rings(@builtin(global_invocation_id) id: vec3u) {
    let ring = ring_at(id.z, i32(engine::step_size().x / 2u));
    let grid = vec2i(id.xy) - ring.half;
    if !is_vertex(ring, grid) {
        return;
    }
    let vertex = morphed(ring, grid);
    let footprint = ring.spacing * (1.0 + vertex.morph);
    var displacement = input::waves::surface(point_at(vertex.rest, footprint)).displacement;
    displacement.y = max(displacement.y, bed_at(vertex.rest + displacement.xz, footprint) - scene::sea_level());
    // The last ring flattens out to meet the plane that carries on to the horizon.
    displacement *= select(1.0, 1.0 - vertex.morph, id.z == RINGS - 1u);
    let from_eye = vec3f(vertex.rest.x, scene::sea_level(), vertex.rest.y) - camera().eye + displacement;
    // Clip Z is the same for every vertex, so it is not kept.
    write::vertices[vertex_index(ring, grid)] = to_clip(camera(), from_eye).xyw;
}

struct Vertex {
    @builtin(position) clip: vec4f,
    // The rest position, measured from the eye.
    @location(0) rest: vec2f,
}

// Each instance is one strip: the left or right half of a row of a ring.
@vertex
fn draw_rings(@builtin(vertex_index) vertex: u32, @builtin(instance_index) strip: u32) -> Vertex {
    let half = i32(engine::step_size().x / 2u) - 1;
    let ring = ring_at(strip / u32(4 * half), half);
    let row = i32(strip / 2u) % (2 * half) - half;
    let is_right = strip % 2u == 1u;
    var grid = vec2i(i32(vertex / 2u) - select(half, 0, is_right), row + i32(vertex % 2u));
    // Vertices that fall in the hole for the finer ring collapse onto its rim.
    if ring.index > 0u && row >= ring.hole.y - half / 2 && row < ring.hole.y + half / 2 {
        grid.x = select(min(grid.x, ring.hole.x - half / 2), max(grid.x, ring.hole.x + half / 2), is_right);
    }
    let clip = read::vertices[vertex_index(ring, grid)];
    return Vertex(vec4f(clip.xy, LENS_DISTANCE, clip.z), morphed(ring, grid).rest - camera().eye.xz);
}

struct Drawn {
    @location(0) rest: vec2f,
    @location(1) depth: f32,
}

@fragment
fn store_rest(vertex: Vertex) -> Drawn {
    return Drawn(vertex.rest, vertex.clip.z);
}
