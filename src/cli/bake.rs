//! `spume bake`

use std::ops::Range;
use std::path::PathBuf;

use super::arguments::{OneGraph, SnapshotFiles};
use super::frames::{ProgressBar, range};
use super::{Outcome, cancel_on_signals, report_written};
use crate::bake::{self, GameEngine};
use crate::formats::bake_json::FILE_NAME;

#[derive(clap::Args)]
pub(super) struct Bake {
    #[command(flatten)]
    graph: OneGraph,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[arg(long, value_enum, default_value = "generic", ignore_case = true)]
    target: GameEngine,
    /// Write only frames A up to but not including B, of EXR and PLY that have a file a frame
    #[arg(long, value_name = "A..B", value_parser = range)]
    range: Option<Range<usize>>,
    /// Replace or remove files that no bake wrote, or that have been changed since
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    snapshots: SnapshotFiles,
}

impl Bake {
    pub fn run(self) -> Outcome {
        let project = self.graph.project();
        let library = project.library()?;
        let bake = bake::Bake {
            engine: self.target,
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
