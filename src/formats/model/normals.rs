//! Normals for the corners that a file gives none: smooth over gentle bends, and sharp at creases.

use glam::Vec3;

use crate::formats::surface::{Attributes, pack_normal};
use crate::formats::triangles::{Face, Mesh, area_vector};

/// The cosine of 30°. Faces that meet at a greater angle have a crease between them.
const CREASE_COSINE: f32 = 0.866;
/// A vertex with more faces than this is left sharp, since the work grows with their square.
const MAX_FACES_A_VERTEX: usize = 128;

pub(super) fn with_normals(mesh: &Mesh) -> Vec<Face> {
    let mut faces = mesh.faces.clone();
    let place = |corner: usize| (mesh.triangles[corner / 3][corner % 3] + 0.0).to_array().map(f32::to_bits);
    let is_bare = |&corner: &usize| faces[corner / 3].corners[corner % 3].normal == Attributes::NO_NORMAL;
    let mut bare: Vec<_> =
        (0..3 * faces.len()).filter(is_bare).map(|corner| (place(corner), corner as u32)).collect();
    bare.sort_unstable();

    let mut around: Vec<(Vec3, f32)> = Vec::new();
    for vertex in bare.chunk_by(|a, b| a.0 == b.0) {
        around.clear();
        around.extend(vertex.iter().map(|&(_, corner)| normal_and_angle(mesh, corner as usize)));
        for (&(_, corner), &(own, _)) in vertex.iter().zip(&around) {
            let mut normal = own;
            if around.len() <= MAX_FACES_A_VERTEX {
                let alike = around.iter().filter(|(other, _)| other.dot(own) > CREASE_COSINE);
                normal = alike.map(|&(other, angle)| angle * other).sum::<Vec3>().normalize_or(own);
            }
            faces[corner as usize / 3].corners[corner as usize % 3].normal = pack_normal(normal);
        }
    }
    faces
}

/// Weighting by the angle at the corner makes the mean the same however faces are cut up (Thürmer and Wüthrich 1998).
fn normal_and_angle(mesh: &Mesh, corner: usize) -> (Vec3, f32) {
    let triangle = mesh.triangles[corner / 3];
    let [next, last] =
        [1, 2].map(|step| (triangle[(corner + step) % 3] - triangle[corner % 3]).normalize_or_zero());
    (area_vector(triangle).normalize_or_zero().as_vec3(), next.dot(last).clamp(-1.0, 1.0).acos())
}
