// A mesh's two fields of signed distances, which share a grid: to the mesh as it is, for collisions, and to its hull.
import package::bodies::model::layout::{HEADER_ROWS, floats_in, from_model, model_middle, place_in_model, word_at};

// The mesh lies at least this many cells inside the grid, which bounds the distance from outside it.
const PADDING_CELLS = 2.4;
// With no file, in metres.
const NOWHERE = 1e9;

// In the file's units.
fn cell_size() -> f32 {
    return floats_in(0u).w;
}

// From the file's origin, in metres.
fn mesh_middle() -> vec3f {
    return input::scale() * from_model(model_middle());
}

fn mesh_half_size() -> vec3f {
    return input::scale() * (abs(from_model(floats_in(2u).xyz)) + cell_size());
}

// In the file's units.
fn sample_at(index: u32, is_hull: bool) -> f32 {
    if is_hull {
        let pair = unpack2x16float(word_at(4u * read::model[5].x + index / 2u));
        return cell_size() * select(pair.x, pair.y, index % 2u == 1u);
    }
    return bitcast<f32>(word_at(4u * HEADER_ROWS + index));
}

fn gather(at: vec4u, is_hull: bool) -> vec4f {
    return vec4f(sample_at(at.x, is_hull), sample_at(at.y, is_hull), sample_at(at.z, is_hull), sample_at(at.w, is_hull));
}

// Trilinear, between the eight samples round a position.
fn grid_distance(local: vec3f, is_hull: bool) -> f32 {
    let cell = cell_size();
    if cell == 0.0 {
        return NOWHERE;
    }
    let counts = vec3u(floats_in(1u).xyz);
    let at = (place_in_model(local) - floats_in(0u).xyz) / cell;
    let inside = clamp(at, vec3f(), vec3f(counts) - 1.001);
    let first = vec3u(inside);
    let t = fract(inside);
    let row = counts.x;
    let near = (first.z * counts.y + first.y) * row + first.x;
    let far = near + counts.y * row;
    let face = vec4u(near, near + row, far, far + row);
    let along_x = mix(gather(face, is_hull), gather(face + 1u, is_hull), t.x);
    let along_y = mix(along_x.xz, along_x.yw, t.y);
    let outside = cell * distance(at, inside);
    let stored = mix(along_y.x, along_y.y, t.z);
    let extended = sqrt(stored * stored + outside * (outside + 2.0 * PADDING_CELLS * cell));
    return input::scale() * select(stored, extended, outside > 0.0);
}

// What is thinner than a cell is solid.
fn mesh_distance(local: vec3f) -> f32 {
    return grid_distance(local, false);
}

// An open hull is filled to its rim, and what is thinner than a cell is nothing.
fn mesh_hull_distance(local: vec3f) -> f32 {
    return grid_distance(local, true);
}
