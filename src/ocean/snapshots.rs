//! The snapshots that a run may start from, as `--snapshot` gives them, and the taking of new ones.

use std::path::{Path, PathBuf};

use spume_runtime::Snapshot;

use super::run::{Question, StateUse};
use super::{Ocean, Progress, Source};
use crate::compile::{Request, Target};
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::{Engine, Focus};
use crate::export::{graph_key, read_snapshot};

const WARM_START: &str = "the export's warm start";

#[derive(Clone, Default)]
pub(crate) struct Snapshots {
    /// Each with its file. One that came with an export has none, and is passed over where it does not fit.
    known: Vec<(Snapshot, Option<PathBuf>)>,
    /// Why one was passed over.
    pub(super) note: Option<Diagnostic>,
}

fn refusal(file: &Path, cause: String) -> Diagnostic {
    Diagnostic::from(spume_runtime::Error::Snapshot(cause)).about(file.display())
}

impl Snapshots {
    /// The latest that saves the engine some of its way to a tick.
    pub(super) fn best(
        &mut self,
        engine: &mut Engine,
        start: f64,
        tick: i64,
        focus: Focus,
        used: StateUse,
    ) -> Result<Option<Snapshot>> {
        let is_new = engine.has_new_state();
        let mut best: Option<&Snapshot> = None;
        for (snapshot, file) in &self.known {
            let header = &snapshot.header;
            let misfit = if header.parameters != engine.player().parameter_values() {
                Some("it was taken with other values of the graph's inputs".to_owned())
            } else {
                (header.start != start)
                    .then(|| format!("its state began at {} s, and this run's at {start} s", header.start))
            };
            match (misfit, file) {
                (Some(cause), Some(file)) => return Err(refusal(file, cause).into()),
                (Some(cause), None) => {
                    self.note = Some(Diagnostic::note(format!("{WARM_START} was not used: {cause}")));
                    continue;
                }
                (None, _) if header.tick > tick || header.tick < engine.tick() + i64::from(!is_new) => {
                    continue;
                }
                (None, _) => {}
            }
            if used.is_alike(header.focus, focus) {
                best = best.filter(|best| best.header.tick > header.tick).or(Some(snapshot));
            } else {
                let name = file.as_ref().map_or(WARM_START.into(), |file| file.display().to_string());
                let flag = focus.center.map_or("no `--focus`".into(), |[x, z]| format!("`--focus {x},{z}`"));
                let note = Diagnostic::note("its windows lie elsewhere than these, so it was not used");
                self.note = Some(note.about(name).help(format!("take one with {flag}")));
            }
        }
        Ok(best.cloned())
    }
}

impl Ocean {
    fn graph_key(&mut self) -> Result<String> {
        match &mut self.source {
            Source::Graph { graph, compiler } => graph_key(compiler, graph),
            Source::Export { export, .. } => Ok(export.0.index.graph_key.clone()),
        }
    }

    /// Lets runs start from these files, and from the snapshot that an export starts warm with.
    pub(crate) fn use_snapshots(&mut self, files: &[PathBuf]) -> Result<()> {
        let mut known = Vec::new();
        if let Source::Export { export, .. } = &self.source {
            known.extend(export.0.start.clone().map(|snapshot| (snapshot, None)));
        }
        if !files.is_empty() {
            let key = self.graph_key()?;
            for file in files {
                known.push((read_snapshot(file, &key)?, Some(file.clone())));
            }
        }
        self.snapshots = Snapshots { known, note: None };
        Ok(())
    }

    /// All state at a time. With no `center`, windows are where the picture has them.
    pub(crate) fn snapshot(
        &mut self,
        seconds: f64,
        center: Option<[f32; 2]>,
        progress: Progress,
    ) -> Result<Snapshot> {
        let key = self.graph_key()?;
        let focus = Focus { center, has_camera: center.is_none() };
        let question = Question { requests: vec![Request::State], focus, viewport: Some(Target::FULL_HD) };
        let engine = self.run_to(&question, seconds, progress)?;
        engine.player().set_graph_key(key);
        Ok(engine.snapshot()?)
    }
}
