//! A graph being edited, and how it stands to its file.

use std::sync::Arc;

use super::history::History;
use crate::diagnostic::{Error, Result};
use crate::graph::Graph;

/// The node by which a subgraph was entered.
#[derive(Clone, serde::Deserialize, serde::Serialize)]
pub(in crate::editor) struct Entered {
    pub node: String,
    pub kind: String,
}

pub(in crate::editor) struct Document {
    pub graph: Graph,
    /// `graph` as of the last `settle`. It is a new `Arc` only after a change.
    pub latest: Arc<Graph>,
    pub is_modified: bool,
    pub entered: Option<Entered>,
    /// Why the file cannot be read just now.
    pub file_error: Option<Error>,
    /// The file as last read or written.
    pub(super) saved: Arc<Graph>,
    /// The file's new contents, when taking them would drop unsaved edits.
    conflict: Option<Graph>,
    history: History,
}

impl Document {
    pub fn new(graph: Graph, entered: Option<Entered>) -> Self {
        let latest = Arc::new(graph.clone());
        let history = History::new(latest.clone());
        Self {
            saved: latest.clone(),
            graph,
            latest,
            is_modified: false,
            entered,
            file_error: None,
            conflict: None,
            history,
        }
    }

    /// Takes note of edits. They join the undo step that is open, until the gesture that makes them is over.
    pub fn settle(&mut self, ends_step: bool) {
        if self.graph != *self.latest {
            self.publish();
        }
        if ends_step {
            self.history.record(&self.latest);
        }
    }

    fn publish(&mut self) {
        self.latest = Arc::new(self.graph.clone());
        self.is_modified = self.graph != *self.saved;
    }

    pub fn undo(&mut self) {
        self.travel(History::undo);
    }

    pub fn redo(&mut self) {
        self.travel(History::redo);
    }

    /// Drops the edits of the gesture that is under way.
    pub fn abandon(&mut self) {
        let home = self.graph.home;
        self.graph = (*self.history.now).clone();
        self.graph.home = home;
    }

    fn travel(&mut self, step: fn(&mut History)) {
        self.settle(true);
        step(&mut self.history);
        self.abandon();
        self.publish();
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo() || !Arc::ptr_eq(&self.history.now, &self.latest)
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub(super) fn reload(&mut self, file: Result<Graph>) {
        self.settle(false);
        self.file_error = None;
        self.conflict = None;
        match file {
            Err(error) => self.file_error = Some(error),
            Ok(graph) if !self.is_modified => self.take(graph),
            Ok(graph) => {
                if std::mem::replace(&mut self.graph.home, graph.home) != graph.home {
                    self.publish();
                }
                self.conflict = Some(graph).filter(|graph| *graph != *self.saved);
            }
        }
    }

    pub(super) fn take(&mut self, graph: Graph) {
        self.saved = Arc::new(graph.clone());
        self.graph = graph;
        self.publish();
    }

    /// The file has every value written out, which is no step to undo.
    pub(super) fn was_saved_as(&mut self, file: Graph) {
        self.settle(true);
        self.take(file);
        self.history.now = self.latest.clone();
        self.conflict = None;
    }

    pub fn has_conflict(&self) -> bool {
        self.conflict.is_some()
    }

    pub fn resolve_conflict(&mut self, takes_file: bool) {
        match self.conflict.take() {
            Some(graph) if takes_file => self.take(graph),
            Some(graph) => self.saved = Arc::new(graph),
            None => {}
        }
        self.publish();
    }
}
