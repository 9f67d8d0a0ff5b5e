// Rasterises the rings in compute. A data-centre card runs its render passes on a sliver of the chip, so there this is several
// times as fast as `draw_rings`, and it gives the same picture.
//
//   clear_raster    empties the depth
//   bin_quads       lists the tiles of the picture that each quad in view may cover
//   count_tiles     sizes the dispatch that follows
//   sweep_tiles     runs twice for each band: first it finds each pixel's nearest triangle, and then that one writes the pixel
import package::drawing::rings::{Ring, morphed, ring_at, vertex_index};
import package::drawing::view_ray::{LENS_DISTANCE, picture_size};
import spume::camera::camera;

// A workgroup takes this many tiles, and has this many invocations for each.
const TILES_A_GROUP = 16u;
const LANES = 16u;
// A tile is at least this many pixels wide, and the picture at most this many tiles. That bounds every loop here.
const LEAST_TILE = 16u;
const TILES_ACROSS = 64u;
const TILE_BITS = 12u;
// A pixel is inside an edge if it is outside by less than this share of the terms, so that rounding opens no cracks.
const EDGE_SLACK = 1e-6;
// The bits of 2^-31, which is the least depth that is told apart.
const FARTHEST_BITS = 0x30000000u;

struct Quad {
    ring: Ring,
    grid: vec2i,
    // At its least X and Z, along Z, along X, and opposite. Each is a pixel position times the distance ahead, and that distance.
    corners: array<vec3f, 4>,
}

// Along each side of a ring.
fn quads_across() -> u32 {
    return u32(round(sqrt(f32(arrayLength(&read::vertices) / node::RINGS)))) - 1u;
}

fn corner_at(ring: Ring, grid: vec2i) -> vec3f {
    let clip = read::vertices[vertex_index(ring, grid)];
    return vec3f(0.5 * vec2f(clip.z + clip.x, clip.z - clip.y) * vec2f(picture_size()), clip.z);
}

fn quad_at(index: u32) -> Quad {
    let across = quads_across();
    let ring = ring_at(index / (across * across), i32(across / 2u));
    let grid = vec2i(vec2u(index % across, index / across % across)) - ring.half;
    let corners = array(corner_at(ring, grid), corner_at(ring, grid + vec2i(0, 1)), corner_at(ring, grid + vec2i(1, 0)), corner_at(ring, grid + 1));
    return Quad(ring, grid, corners);
}

// `box` holds the least X and Y in the picture, and the greatest negated. It grows by the part of an edge that is past the lens.
fn with_edge(box: vec4f, start: vec3f, end: vec3f) -> vec4f {
    var grown = box;
    if start.z >= LENS_DISTANCE {
        grown = min(grown, vec4f(start.xy, -start.xy) / start.z);
    }
    if (start.z >= LENS_DISTANCE) != (end.z >= LENS_DISTANCE) {
        let crossing = mix(start.xy, end.xy, (LENS_DISTANCE - start.z) / (end.z - start.z));
        grown = min(grown, vec4f(crossing, -crossing) / LENS_DISTANCE);
    }
    return grown;
}

// The pixels whose centres may be in a quad.
struct Pixels {
    first: vec2u,
    count: vec2u,
}

fn pixels_of(quad: Quad) -> Pixels {
    let c = quad.corners;
    var box = with_edge(with_edge(vec4f(1e9), c[0], c[1]), c[1], c[3]);
    box = with_edge(with_edge(with_edge(box, c[3], c[2]), c[2], c[0]), c[1], c[2]);
    // The margin is for rounding.
    let first = min(vec2u(clamp(ceil(box.xy - 0.501), vec2f(), vec2f(1e6))), picture_size());
    let end = min(vec2u(clamp(floor(0.501 - box.zw), vec2f(), vec2f(1e6))), picture_size());
    return Pixels(first, max(end, first) - first);
}

fn tile_side() -> u32 {
    return max(LEAST_TILE, (max(picture_size().x, picture_size().y) + TILES_ACROSS - 1u) / TILES_ACROSS);
}

fn band_rows() -> u32 {
    return clamp(node::RASTER_PIXELS / picture_size().x, 1u, picture_size().y);
}

@compute @workgroup_size(16, 8)
fn clear_raster(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < picture_size()) {
        textureStore(write::depth, id.xy, vec4f());
        atomicStore(&write::nearest[id.y % band_rows() * picture_size().x + id.x], 0u);
    }
}

