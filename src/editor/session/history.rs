//! Undo and redo: one history for the graph and for every group that has been entered from it.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::{Entered, Session};
use crate::graph::{Graph, Value};
use crate::library::Setting;
use crate::project::paintings::{self, painted_inputs};

const MOST_STEPS: usize = 500;

struct Step {
    /// The groups that the canvas was inside.
    path: Vec<Entered>,
    /// Each graph that it changed, as it is on the step's other side, with its group's kind.
    graphs: Vec<(Option<String>, Arc<Graph>)>,
}

#[derive(Default)]
pub(super) struct History {
    done: VecDeque<Step>,
    undone: Vec<Step>,
}

impl Session {
    /// Makes a step of all that has changed since the last.
    pub(super) fn record_step(&mut self) {
        let mut graphs = Vec::new();
        for document in self.all_documents_mut() {
            let last = std::mem::replace(&mut document.recorded, document.latest.clone());
            if !Arc::ptr_eq(&last, &document.latest) && last != document.latest {
                graphs.push((document.kind().map(str::to_owned), last));
            }
        }
        if !graphs.is_empty() {
            self.history.done.push_back(Step { path: self.path(), graphs });
            self.history.done.drain(..self.history.done.len().saturating_sub(MOST_STEPS));
            self.history.undone.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.history.done.is_empty() || self.all_documents().any(|it| !Arc::ptr_eq(&it.recorded, &it.latest))
    }

    pub fn can_redo(&self) -> bool {
        !self.history.undone.is_empty()
    }

    pub fn undo(&mut self) {
        self.settle(true);
        if let Some(step) = self.history.done.pop_back() {
            let step = self.cross(step);
            self.history.undone.push(step);
        }
    }

    pub fn redo(&mut self) {
        self.settle(true);
        if let Some(step) = self.history.undone.pop() {
            let step = self.cross(step);
            self.history.done.push_back(step);
        }
    }

    /// Goes to a step's other side, and to the group in which it was made, so that no change is out of sight.
    fn cross(&mut self, mut step: Step) -> Step {
        for (kind, graph) in &mut step.graphs {
            if let Some(document) = self.all_documents_mut().find(|it| it.kind() == kind.as_deref()) {
                document.go_back_to(graph);
            }
        }
        self.follow_drafts();
        let shared = self.path().iter().zip(&step.path).take_while(|(here, there)| here == there).count();
        while self.documents.len() > shared + 1 {
            self.step_out();
        }
        let _gone_since = step.path[shared..].iter().try_for_each(|entered| self.step_in(&entered.node));
        step
    }

    /// Saving a painting replaces its file, so the steps that name such files take in what those hold now.
    pub(super) fn keep_paintings_of_history(&mut self, saved: &Graph) {
        let library = &self.library;
        if !painted_inputs(saved, library).iter().any(|it| matches!(it.setting, Setting::Painting(_))) {
            return;
        }
        let mut files = BTreeMap::new();
        let steps = self.history.done.iter_mut().chain(&mut self.history.undone);
        for (_, graph) in steps.flat_map(|step| &mut step.graphs) {
            for painted in painted_inputs(graph, library) {
                if let Some(file) = painted.file(graph)
                    && let Ok(painting) = files.entry(file).or_insert_with_key(|file| paintings::read(file))
                {
                    Arc::make_mut(graph).set_value(
                        &painted.node,
                        &painted.input,
                        Value::Painting(painting.clone()),
                    );
                }
            }
        }
    }
}
