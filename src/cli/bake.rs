//! `spume bake`

use std::ops::Range;
use std::path::PathBuf;

use glam::Vec2;

use super::arguments::{OneGraph, SnapshotFiles, numbers};
use super::frames::{ProgressBar, range};
use super::{Outcome, cancel_on_signals, report_written};
use crate::bake::{self, Area, GameEngine, Quality};
use crate::formats::bake_json::FILE_NAME;

/// In metres.
const MIN_PATCH: f32 = 0.1;

#[derive(clap::Args)]
pub(super) struct Bake {
    #[command(flatten)]
    graph: OneGraph,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[arg(long, value_enum, default_value = "generic", ignore_case = true)]
    target: GameEngine,
    /// Bake the picture itself, within this budget [default: desktop, for a graph with no bake nodes]
    #[arg(long, value_enum, ignore_case = true)]
    quality: Option<Quality>,
    /// The part of the picture that is baked as a place of its own [default: round the graph's own places]
    #[arg(long, value_name = "X0,Z0,X1,Z1", value_parser = patch, allow_hyphen_values = true)]
    patch: Option<Area>,
    /// Write only this field, as a function for the engine's own shaders (repeatable)
    #[arg(long = "function", value_name = "NODE.OUTPUT", conflicts_with_all = ["quality", "patch", "range"])]
    functions: Vec<String>,
    /// Write only frames A up to but not including B, of EXR and PLY that have a file a frame
    #[arg(long, value_name = "A..B", value_parser = range)]
    range: Option<Range<usize>>,
    /// Replace or remove files that no bake wrote, or that have been changed since
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    snapshots: SnapshotFiles,
}

fn patch(text: &str) -> Result<Area, String> {
    let [x0, z0, x1, z1] = numbers(text)?.map(|number| number as f32);
    let (low, high) = (Vec2::new(x0, z0), Vec2::new(x1, z1));
    let size = Some((high - low).abs()).filter(|size| size.is_finite() && size.min_element() >= MIN_PATCH);
    Ok(Area {
        center: low.midpoint(high),
        size: size.ok_or(format!("each side must be at least {MIN_PATCH} m"))?,
    })
}

impl Bake {
    pub fn run(self) -> Outcome {
        let project = self.graph.project();
        let library = project.library()?;
        let bake = bake::Bake {
            engine: self.target,
            quality: self.quality,
            patch: self.patch,
            functions: self.functions.iter().map(|output| output.as_str().into()).collect(),
            range: self.range,
            is_forced: self.force,
            snapshots: self.snapshots.files,
            is_cancelled: cancel_on_signals(),
            ..bake::Bake::new(project.read(&library)?, library, self.output)
        };
        let bar = ProgressBar::new(1);
        let baked = bake.run(&mut |share| bar.show(share));
        drop(bar);
        report_written(baked?, &bake.folder.join(FILE_NAME), "bake")
    }
}
