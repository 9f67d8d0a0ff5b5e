//! The triangles that a model's buffer holds, for a bake that hands them on.

use glam::Vec3;

use super::super::surface::unpack_normal;
use super::{IS_CUT_OUT, IS_UNPAINTED, Model, Row};

/// In the file's units and axes, from the middle that its body turns about.
pub(crate) struct Unpacked {
    pub points: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// For each triangle: its material's colour, or `None` where it takes its node's paint.
    pub colors: Vec<Option<Vec3>>,
    /// What `model_radius` in `layout.wgsl` gives at a scale of 1.
    pub radius: f32,
}

impl Model {
    pub fn unpack(&self) -> Unpacked {
        let rows: &[Row] = self.words.as_chunks().0;
        let vector = |row: &Row| Vec3::from_slice(&row.map(f32::from_bits));
        let [_, first_triangle, first_vertex, _] = rows[4].map(|row| row as usize);
        let (middle, corner, size) = (vector(&rows[3]), vector(&rows[6]), vector(&rows[7]));
        let (triangles, vertices) =
            (&rows[first_triangle..first_vertex], rows[first_vertex..].iter().step_by(2));
        let color =
            |word: u32| (word & IS_UNPAINTED == 0).then(|| vector(&rows[(word & !IS_CUT_OUT) as usize]));
        Unpacked {
            points: vertices.clone().map(|row| vector(row) - middle).collect(),
            normals: vertices.map(|row| unpack_normal(row[3]).normalize_or(Vec3::Y)).collect(),
            // A vertex is named by its row, and has two.
            triangles: triangles.iter().map(|&[a, b, c, _]| [a / 2, b / 2, c / 2]).collect(),
            colors: triangles.iter().map(|row| color(row[3])).collect(),
            radius: (corner - middle).abs().max((corner + size - middle).abs()).length(),
        }
    }
}
