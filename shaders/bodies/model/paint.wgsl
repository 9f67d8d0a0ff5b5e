// The look of a mesh at a point on one of its triangles.
import package::bodies::model::distances::{cell_size, mesh_distance};
import package::bodies::model::layout::{IS_UNPAINTED, colors_of, coordinates_of, from_model, material_of, place_in_model, triangle_at};
import package::bodies::model::maps::sample_map;
import spume::bodies::{Paint, plain_paint};

// Occlusion is looked for this many cells out from the surface. The grid is too coarse to say what is nearer.
const OCCLUSION_CELLS = 2.5;

// The inverse of the octahedral mapping.
fn vertex_normal(row: u32) -> vec3f {
    let square = 2.0 * unpack2x16unorm(read::model[row].w) - 1.0;
    let z = 1.0 - abs(square.x) - abs(square.y);
    return normalize(vec3f(square + min(z, 0.0) * select(vec2f(-1.0), vec2f(1.0), square >= vec2f()), z));
}

// IEC 61966-2-1.
fn from_srgb(stored: vec3f) -> vec3f {
    return select(pow((stored + 0.055) / 1.055, vec3f(2.4)), stored / 12.92, stored <= vec3f(0.04045));
}

// As the type Bodies describes `paint`.
fn mesh_paint(index: u32, local: vec3f, to_eye: vec3f, footprint: f32) -> Paint {
    let triangle = triangle_at(index);
    let at = place_in_model(local);
    let from_corners = mat3x3f(at, at, at) - triangle.corners;
    let across = cross(triangle.corners[1] - triangle.corners[0], triangle.corners[2] - triangle.corners[0]);
    let twice_area = max(length(across), 1e-30);
    let face_normal = across / twice_area;
    let areas = face_normal * mat3x3f(cross(from_corners[1], from_corners[2]), cross(from_corners[2], from_corners[0]), cross(from_corners[0], from_corners[1]));
    let weights = max(areas, vec3f(1e-30)) / dot(max(areas, vec3f(1e-30)), vec3f(1.0));

    // Either side may be seen, and a file's winding need not agree with its normals.
    let seen_normal = face_normal * select(-1.0, 1.0, dot(from_model(face_normal), to_eye) >= 0.0);
    let normals = mat3x3f(vertex_normal(triangle.rows.x), vertex_normal(triangle.rows.y), vertex_normal(triangle.rows.z));
    let side = select(-1.0, 1.0, dot(normals * weights, seen_normal) >= 0.0);
    // The smooth surface stands over the flat one by about this much (Hanika 2021).
    let depths = -side * vec3f(dot(from_corners[0], normals[0]), dot(from_corners[1], normals[1]), dot(from_corners[2], normals[2]));

    var paint = plain_paint(from_model(normalize(side * (normals * weights) + 1e-4 * seen_normal)), input::color().rgb);
    paint.face_normal = from_model(seen_normal);
    paint.bulge = input::scale() * dot(max(depths, vec3f()), weights);
    // Another file's distances know nothing of this one's corners.
    if read::model[5].w == 0u {
        let step = OCCLUSION_CELLS * cell_size() * input::scale();
        paint.openness = saturate(mesh_distance(local + step * paint.normal) / step);
    }
    if input::file_colors() && (triangle.flags & IS_UNPAINTED) == 0u {
        let material = material_of(triangle);
        let coordinates = coordinates_of(triangle);
        let uv_area = abs(determinant(mat2x2f(coordinates[1] - coordinates[0], coordinates[2] - coordinates[0])));
        let slant = max(abs(dot(paint.face_normal, to_eye)), 0.1);
        let width = footprint / input::scale() * sqrt(uv_area / (twice_area * slant));
        let mapped = from_srgb(sample_map(material.color_map, coordinates * weights, width).rgb);
        paint.albedo = material.color.rgb * (colors_of(triangle) * weights).rgb * mapped;
        let finish = sample_map(material.roughness_map, coordinates * weights, width);
        paint.roughness = material.roughness * finish.g;
        paint.metallic = material.metallic * finish.b;
    }
    return paint;
}
