//! The channels of an EXR that a compositor needs beside the light, and the camera in its header.

use exr::prelude::LayerAttributes;
use glam::{Mat4, Vec2, Vec3, Vec4};

use super::Shot;
use crate::compile::{Layer, Request};
use crate::diagnostic::Result;
use crate::engine::CameraPose;
use crate::formats::images::split_channels;
use crate::ocean::{Ocean, Progress};

pub(super) const FLOATS_A_PIXEL: usize = 12;

/// The range of the sky, in metres. It must agree with `NO_SCENE` in `spume/host.wgsl`.
const SKY_RANGE: f32 = 1e9;
/// In metres. What comes nearer than this by the next frame has no motion vector.
const NEAR: f32 = 0.05;

pub(super) struct Layers {
    /// Each has four floats a pixel, as `Layer` says.
    geometry: Vec<f32>,
    velocities: Vec<f32>,
    coverages: Vec<f32>,
    camera: CameraPose,
    next_camera: CameraPose,
}

impl Shot {
    /// Also gives the bytes of the linear picture.
    pub(super) fn render_layers(
        &self,
        ocean: &mut Ocean,
        seconds: f64,
        progress: Progress,
    ) -> Result<(Vec<u8>, Layers)> {
        let [geometry, velocity, coverages] =
            [Layer::Geometry, Layer::Velocity, Layer::Coverages].map(Request::Layer);
        let requests =
            [Request::Linear, geometry.clone(), velocity.clone(), coverages.clone(), Request::Stage];
        let question = ocean.seen(requests.into(), self.size);

        // A mean of two depths or two normals is that of nothing, so these come from each pixel's middle.
        let engine = ocean.run_to(&question, seconds, progress)?;
        let geometry = bytemuck::pod_collect_to_vec(&engine.read(&geometry, seconds)?);
        let velocities = bytemuck::pod_collect_to_vec(&engine.read(&velocity, seconds)?);
        let camera = engine.stage(seconds)?.camera;
        let [light, coverages] =
            self.expose(ocean, &question, [&Request::Linear, &coverages], seconds, progress)?;
        let next = seconds + 1.0 / self.fps;
        let next_camera = ocean.run_to(&question, next, progress)?.stage(next)?.camera;
        let coverages = bytemuck::pod_collect_to_vec(&coverages);
        Ok((light, Layers { geometry, velocities, coverages, camera, next_camera }))
    }
}

impl Layers {
    /// Where what each pixel shows will be in the next frame, less where it is, in pixels to the right and down.
    fn motion(&self, shot: &Shot) -> Vec<f32> {
        let (now, next) = (&self.camera, &self.next_camera);
        let (width, half_size) = (shot.size[0] as usize, Vec2::from(shot.size.map(|side| side as f32 / 2.0)));
        let moved = |(index, (geometry, velocity)): (usize, (&[f32], &[f32]))| {
            let pixel = Vec2::new((index % width) as f32, (index / width) as f32) + 0.5 - half_size;
            let aside = pixel / half_size.y * now.reach;
            // The sky is so far off that only turning moves it.
            let mut offset = (now.forward + aside.x * now.right - aside.y * now.up).normalize();
            if geometry[3] < SKY_RANGE {
                offset = offset * geometry[3]
                    + (now.eye - next.eye)
                    + Vec3::from_slice(velocity) / shot.fps as f32;
            }
            let ahead = offset.dot(next.forward);
            let seen =
                Vec2::new(offset.dot(next.right), -offset.dot(next.up)) / (ahead * next.reach) * half_size.y;
            if ahead > NEAR { (seen - pixel).to_array() } else { [0.0; 2] }
        };
        self.geometry.chunks(4).zip(self.velocities.chunks(4)).enumerate().flat_map(moved).collect()
    }

    pub fn channels(self, shot: &Shot) -> Vec<(&'static str, Vec<f32>)> {
        let names = ["N.X", "N.Y", "N.Z", "Z", "motion.X", "motion.Y", "foam", "spray", "water", "bodies"];
        let groups = [(&self.geometry, 4), (&self.motion(shot), 2), (&self.coverages, 4)];
        names
            .into_iter()
            .zip(groups.into_iter().flat_map(|(values, count)| split_channels(values, count)))
            .collect()
    }

    /// OpenEXR's camera space is left-handed, with +Z ahead and +Y up. Its NDC run from 0 to 1 from the top left
    /// (`ImfStandardAttributes.h`). Its matrices act on rows, so their rows are glam's columns.
    pub fn header(&self, shot: &Shot) -> LayerAttributes {
        let CameraPose { eye, right, up, forward, reach, .. } = self.camera;
        let [x, y, z] = [right, up, forward].map(|axis| axis.extend(-axis.dot(eye)));
        let across = reach * shot.size[0] as f32 / shot.size[1] as f32;
        let to_ndc = [0.5 * (z + x / across), 0.5 * (z - y / reach), z - NEAR * Vec4::W, z];
        let matrix = |[x, y, z, w]: [Vec4; 4]| Some(Mat4::from_cols(x, y, z, w).transpose().to_cols_array());
        let degrees = |tangent: f32| Some(2.0 * tangent.atan().to_degrees());
        LayerAttributes {
            world_to_camera: matrix([x, y, z, Vec4::W]),
            world_to_normalized_device: matrix(to_ndc),
            horizontal_field_of_view: degrees(across),
            vertical_field_of_view: degrees(reach),
            ..LayerAttributes::default()
        }
    }
}
