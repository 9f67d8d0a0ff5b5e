// Draws the water as square rings round the eye, each twice as coarse as the last. Where the land is
// higher, the same mesh lies on that, so the waterline is found pixel by pixel and has no facets.
// All that is kept of a pixel is its depth and which water it shows.
import package::drawing::ground::bed_at;

import spume::camera::{camera, to_clip};

const RINGS: u32 = node::RINGS;
// The innermost ring reaches this many eye heights from the eye.
const INNER_REACH = 4.0;

struct Vertex {
    @builtin(position) clip: vec4f,
    // The rest position, measured from the eye.
    @location(0) rest: vec2f,
}

// A ring is snapped to its even vertices, so that they stay on the same water as the eye moves.
fn centre_in_quads(eye: vec2f, spacing: f32) -> vec2i {
    return 2 * vec2i(round(eye / (2.0 * spacing)));
}

// Each instance is one strip: the left or right half of a row of a ring.
@vertex
fn draw_rings(@builtin(vertex_index) vertex: u32, @builtin(instance_index) strip: u32) -> Vertex {
    let view = camera();
    let half = i32(engine::step_size().x / 2u) - 1;
    let ring = strip / u32(4 * half);
    let row = i32(strip / 2u) % (2 * half) - half;
    let is_right = strip % 2u == 1u;
    var grid = vec2i(i32(vertex / 2u) - select(half, 0, is_right), row + i32(vertex % 2u));

    let height = exp2(floor(log2(max(abs(view.eye.y - scene::sea_level()), 2.0))));
    let spacing = INNER_REACH * height / f32(half) * f32(1u << ring);
    let centre = centre_in_quads(view.eye.xz, spacing);
    // Vertices that fall in the hole for the finer ring collapse onto its rim.
    let hole = centre_in_quads(view.eye.xz, 0.5 * spacing) / 2 - centre;
    if ring > 0u && row >= hole.y - half / 2 && row < hole.y + half / 2 {
        grid.x = select(min(grid.x, hole.x - half / 2), max(grid.x, hole.x + half / 2), is_right);
    }

    // Towards the rim, odd vertices slide onto even ones, and the ring becomes the next (Strugar 2009).
    let away = abs(vec2f(centre + grid) * spacing - view.eye.xz) / (spacing * f32(half));
    let morph = saturate((max(away.x, away.y) - 0.6) / 0.33);
    let rest = (vec2f(centre + grid) - vec2f(grid & vec2i(1)) * morph) * spacing;
    let footprint = spacing * (1.0 + morph);
    var displacement = input::waves::surface(point_at(rest, footprint)).displacement;
    let land = bed_at(rest + displacement.xz, footprint) - scene::sea_level();
    displacement.y = max(displacement.y, land);
    // The last ring flattens out to meet the plane that carries on to the horizon.
    displacement *= select(1.0, 1.0 - morph, ring == RINGS - 1u);
    let offset = vec3f(rest.x, scene::sea_level(), rest.y) - view.eye;
    return Vertex(to_clip(view, offset + displacement), offset.xz);
}

@fragment
fn keep_rest(vertex: Vertex) -> @location(0) vec2f {
    return vertex.rest;
}
