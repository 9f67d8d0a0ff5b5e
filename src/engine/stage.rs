//! Where the camera and the bodies are at some moment, as `probes/stage.wgsl` writes it.

use std::sync::Arc;

use glam::{Affine3A, Mat3, Vec3, Vec4};

use super::Engine;
use crate::compile::Request;
use crate::diagnostic::Diagnostic;

const CAMERA_ROWS: usize = 5;
const ROWS_A_BODY: usize = 6;

#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub camera: CameraPose,
    pub bodies: Vec<BodyPose>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CameraPose {
    pub eye: Vec3,
    pub target: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    pub forward: Vec3,
    /// The tangent of half the vertical field of view.
    pub reach: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct BodyPose {
    /// By its flattened name. `None` where a node in the chain adds bodies without saying so.
    pub node: Option<Arc<str>>,
    /// From its own frame, which has its middle at the origin.
    pub to_world: Affine3A,
    pub shape: BodyShape,
    pub half_size: Vec3,
    /// Nothing that is drawn of it lies further from its middle.
    pub drawn_radius: f32,
    pub color: Vec3,
    pub is_visible: bool,
}

/// As in `spume/bodies.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BodyShape {
    Plane,
    Sphere,
    Box,
    Field,
}

impl Engine {
    /// Its plan must have `Request::Stage`.
    pub fn stage(&mut self, seconds: f64) -> Result<Stage, Diagnostic> {
        let floats: Vec<f32> = bytemuck::pod_collect_to_vec(&self.read(&Request::Stage, seconds)?);
        let rows: Vec<_> = floats.chunks(4).map(Vec4::from_slice).collect();
        let [eye, target, right, up, forward] = std::array::from_fn(|row| rows[row].truncate());
        let (count, names) = (rows[0].w as usize, &self.plan().bodies);
        let body = |(index, rows): (usize, &[Vec4])| {
            let [position, x, y, z, half_size, color] = std::array::from_fn(|row| rows[row].truncate());
            BodyPose {
                node: (names.len() == count).then(|| names[index].clone()),
                to_world: Affine3A::from_mat3_translation(Mat3::from_cols(x, y, z), position),
                shape: match rows[0].w as u32 {
                    0 => BodyShape::Plane,
                    1 => BodyShape::Sphere,
                    2 => BodyShape::Box,
                    _ => BodyShape::Field,
                },
                half_size,
                drawn_radius: rows[4].w,
                color,
                is_visible: rows[5].w > 0.0,
            }
        };
        Ok(Stage {
            camera: CameraPose { eye, target, right, up, forward, reach: rows[1].w },
            bodies: rows[CAMERA_ROWS..].chunks(ROWS_A_BODY).take(count).enumerate().map(body).collect(),
        })
    }
}
