// Reads a mesh's distance field: four rows of header, and then the distances. With no file it is all zeros.
import package::axes::{from_file, to_file};

fn header(row: u32) -> vec4f {
    return vec4f(read::distances[4u * row], read::distances[4u * row + 1u], read::distances[4u * row + 2u], read::distances[4u * row + 3u]);
}

// From the file's origin, in metres.
fn mesh_middle() -> vec3f {
    return input::scale() * from_file(header(3u).xyz);
}

fn mesh_half_size() -> vec3f {
    return input::scale() * (abs(from_file(header(2u).xyz)) + header(0u).w);
}

fn mesh_distance(local: vec3f) -> f32 {
    let cell = header(0u).w;
    if cell == 0.0 {
        return 1e9;
    }
    let counts = vec3u(header(1u).xyz);
    let at = (to_file(local / input::scale()) + header(3u).xyz - header(0u).xyz) / cell;
    let inside = clamp(at, vec3f(), vec3f(counts) - 1.001);
    let first = vec3u(inside);
    let t = fract(inside);
    let row = counts.x;
    let near = 16u + (first.z * counts.y + first.y) * row + first.x;
    let far = near + counts.y * row;
    let low = vec4f(read::distances[near], read::distances[near + row], read::distances[far], read::distances[far + row]);
    let high = vec4f(read::distances[near + 1u], read::distances[near + row + 1u], read::distances[far + 1u], read::distances[far + row + 1u]);
    let along_x = mix(low, high, t.x);
    let along_y = mix(along_x.xz, along_x.yw, t.y);
    let outside = cell * distance(at, inside);
    let stored = mix(along_y.x, along_y.y, t.z);
    // The mesh lies at least 2.4 cells inside the grid, which bounds the distance from outside it.
    return input::scale() * select(stored, sqrt(stored * stored + outside * (outside + 4.8 * cell)), outside > 0.0);
}
