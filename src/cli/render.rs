//! `spume render`

use std::path::PathBuf;

use super::arguments::{GraphOrExport, finite, size};
use super::frames::{Frames, ProgressBar, require_numbered};
use super::{Failure, Outcome};
use crate::formats::images::is_linear;

const MAX_SAMPLES: i64 = 4096;

#[derive(clap::Args)]
pub(super) struct Render {
    #[command(flatten)]
    graph: GraphOrExport,
    /// A .png, or an .exr that is linear and not tone-mapped
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The time in seconds [default: the start]
    #[arg(long, value_name = "T", value_parser = finite, allow_hyphen_values = true)]
    time: Option<f64>,
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: [u32; 2],
    /// Average this many jittered pictures for each frame, for smooth outlines
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=MAX_SAMPLES))]
    samples: u32,
    #[command(flatten)]
    frames: Frames,
}

impl Render {
    pub fn run(self) -> Outcome {
        is_linear(&self.output).map_err(|diagnostic| Failure::Usage(diagnostic.message))?;
        let frames = self.frames.list(self.time.as_slice())?;
        require_numbered(&self.output, &frames)?;
        self.frames.run(&self.graph, |ocean| {
            ocean.samples = self.samples;
            let bar = ProgressBar::new(frames.len());
            for (index, frame) in frames.iter().enumerate() {
                let path = frame.path(&self.output);
                bar.run(index, |progress| ocean.write_picture(&path, frame.seconds, self.size, progress))?;
            }
            Ok(())
        })
    }
}
