//! `spume render`

use std::path::{Path, PathBuf};

use super::arguments::{GraphOrExport, finite, size};
use super::frames::{Frames, ProgressBar, Run};
use super::{Failure, Outcome, cancel_on_signals, say};
use crate::shot::{Format, MAX_SAMPLES, SAMPLES_FOR_BLUR, Shot};

#[derive(clap::Args)]
pub(super) struct Render {
    #[command(flatten)]
    graph: GraphOrExport,
    /// A .png or a .jpg, an .exr that is linear and not tone-mapped, or an .mp4 or a .webm, which need ffmpeg
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    run: Run,
}

/// What `render` and `farm` share.
#[derive(clap::Args)]
pub(super) struct Picture {
    /// The time in seconds [default: the start]
    #[arg(long, value_name = "T", value_parser = finite, allow_hyphen_values = true)]
    pub time: Option<f64>,
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: [u32; 2],
    /// Average this many jittered pictures for each frame, for smooth outlines [default: 1, or 8 with --shutter]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_SAMPLES)))]
    samples: Option<u32>,
    /// Blur motion over this share of each frame's time; a film camera's is 0.5
    #[arg(long, value_name = "SHARE", default_value = "0", value_parser = share)]
    shutter: f64,
    /// Add depth, normals, motion and mattes to an .exr, and the camera to its header
    #[arg(long)]
    layers: bool,
}

fn share(text: &str) -> Result<f64, String> {
    Some(finite(text)?)
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or_else(|| "it must be from 0 to 1".into())
}

impl Picture {
    pub fn shot(&self, path: &Path, frames: &Frames) -> Result<(Shot, Format), Failure> {
        if self.shutter > 0.0 && self.samples == Some(1) {
            return Err(Failure::Usage("--shutter needs more than one of --samples".into()));
        }
        let shot = Shot {
            path: path.to_owned(),
            size: self.size,
            frames: frames.list(self.time.as_slice())?,
            fps: frames.fps,
            samples: self.samples.unwrap_or(if self.shutter > 0.0 { SAMPLES_FOR_BLUR } else { 1 }),
            shutter: self.shutter,
            has_layers: self.layers,
        };
        let format = shot.format().map_err(|diagnostic| Failure::Usage(diagnostic.message))?;
        Ok((shot, format))
    }
}

impl Render {
    pub fn run(self) -> Outcome {
        let (shot, format) = self.picture.shot(&self.output, &self.run.frames)?;
        // Only a video has anything to clear away.
        let is_cancelled = (matches!(format, Format::Video(_)) && !self.run.watch).then(cancel_on_signals);
        self.run.run(&self.graph, |ocean| {
            ocean.is_cancelled = is_cancelled.clone().unwrap_or_default();
            let bar = ProgressBar::new(shot.frames.len());
            let notes = shot.write(ocean, &mut |frames| bar.show(frames))?;
            drop(bar);
            notes.iter().for_each(say);
            Ok(())
        })
    }
}
