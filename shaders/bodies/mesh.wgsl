// Reads a mesh's distance field: four rows of header, and then the distances. With no file it is all zeros.
// The field is in the file's own units and axes.
import package::axes::{from_file, to_file};

const HEADER_FLOATS = 16u;
// The mesh lies at least this many cells inside the grid, which bounds the distance from outside it.
const PADDING_CELLS = 2.4;

struct Header {
    // The grid: its first sample, the spacing of its samples, and how many it has along each axis.
    corner: vec3f,
    cell: f32,
    counts: vec3u,
    // The mesh's box.
    half_size: vec3f,
    middle: vec3f,
}

fn gather(at: vec4u) -> vec4f {
    return vec4f(read::distances[at.x], read::distances[at.y], read::distances[at.z], read::distances[at.w]);
}

fn header_row(row: u32) -> vec4f {
    return gather(4u * row + vec4u(0u, 1u, 2u, 3u));
}

fn header() -> Header {
    return Header(header_row(0u).xyz, header_row(0u).w, vec3u(header_row(1u).xyz), header_row(2u).xyz, header_row(3u).xyz);
}

// From the file's origin, in metres.
fn mesh_middle() -> vec3f {
    return input::scale() * from_file(header().middle);
}

fn mesh_half_size() -> vec3f {
    return input::scale() * (abs(from_file(header().half_size)) + header().cell);
}

// Trilinear, between the eight samples round a position.
fn mesh_distance(local: vec3f) -> f32 {
    let cell = header().cell;
    if cell == 0.0 {
        return 1e9;
    }
    let counts = header().counts;
    let at = (to_file(local / input::scale()) + header().middle - header().corner) / cell;
    let inside = clamp(at, vec3f(), vec3f(counts) - 1.001);
    let first = vec3u(inside);
    let t = fract(inside);
    let row = counts.x;
    let near = HEADER_FLOATS + (first.z * counts.y + first.y) * row + first.x;
    let far = near + counts.y * row;
    let face = vec4u(near, near + row, far, far + row);
    let along_x = mix(gather(face), gather(face + 1u), t.x);
    let along_y = mix(along_x.xz, along_x.yw, t.y);
    let outside = cell * distance(at, inside);
    let stored = mix(along_y.x, along_y.y, t.z);
    let extended = sqrt(stored * stored + outside * (outside + 2.0 * PADDING_CELLS * cell));
    return input::scale() * select(stored, extended, outside > 0.0);
}
