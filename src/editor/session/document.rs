//! A graph being edited, and how it stands to its file.

use std::sync::Arc;

use crate::diagnostic::{Error, Result};
use crate::graph::Graph;

/// The node by which a subgraph was entered.
#[derive(Clone, PartialEq, serde::Deserialize, serde::Serialize)]
pub(in crate::editor) struct Entered {
    pub node: String,
    pub kind: String,
    /// The kinds of the groups round it, from the outermost.
    #[serde(default)]
    pub within: Vec<String>,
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
    /// `graph` as of the last undo step.
    pub(super) recorded: Arc<Graph>,
}

impl Document {
    pub fn new(graph: Graph, entered: Option<Entered>) -> Self {
        let latest = Arc::new(graph.clone());
        Self {
            saved: latest.clone(),
            recorded: latest.clone(),
            graph,
            latest,
            is_modified: false,
            entered,
            file_error: None,
            conflict: None,
        }
    }

    /// `None` for the outermost graph.
    pub fn kind(&self) -> Option<&str> {
        self.entered.as_ref().map(|entered| entered.kind.as_str())
    }

    /// Takes note of edits.
    pub fn settle(&mut self) {
        if self.graph != *self.latest {
            self.publish();
        }
    }

    fn publish(&mut self) {
        self.latest = Arc::new(self.graph.clone());
        self.is_modified = self.graph != *self.saved;
    }

    /// Drops the edits of the gesture that is under way.
    pub fn abandon(&mut self) {
        let home = self.graph.home;
        self.graph = (*self.recorded).clone();
        self.graph.home = home;
    }

    /// Changes places with a graph from the history.
    pub(super) fn go_back_to(&mut self, other: &mut Arc<Graph>) {
        std::mem::swap(&mut self.recorded, other);
        self.abandon();
        self.publish();
        self.recorded = self.latest.clone();
    }

    pub(super) fn reload(&mut self, file: Result<Graph>) {
        self.settle();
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
        self.take(file);
        self.recorded = self.latest.clone();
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
