//! A still that is the mean of several jittered pictures of one moment, for smooth outlines and no shimmer.

use rayon::prelude::*;
use spume_runtime::tool::jitter_offsets;

use crate::compile::Request;
use crate::diagnostic::Diagnostic;
use crate::engine::Engine;

/// IEC 61966-2-1.
fn from_srgb(level: u8) -> f32 {
    let encoded = f32::from(level) / 255.0;
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

fn to_srgb(linear: f32) -> u8 {
    let encoded = if linear <= 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
    (255.0 * encoded).round() as u8
}

/// The bytes of `Request::Display` or `Request::Linear`. The first is averaged after its tone mapping, or one glint
/// would whiten a whole pixel.
pub(super) fn mean_picture(
    engine: &mut Engine,
    request: &Request,
    seconds: f64,
    samples: u32,
) -> Result<Vec<u8>, Diagnostic> {
    let is_linear = *request == Request::Linear;
    let levels: [f32; 256] = std::array::from_fn(|level| from_srgb(level as u8));
    // New state is set up first, so that none of it is made through a jittered camera.
    if engine.output(request)?.has_state {
        engine.advance(engine.tick())?;
    }
    let mut mean = Vec::new();
    for (offset, count) in jitter_offsets(samples).into_iter().zip(1u16..) {
        engine.player().set_jitter(offset);
        let bytes = engine.read(request, seconds);
        engine.player().set_jitter([0.0; 2]);
        let light: Vec<f32> = if is_linear {
            bytemuck::pod_collect_to_vec(&bytes?)
        } else {
            bytes?.par_iter().map(|&level| levels[usize::from(level)]).collect()
        };
        mean.resize(light.len(), 0.0);
        mean.par_iter_mut().zip(light).for_each(|(mean, value)| *mean += (value - *mean) / f32::from(count));
    }
    Ok(if is_linear {
        bytemuck::pod_collect_to_vec(&mean)
    } else {
        mean.into_par_iter().map(to_srgb).collect()
    })
}