@compute @workgroup_size(64)
fn bin_quads(@builtin(global_invocation_id) id: vec3u) {
    let quad = quad_at(id.x);
    let from_hole = quad.grid - quad.ring.hole;
    if quad.ring.index > 0u && all(from_hole >= vec2i(-quad.ring.half / 2)) && all(from_hole < vec2i(quad.ring.half / 2)) {
        return;
    }
    let tiles = (pixels_of(quad).count + tile_side() - 1u) / tile_side();
    let count = tiles.x * tiles.y;
    if count == 0u {
        return;
    }
    let first = atomicAdd(&write::tile_count, count);
    for (var tile = 0u; tile < count && first + tile < arrayLength(&write::tiles); tile++) {
        write::tiles[first + tile] = (id.x << TILE_BITS) | tile;
    }
}

// It leaves the count empty for the next picture.
@compute @workgroup_size(1)
fn count_tiles() {
    let count = min(atomicExchange(&write::tile_count, 0u), arrayLength(&read::tiles));
    write::tile_groups = vec4u((count + TILES_A_GROUP - 1u) / TILES_A_GROUP, 1u, 1u, count);
}

// The corners' shares of the point that a pixel sees, and its distance ahead, which is 0 if it misses. The edge functions are
// homogeneous, so a triangle needs no clipping (Olano and Greer 1997). They are measured from the pixel, to keep their precision.
fn hit_in(a: vec3f, b: vec3f, c: vec3f, centre: vec2f) -> vec4f {
    let ahead = vec3f(a.z, b.z, c.z);
    let x = vec3f(a.x, b.x, c.x) - centre.x * ahead;
    let y = vec3f(a.y, b.y, c.y) - centre.y * ahead;
    let edges = x.yzx * y.zxy - y.yzx * x.zxy;
    let slack = EDGE_SLACK * (abs(x.yzx * y.zxy) + abs(y.yzx * x.zxy));
    let area = dot(edges, vec3f(1.0));
    if abs(area) > dot(slack, vec3f(1.0)) && all(sign(area) * edges >= -slack) {
        return vec4f(edges, dot(edges, ahead)) / area;
    }
    return vec4f();
}

// Both sweeps are one pipeline, so that they round alike.
@compute @workgroup_size(LANES, TILES_A_GROUP)
fn sweep_tiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
    let index = group.x * TILES_A_GROUP + local.y;
    if index >= read::tile_groups.w {
        return;
    }
    let quad = quad_at(read::tiles[index] >> TILE_BITS);
    let tile = read::tiles[index] & ((1u << TILE_BITS) - 1u);
    let pixels = pixels_of(quad);
    let columns = (pixels.count.x + tile_side() - 1u) / tile_side();
    let offset = min(tile_side() * vec2u(tile % columns, tile / columns), pixels.count);
    let size = min(pixels.count - offset, vec2u(tile_side()));

    // Neighbours differ in these bits, so a pixel on their edge always goes to the same one.
    let tag = (quad.ring.index << 3u) | (u32(quad.grid.y & 1) << 2u) | (u32(quad.grid.x & 1) << 1u);
    let eye = camera().eye.xz;
    let shared_rests = mat2x2f(morphed(quad.ring, quad.grid + vec2i(0, 1)).rest - eye, morphed(quad.ring, quad.grid + vec2i(1, 0)).rest - eye);
    let own_rests = mat2x2f(morphed(quad.ring, quad.grid).rest - eye, morphed(quad.ring, quad.grid + 1).rest - eye);
    let first_row = engine::step_index() / 2u * band_rows();
    for (var step = local.x; step < size.x * size.y; step += LANES) {
        let pixel = pixels.first + offset + vec2u(step % size.x, step / size.x);
        if pixel.y < first_row || pixel.y >= first_row + band_rows() {
            continue;
        }
        let lower = hit_in(quad.corners[1], quad.corners[2], quad.corners[0], vec2f(pixel) + 0.5);
        let upper = hit_in(quad.corners[1], quad.corners[2], quad.corners[3], vec2f(pixel) + 0.5);
        let is_upper = upper.w >= LENS_DISTANCE && (lower.w < LENS_DISTANCE || upper.w < lower.w);
        let hit = select(lower, upper, is_upper);
        if hit.w < LENS_DISTANCE {
            continue;
        }
        let depth = LENS_DISTANCE / hit.w;
        let key = (((max(bitcast<u32>(depth), FARTHEST_BITS) - FARTHEST_BITS) >> 2u) << 6u) | tag | 1u;
        let at = (pixel.y - first_row) * picture_size().x + pixel.x;
        if engine::step_index() % 2u == 0u {
            atomicMax(&write::nearest[at], key);
        } else if atomicLoad(&write::nearest[at]) == key {
            // That leaves it empty for the next band.
            atomicStore(&write::nearest[at], 0u);
            textureStore(write::depth, pixel, vec4f(depth));
            textureStore(write::rest, pixel, vec4f(shared_rests * hit.xy + hit.z * select(own_rests[0], own_rests[1], is_upper), 0.0, 0.0));
        }
    }
}
