//! `spume render`

use std::path::PathBuf;

use super::arguments::{OneGraph, finite, size};
use super::frames::{Frames, ProgressBar, require_numbered};
use super::{Failure, Outcome};
use crate::files::{extension_of, write_atomically};
use crate::formats::images::{split_channels, write_exr, write_png_rgba8};

#[derive(clap::Args)]
pub(super) struct Render {
    #[command(flatten)]
    graph: OneGraph,
    /// A .png, or an .exr that is linear and not tone-mapped
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The time in seconds [default: the start]
    #[arg(long, value_name = "T", value_parser = finite, allow_hyphen_values = true)]
    time: Option<f64>,
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: [u32; 2],
    #[command(flatten)]
    frames: Frames,
}

impl Render {
    pub fn run(self) -> Outcome {
        let linear = match extension_of(&self.output).as_str() {
            "png" => false,
            "exr" => true,
            _ => return Err(Failure::Usage(format!("{} must end in .png or .exr", self.output.display()))),
        };
        let frames = self.frames.list(self.time.as_slice())?;
        require_numbered(&self.output, &frames)?;
        self.frames.run(&self.graph.project(), |ocean| {
            let bar = ProgressBar::new(frames.len());
            for (index, frame) in frames.iter().enumerate() {
                let pixels =
                    bar.run(index, |progress| ocean.picture(frame.seconds, self.size, linear, progress))?;
                write_atomically(&frame.path(&self.output), |sink| {
                    if !linear {
                        return write_png_rgba8(sink, self.size, &pixels);
                    }
                    let channels = split_channels(&bytemuck::pod_collect_to_vec(&pixels), 4);
                    write_exr(sink, self.size, ["R", "G", "B", "A"].into_iter().zip(channels).collect())
                })?;
            }
            Ok(())
        })
    }
}
