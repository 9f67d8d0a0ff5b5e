//! `spume snapshot`

use std::path::PathBuf;

use spume_runtime::tool::SNAPSHOT_MAGIC;

use super::arguments::{OneGraph, SnapshotFiles, finite, numbers};
use super::frames::{ProgressBar, require_numbered};
use super::{Outcome, say};
use crate::files::{require_replaceable, write_atomically};
use crate::ocean::Ocean;
use crate::shot::Frame;

#[derive(clap::Args)]
pub(super) struct Snapshot {
    #[command(flatten)]
    graph: OneGraph,
    /// Times in seconds [default: the start]
    #[arg(long, value_name = "T,T…", value_delimiter = ',', value_parser = finite, allow_hyphen_values = true)]
    time: Vec<f64>,
    /// The file to write; #### in its name is the time's place in the list, from 0
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The time at which state begins
    #[arg(long, value_name = "S", default_value = "0", value_parser = finite, allow_hyphen_values = true)]
    start: f64,
    /// Centre windows here, for `sample` or `bake` [default: where the picture has them]
    #[arg(long, value_name = "X,Z", value_parser = numbers::<2>, allow_hyphen_values = true)]
    focus: Option<[f64; 2]>,
    #[command(flatten)]
    snapshots: SnapshotFiles,
}

impl Snapshot {
    pub fn run(self) -> Outcome {
        let times = if self.time.is_empty() { vec![self.start] } else { self.time };
        let mut frames: Vec<_> =
            times.into_iter().enumerate().map(|(number, seconds)| Frame { number, seconds }).collect();
        require_numbered(&self.output, &frames)?;
        frames.iter().try_for_each(|frame| {
            require_replaceable(&frame.path(&self.output), SNAPSHOT_MAGIC, "a snapshot")
        })?;
        // In order of time, one run takes them all.
        frames.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));

        let project = self.graph.project();
        let library = project.library()?;
        let mut ocean = Ocean::new(project.read(&library)?, library);
        ocean.restart(self.start);
        ocean.use_snapshots(&self.snapshots.files)?;
        let (bar, focus) =
            (ProgressBar::new(frames.len()), self.focus.map(|point| point.map(|it| it as f32)));
        for (index, frame) in frames.iter().enumerate() {
            let snapshot = bar.run(index, |progress| ocean.snapshot(frame.seconds, focus, progress))?;
            write_atomically(&frame.path(&self.output), |sink| sink.write_all(snapshot.as_bytes()))?;
        }
        drop(bar);
        ocean.warnings()?.iter().for_each(say);
        Ok(())
    }
}
