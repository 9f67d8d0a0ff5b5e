//! A frame that is the mean of several pictures: jittered for smooth outlines, and spread over the shutter for motion blur.

use rayon::prelude::*;
use spume_runtime::tool::jitter_offsets;

use super::Shot;
use crate::compile::Request;
use crate::diagnostic::Result;
use crate::library::linear_from_srgb;
use crate::ocean::{Ocean, Progress, Question};

/// IEC 61966-2-1.
fn to_srgb(linear: f32) -> u8 {
    let encoded = if linear <= 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
    (255.0 * encoded).round() as u8
}

/// `Request::Display` is averaged after its tone mapping, or one glint would whiten a whole pixel. The rest are floats.
fn as_light(request: &Request, bytes: &[u8]) -> Vec<f32> {
    if *request != Request::Display {
        return bytemuck::pod_collect_to_vec(bytes);
    }
    let levels: [f32; 256] = std::array::from_fn(|level| linear_from_srgb(level as f32 / 255.0));
    bytes.par_iter().map(|&level| levels[usize::from(level)]).collect()
}

fn as_bytes(request: &Request, light: &[f32]) -> Vec<u8> {
    match request {
        Request::Display => light.par_iter().map(|&linear| to_srgb(linear)).collect(),
        _ => bytemuck::pod_collect_to_vec(light),
    }
}

impl Shot {
    /// The bytes of some of a question's pictures, for the frame at a time.
    pub(super) fn expose<const N: usize>(
        &self,
        ocean: &mut Ocean,
        question: &Question,
        requests: [&Request; N],
        seconds: f64,
        progress: Progress,
    ) -> Result<[Vec<u8>; N]> {
        if self.samples == 1 {
            let engine = ocean.run_to(question, seconds, progress)?;
            let mut pictures = requests.map(|_| Vec::new());
            for (picture, request) in pictures.iter_mut().zip(requests) {
                *picture = engine.read(request, seconds)?;
            }
            return Ok(pictures);
        }
        let mut means = requests.map(|_| Vec::new());
        for (offset, count) in jitter_offsets(self.samples).into_iter().zip(1u16..) {
            let moment =
                seconds + self.shutter / self.fps * (f64::from(count) - 0.5) / f64::from(self.samples);
            // The state is run first, so that none of it is made through a jittered camera.
            let engine = ocean.run_to(question, moment, progress)?;
            engine.player().set_jitter(offset);
            let pictures = requests.map(|request| engine.read(request, moment));
            engine.player().set_jitter([0.0; 2]);
            for ((mean, request), bytes) in means.iter_mut().zip(requests).zip(pictures) {
                let light = as_light(request, &bytes?);
                mean.resize(light.len(), 0.0);
                mean.par_iter_mut()
                    .zip(light)
                    .for_each(|(mean, value)| *mean += (value - *mean) / f32::from(count));
            }
        }
        Ok(std::array::from_fn(|index| as_bytes(requests[index], &means[index])))
    }
}
