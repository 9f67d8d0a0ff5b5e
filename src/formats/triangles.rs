//! What the readers of meshes share: a list of triangles within our limits, made from polygons and strips.

use glam::{DVec3, Vec3};

use super::Reading;

pub(super) const MAX_TRIANGLES: usize = 5_000_000;
/// In the file's units. The square of a distance must stay well within an `f32`.
const MAX_COORDINATE: f32 = 1e9;
/// The share of a polygon's area that a triangle of its fan may have backwards. Rounding gives that much to
/// corners that lie on a straight edge.
const FAN_TOLERANCE: f64 = 1e-5;

/// Its corners go anticlockwise, seen from outside.
pub(crate) type Triangle = [Vec3; 3];

pub(super) fn check_triangle_count(count: usize) -> Reading<()> {
    if count > MAX_TRIANGLES {
        return Err("it is over the limit of 5 million triangles".into());
    }
    Ok(())
}

/// Leaves out triangles with no area.
#[derive(Default)]
pub(super) struct Triangles {
    kept: Vec<Triangle>,
    /// With those that were left out, which take time too.
    offered: usize,
}

impl Triangles {
    pub fn add(&mut self, triangle: Triangle) -> Reading<()> {
        self.offered += 1;
        check_triangle_count(self.offered)?;
        check_corners(&triangle)?;
        if area_vector(triangle).length_squared() > 0.0 {
            self.kept.push(triangle);
        }
        Ok(())
    }

    pub fn add_all(&mut self, mut triangles: impl Iterator<Item = Triangle>) -> Reading<()> {
        triangles.try_for_each(|triangle| self.add(triangle))
    }

    /// A fan from the first corner where that stays inside the polygon, and else ear clipping.
    pub fn add_polygon(&mut self, corners: &[Vec3]) -> Reading<()> {
        if corners.len() <= 3 {
            return self.add_all(fan(corners));
        }
        check_triangle_count(self.offered + corners.len() - 2)?;
        check_corners(corners)?;
        // This sum is Newell's normal, which is right for concave polygons and for those that are not quite flat.
        let normal: DVec3 = fan(corners).map(area_vector).sum();
        let least_facing = -FAN_TOLERANCE * normal.length_squared();
        if fan(corners).all(|triangle| area_vector(triangle).dot(normal) >= least_facing) {
            return self.add_all(fan(corners));
        }

        // Dropping an axis is exact, so corners that are level with each other stay so.
        let dropped = normal.abs().max_position();
        let flat = corners.iter().map(|corner| [1, 2].map(|step| f64::from(corner[(dropped + step) % 3])));
        let mut indices: Vec<usize> = Vec::new();
        earcut::Earcut::new().earcut(flat, &[], &mut indices);
        for ear in indices.as_chunks::<3>().0 {
            let [a, b, c] = ear.map(|index| corners[index]);
            // The crate's triangles all turn one way, whichever way the polygon did.
            let is_turned_over = area_vector([a, b, c])[dropped] * normal[dropped] < 0.0;
            self.add(if is_turned_over { [a, c, b] } else { [a, b, c] })?;
        }
        Ok(())
    }

    pub fn into_vec(self) -> Vec<Triangle> {
        self.kept
    }
}

/// Every second triangle of a strip is turned over, so that all face one way.
pub(super) fn strip<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 3]> {
    let triangles = corners.array_windows().enumerate();
    triangles.map(|(index, &[a, b, c])| if index % 2 == 0 { [a, b, c] } else { [b, a, c] })
}

pub(super) fn fan<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 3]> {
    (2..corners.len()).map(|index| [corners[0], corners[index - 1], corners[index]])
}

/// Along the triangle's normal, and as long as its area.
pub(super) fn area_vector([a, b, c]: Triangle) -> DVec3 {
    (b - a).as_dvec3().cross((c - a).as_dvec3()) / 2.0
}

fn check_corners(corners: &[Vec3]) -> Reading<()> {
    for corner in corners {
        if !corner.is_finite() {
            return Err("it has a vertex that is not finite".into());
        }
        if corner.abs().max_element() > MAX_COORDINATE {
            return Err("it has a vertex over the limit of a billion units from the origin".into());
        }
    }
    Ok(())
}
