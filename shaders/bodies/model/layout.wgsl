// The buffer `model`, which holds all that a Mesh has read from its file, in the file's own units and axes. With no file
// it is all zeros. Its first rows are a header:
//
//   0 to 3   the grid of distances (`distances.wgsl`), whose samples follow the header
//   4        the rows at which the tree (`rays.wgsl`), the triangles and the vertices start
//   5        the rows of the hull's distances and of the poses (`motion.wgsl`), the count of those, and 1 if the
//            distances are another file's
//   6, 7     the corner and the size of the tree's box
//   8        the tree's root
//
// A triangle is a row: its three vertices, and its material. A vertex is two: (position, normal) and (u, v, colour).
// A material is two: its colour, and (a byte each of roughness, metal and cutoff; the rows of its three maps).
import package::axes::{from_file, to_file};

const HEADER_ROWS = 9u;
// Flags over the row of a triangle's material.
const IS_CUT_OUT = 0x80000000u;
const IS_UNPAINTED = 0x40000000u;

fn floats_in(row: u32) -> vec4f {
    return bitcast<vec4f>(read::model[row]);
}

fn word_at(index: u32) -> u32 {
    return read::model[index / 4u][index % 4u];
}

// Where the bow points once the model is upright, as X and Z.
fn bow() -> vec2f {
    let is_along_x = input::bow == input::bow::x || input::bow == input::bow::minus_x;
    let is_forwards = input::bow == input::bow::x || input::bow == input::bow::z;
    return select(-1.0, 1.0, is_forwards) * select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), is_along_x);
}

// Directions, between the file's axes and the body's.
fn from_model(direction: vec3f) -> vec3f {
    let upright = from_file(direction);
    return vec3f(dot(upright.xz, bow()), upright.y, dot(upright.xz, vec2f(-bow().y, bow().x)));
}

fn to_model(direction: vec3f) -> vec3f {
    let level = direction.x * bow() + direction.z * vec2f(-bow().y, bow().x);
    return to_file(vec3f(level.x, direction.y, level.y));
}

// The middle of the box round what the distances are of.
fn model_middle() -> vec3f {
    return floats_in(3u).xyz;
}

// From there to the furthest corner of the box round the triangles, in metres.
fn model_radius() -> f32 {
    let low = floats_in(6u).xyz - model_middle();
    return input::scale() * length(max(abs(low), abs(low + floats_in(7u).xyz)));
}

// From a position in the body's own frame.
fn place_in_model(local: vec3f) -> vec3f {
    return to_model(local / input::scale()) + model_middle();
}

struct Triangle {
    // The rows of its vertices.
    rows: vec3u,
    corners: mat3x3f,
    flags: u32,
}

fn triangle_at(index: u32) -> Triangle {
    let stored = read::model[read::model[4].y + index];
    let rows = read::model[4].z + stored.xyz;
    return Triangle(rows, mat3x3f(floats_in(rows.x).xyz, floats_in(rows.y).xyz, floats_in(rows.z).xyz), stored.w);
}

fn coordinates_of(triangle: Triangle) -> mat3x2f {
    return mat3x2f(floats_in(triangle.rows.x + 1u).xy, floats_in(triangle.rows.y + 1u).xy, floats_in(triangle.rows.z + 1u).xy);
}

// Linear.
fn vertex_color(row: u32) -> vec4f {
    let stored = unpack4x8unorm(read::model[row + 1u].z);
    return vec4f(stored.rgb * stored.rgb, stored.a);
}

fn colors_of(triangle: Triangle) -> mat3x4f {
    return mat3x4f(vertex_color(triangle.rows.x), vertex_color(triangle.rows.y), vertex_color(triangle.rows.z));
}

struct Material {
    color: vec4f,
    roughness: f32,
    metallic: f32,
    // What is less opaque is cut out.
    cutoff: f32,
    // For `sample_map`.
    color_map: u32,
    alpha_map: u32,
    roughness_map: u32,
}

fn material_of(triangle: Triangle) -> Material {
    let row = triangle.flags & (IS_UNPAINTED - 1u);
    let stored = read::model[row + 1u];
    let shares = unpack4x8unorm(stored.x);
    return Material(floats_in(row), shares.x, shares.y, shares.z, stored.y, stored.z, stored.w);
}
