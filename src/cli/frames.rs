//! What `render` and `sample` share: which frames to make, their file names, progress and `--watch`.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::arguments::{GraphOrExport, SnapshotFiles, finite};
use super::{Failure, Outcome, say};
use crate::graph::Graph;
use crate::library::Watcher;
use crate::ocean::{Ocean, Progress};
use crate::shot::{FRAME_NUMBER, Frame, MAX_FRAMES, is_numbered};

#[derive(clap::Args)]
pub(super) struct Frames {
    /// Make this many frames; #### in the file's name is the frame number, from 0
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_FRAMES)))]
    pub frames: Option<u32>,
    /// Frames a second
    #[arg(long, value_name = "F", default_value = "30", value_parser = positive, requires = "frames")]
    pub fps: f64,
    /// Only frames A up to but not including B; state is still run from the start
    #[arg(long, value_name = "A..B", value_parser = range)]
    range: Option<Range<usize>>,
    /// The time at which state begins, and the default time
    #[arg(long, value_name = "S", default_value = "0", value_parser = finite, allow_hyphen_values = true)]
    pub start: f64,
    #[command(flatten)]
    pub snapshots: SnapshotFiles,
}

#[derive(clap::Args)]
pub(super) struct Run {
    #[command(flatten)]
    pub frames: Frames,
    /// Keep running, and write again whenever a file that the result depends on changes
    #[arg(long)]
    pub watch: bool,
}

impl Frames {
    /// The frames to make, given the `--time` values.
    pub fn list(&self, times: &[f64]) -> Result<Vec<Frame>, Failure> {
        let first = times.first().copied().unwrap_or(self.start);
        let times: Vec<f64> = match (self.frames, times.len()) {
            (Some(count), 0 | 1) => (0..count).map(|number| first + f64::from(number) / self.fps).collect(),
            (Some(_), _) => {
                return Err(Failure::Usage("with --frames, --time is the first frame's time alone".into()));
            }
            (None, 0) => vec![first],
            (None, _) => times.to_vec(),
        };
        let range = self.range.clone().unwrap_or(0..times.len());
        if range.start >= times.len() {
            return Err(Failure::Usage(format!(
                "--range starts at {}, but there are {} frames",
                range.start,
                times.len()
            )));
        }
        let frames = times.into_iter().enumerate().filter(|(number, _)| range.contains(number));
        Ok(frames.map(|(number, seconds)| Frame { number, seconds }).collect())
    }
}

impl Run {
    /// Runs `write` on the graph; with `--watch`, again after each change, and for ever.
    pub fn run(&self, played: &GraphOrExport, mut write: impl FnMut(&mut Ocean) -> Outcome) -> Outcome {
        let mut library = played.library()?;
        let mut ocean = Ocean::new(Graph::default(), library.clone());
        ocean.restart(self.frames.start);
        let mut watcher = self.watch.then(Watcher::new);
        loop {
            let outcome = played.read(&library).map_err(Failure::from).and_then(|source| {
                ocean.replace(source);
                ocean.use_snapshots(&self.frames.snapshots.files)?;
                write(&mut ocean)?;
                ocean.warnings()?.iter().for_each(say);
                Ok(())
            });
            let Some(watcher) = &mut watcher else { return outcome };
            match outcome {
                Ok(()) => say("written; watching for changes"),
                Err(Failure::Diagnostic(error)) => {
                    say(format_args!("{error}\nnot written; watching for changes"))
                }
                Err(fatal) => return Err(fatal),
            }
            while !watcher.poll(&library) {}
            library = Arc::new(library.fresh());
        }
    }
}

fn positive(text: &str) -> Result<f64, String> {
    Some(finite(text)?).filter(|number| *number > 0.0).ok_or_else(|| "it must be above 0".into())
}

pub(super) fn range(text: &str) -> Result<Range<usize>, String> {
    let ends =
        text.split_once("..").and_then(|(from, to)| Some(from.trim().parse().ok()?..to.trim().parse().ok()?));
    ends.filter(|range| !range.is_empty()).ok_or_else(|| "expected A..B with A below B, such as 0..10".into())
}

/// Several frames must not land in one file.
pub(super) fn require_numbered(pattern: &Path, frames: &[Frame]) -> Outcome {
    if frames.len() > 1 && !is_numbered(pattern) {
        return Err(Failure::Usage(format!("several frames need {FRAME_NUMBER} in the file's name")));
    }
    Ok(())
}

/// Shows on a terminal only, and vanishes when dropped.
pub(super) struct ProgressBar(indicatif::ProgressBar);

impl ProgressBar {
    const STEPS_A_FRAME: u64 = 1000;

    pub fn new(frames: usize) -> Self {
        let bar = indicatif::ProgressBar::new(frames as u64 * Self::STEPS_A_FRAME);
        let style = indicatif::ProgressStyle::with_template(
            "{wide_bar} {percent}% {msg} ({elapsed}, and {eta} left)",
        );
        Self(
            bar.with_style(style.expect("the template is valid"))
                .with_finish(indicatif::ProgressFinish::AndClear),
        )
    }

    /// `frames` counts those that are done, with a share of the next.
    pub fn show(&self, frames: f64) {
        self.0.set_position((frames * Self::STEPS_A_FRAME as f64) as u64);
    }

    pub fn run<T>(&self, frame: usize, work: impl FnOnce(Progress) -> T) -> T {
        let before = frame as u64 * Self::STEPS_A_FRAME;
        self.0.set_position(before);
        work(&mut |done, ticks| {
            self.0.set_message(format!("tick {done} of {ticks}"));
            self.0.set_position(before + Self::STEPS_A_FRAME * done / ticks.max(1));
        })
    }
}
