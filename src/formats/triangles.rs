//! What the readers of meshes share: a list of triangles within our limits, made from polygons and strips.

use glam::{DVec3, Mat4, Vec3};

use super::Reading;
use super::surface::{Attributes, Materials, pack_normal, unpack_normal};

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

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub position: Vec3,
    pub attributes: Attributes,
}

impl From<Vec3> for Corner {
    fn from(position: Vec3) -> Self {
        Self { position, attributes: Attributes::PLAIN }
    }
}

/// The look of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Face {
    pub corners: [Attributes; 3],
    /// A place among the mesh's materials. With none, and no colour at its corners, it takes the node's paint.
    pub material: Option<u32>,
}

/// Leaves out triangles with no area.
#[derive(Debug, Default)]
pub(crate) struct Mesh {
    pub triangles: Vec<Triangle>,
    /// One for each triangle.
    pub faces: Vec<Face>,
    pub materials: Materials,
    /// What an animation does to the triangles as a whole, at each tick from time 0.
    pub motion: Vec<Mat4>,
    /// What took them from their place in the file to where that motion starts from.
    pub recentring: Mat4,
    /// With those that were left out, which take time too.
    offered: usize,
}

impl Mesh {
    pub(super) fn add(&mut self, corners: [Corner; 3], material: Option<u32>) -> Reading<()> {
        self.offered += 1;
        check_triangle_count(self.offered)?;
        check_corners(&corners)?;
        let triangle = positions(corners);
        if area_vector(triangle).length_squared() > 0.0 {
            self.triangles.push(triangle);
            self.faces.push(Face { corners: corners.map(|corner| corner.attributes), material });
        }
        Ok(())
    }

    /// A fan from the first corner where that stays inside the polygon, and else ear clipping.
    pub(super) fn add_polygon(&mut self, corners: &[Corner], material: Option<u32>) -> Reading<()> {
        if corners.len() <= 3 {
            return fan(corners).try_for_each(|triangle| self.add(triangle, material));
        }
        check_triangle_count(self.offered + corners.len() - 2)?;
        check_corners(corners)?;
        let area_of = |triangle| area_vector(positions(triangle));
        // This sum is Newell's normal, which is right for concave polygons and for those that are not quite flat.
        let normal: DVec3 = fan(corners).map(area_of).sum();
        let least_facing = -FAN_TOLERANCE * normal.length_squared();
        if fan(corners).all(|triangle| area_of(triangle).dot(normal) >= least_facing) {
            return fan(corners).try_for_each(|triangle| self.add(triangle, material));
        }

        // Dropping an axis is exact, so corners that are level with each other stay so.
        let dropped = normal.abs().max_position();
        let flat =
            corners.iter().map(|corner| [1, 2].map(|step| f64::from(corner.position[(dropped + step) % 3])));
        let mut indices: Vec<usize> = Vec::new();
        earcut::Earcut::new().earcut(flat, &[], &mut indices);
        for ear in indices.as_chunks::<3>().0 {
            let [a, b, c] = ear.map(|index| corners[index]);
            // The crate's triangles all turn one way, whichever way the polygon did.
            let is_turned_over = area_of([a, b, c])[dropped] * normal[dropped] < 0.0;
            self.add(if is_turned_over { [a, c, b] } else { [a, b, c] }, material)?;
        }
        Ok(())
    }

    /// `at_rest` placed the triangles as they are, and each of `poses` is to take its place. The place and the heading that
    /// it gave them become part of the motion, so that a hull's bow stays along its own X.
    pub(super) fn set_motion(&mut self, at_rest: Mat4, poses: &[Mat4]) -> Reading<()> {
        if poses.is_empty() {
            return Ok(());
        }
        let heading = Mat4::from_rotation_y((-at_rest.x_axis.z).atan2(at_rest.x_axis.x));
        let placement = Mat4::from_translation(at_rest.w_axis.truncate().with_y(0.0)) * heading;
        self.motion = poses.iter().map(|&pose| pose * at_rest.inverse() * placement).collect();
        if !self.motion.iter().all(Mat4::is_finite) {
            return Err("its animated node has no size".into());
        }
        self.recentre(placement.inverse());
        Ok(())
    }

    /// The transform is rigid.
    pub(super) fn recentre(&mut self, recentring: Mat4) {
        self.recentring = recentring;
        for corner in self.triangles.as_flattened_mut() {
            *corner = recentring.transform_point3(*corner);
        }
        for corner in self.faces.iter_mut().flat_map(|face| &mut face.corners) {
            corner.normal = pack_normal(recentring.transform_vector3(unpack_normal(corner.normal)));
        }
    }
}

fn positions(corners: [Corner; 3]) -> Triangle {
    corners.map(|corner| corner.position)
}

/// The least and the greatest corner of the box round some triangles.
pub(crate) fn box_of(triangles: &[Triangle]) -> (Vec3, Vec3) {
    let corners = triangles.as_flattened().iter();
    corners.fold((Vec3::MAX, Vec3::MIN), |(low, high), &corner| (low.min(corner), high.max(corner)))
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
pub(crate) fn area_vector([a, b, c]: Triangle) -> DVec3 {
    (b - a).as_dvec3().cross((c - a).as_dvec3()) / 2.0
}

fn check_corners(corners: &[Corner]) -> Reading<()> {
    for corner in corners.iter().map(|corner| corner.position) {
        if !corner.is_finite() {
            return Err("it has a vertex that is not finite".into());
        }
        if corner.abs().max_element() > MAX_COORDINATE {
            return Err("it has a vertex over the limit of a billion units from the origin".into());
        }
    }
    Ok(())
}
