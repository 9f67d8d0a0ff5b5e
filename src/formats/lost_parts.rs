//! Finds out whether the bulk of a mesh is too small for its grid of distances.
//!
//! The grid spans the whole file. So a stray triangle far away, a second ship or a plane for the sea can make a cell
//! larger than the hull, which then has no effect on the water.

use std::collections::BTreeMap;

use glam::Vec3;
use petgraph::unionfind::UnionFind;

use super::triangles::{Triangle, area_vector};
use crate::diagnostic::Diagnostic;
use crate::text::rounded;

/// A part that spans fewer cells than this has no shape left.
const MIN_PART_CELLS: f32 = 3.0;
/// Small fittings may have this many times the triangles of a plain hull, and still not be the bulk of the mesh.
const MAX_FITTING_RATIO: usize = 20;

/// Some of a mesh's triangles, in sum.
#[derive(Clone, Copy)]
struct Part {
    low: Vec3,
    high: Vec3,
    area: f64,
    triangles: usize,
}

impl Part {
    const EMPTY: Self = Self { low: Vec3::MAX, high: Vec3::MIN, area: 0.0, triangles: 0 };

    fn of(&[a, b, c]: &Triangle) -> Self {
        Self {
            low: a.min(b).min(c),
            high: a.max(b).max(c),
            area: area_vector([a, b, c]).length(),
            triangles: 1,
        }
    }

    fn join(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            area: self.area + other.area,
            triangles: self.triangles + other.triangles,
        }
    }

    fn size(&self) -> Vec3 {
        self.high - self.low
    }
}

/// A warning, if the bulk of the mesh is lost in a grid with `resolution` cells along its longest side.
pub(crate) fn lost_bulk_warning(mesh: &[Triangle], resolution: u32) -> Option<Diagnostic> {
    let whole = mesh.iter().map(Part::of).fold(Part::EMPTY, Part::join);
    let cell = whole.size().max_element() / resolution as f32;
    let is_small = |part: &Part| part.size().max_element() < MIN_PART_CELLS * cell;

    // Small triangles with corners in the same cell are one part, whether or not they share a vertex.
    let counts = (whole.size() / cell).as_uvec3() + 1;
    let cell_of = |corner: Vec3| {
        let at = ((corner - whole.low) / cell).as_uvec3().min(counts - 1);
        (at.z * counts.y + at.y) * counts.x + at.x
    };
    let mut cells = UnionFind::<u32>::new(counts.element_product() as usize);
    let mut small_triangles = Vec::new();
    let mut kept = Part::EMPTY;
    for triangle in mesh {
        if is_small(&Part::of(triangle)) {
            cells.union(cell_of(triangle[0]), cell_of(triangle[1]));
            cells.union(cell_of(triangle[0]), cell_of(triangle[2]));
            small_triangles.push(triangle);
        } else {
            kept = kept.join(Part::of(triangle));
        }
    }
    let mut parts = BTreeMap::new();
    for triangle in small_triangles {
        let part = parts.entry(cells.find_mut(cell_of(triangle[0]))).or_insert(Part::EMPTY);
        *part = part.join(Part::of(triangle));
    }

    let mut lost = Part::EMPTY;
    let mut longest_lost = 0f32;
    for part in parts.into_values() {
        if is_small(&part) {
            lost = lost.join(part);
            longest_lost = longest_lost.max(part.size().max_element());
        } else {
            kept = kept.join(part);
        }
    }
    // A plane or a box for the sea has more area than the ship, but few triangles.
    let is_sheet = kept.size().min_element() < cell;
    let max_ratio = if is_sheet { 1 } else { MAX_FITTING_RATIO };
    let is_bulk_lost = lost.area > kept.area || lost.triangles > max_ratio * kept.triangles;
    if !is_bulk_lost {
        return None;
    }
    let message = format!(
        "the bulk of the mesh is lost in its grid: the file spans {} units, so a cell is {}, and most of it is in parts \
         no more than {} across",
        rounded(whole.size().max_element()),
        rounded(cell),
        rounded(longest_lost),
    );
    Some(Diagnostic::warning(message).help(
        "delete what lies far from the model, give each part a node of its own, or raise the resolution",
    ))
}
