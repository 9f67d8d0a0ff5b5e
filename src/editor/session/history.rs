//! Undo and redo, as whole graphs.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::graph::Graph;

const MOST_STEPS: usize = 500;

pub(super) struct History {
    before: VecDeque<Arc<Graph>>,
    pub now: Arc<Graph>,
    undone: Vec<Arc<Graph>>,
}

impl History {
    pub fn new(now: Arc<Graph>) -> Self {
        Self { before: VecDeque::new(), now, undone: Vec::new() }
    }

    /// Makes a step of all that has changed since the last.
    pub fn record(&mut self, graph: &Arc<Graph>) {
        let last = std::mem::replace(&mut self.now, graph.clone());
        if !Arc::ptr_eq(&last, graph) && last != *graph {
            self.before.push_back(last);
            self.before.drain(..self.before.len().saturating_sub(MOST_STEPS));
            self.undone.clear();
        }
    }

    pub fn undo(&mut self) {
        self.undone.extend(self.before.pop_back().map(|graph| std::mem::replace(&mut self.now, graph)));
    }

    pub fn redo(&mut self) {
        self.before.extend(self.undone.pop().map(|graph| std::mem::replace(&mut self.now, graph)));
    }

    pub fn can_undo(&self) -> bool {
        !self.before.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }
}
