//! Fewer triangles, by vertex clustering (Rossignac and Borrel 1993). Only meshes of millions need it.

use glam::Vec3;
use rustc_hash::FxHashMap;

use crate::formats::triangles::{Mesh, area_vector, box_of};

/// Each try's cells are this many times as wide as the last's.
const GROWTH: f32 = 1.3;

/// Leaves at most so many triangles. The vertices in each cell of a grid all move to the first of them.
pub(super) fn simplify(mesh: &mut Mesh, most: usize) {
    if mesh.triangles.len() <= most {
        return;
    }
    let (low, _) = box_of(&mesh.triangles);
    let area: f64 = mesh.triangles.iter().map(|&triangle| area_vector(triangle).length()).sum();
    // A cell on the surface is left with two triangles. Where detail is uneven, smaller cells will do.
    let mut cell = ((area / most as f64).sqrt() as f32).max(f32::MIN_POSITIVE);
    loop {
        let mut firsts = FxHashMap::default();
        let mut moved = |corner: Vec3| *firsts.entry(((corner - low) / cell).as_uvec3()).or_insert(corner);
        let triangles = mesh.triangles.iter().map(|triangle| triangle.map(&mut moved));
        let kept = triangles.zip(&mesh.faces).filter(|([a, b, c], _)| a != b && b != c && c != a);
        let (triangles, faces): (Vec<_>, Vec<_>) = kept.unzip();
        if triangles.len() <= most {
            mesh.triangles = triangles;
            mesh.faces = faces;
            return;
        }
        cell *= GROWTH;
    }
}
