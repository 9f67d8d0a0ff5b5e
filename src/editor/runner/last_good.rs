//! Finds the nearest thing to a faulty graph that does run.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::compile::{Compiler, Target};
use crate::diagnostic::Diagnostic;
use crate::engine::Engine;
use crate::graph::Graph;

/// Taking a node out can fault its readers, but seldom theirs.
const MOST_TRIES: usize = 8;

/// A graph, and the library as it was when that compiled.
#[derive(Clone)]
pub(super) struct Running {
    pub compiler: Compiler,
    pub graph: Graph,
    pub target: Target,
}

impl Running {
    /// Loads this, or else what it can be mended into. The faults are those of the graph as it was given.
    ///
    /// A faulty node goes back to the files and then to the values that it last ran with, so that
    /// a half-typed expression costs no simulation its state. One that never ran is bypassed.
    pub fn load(mut self, engine: &mut Engine, last: Option<&Self>) -> (Option<Self>, Vec<Diagnostic>) {
        let (mut first, mut tried) = (None, BTreeMap::new());
        for _ in 0..MOST_TRIES {
            let plan = self.compiler.compile_ahead(&self.graph, &self.target, |plan| engine.prepare(plan));
            let Err(error) = plan.and_then(|plan| engine.load(plan)) else {
                return (Some(self), first.unwrap_or_default());
            };
            let owners = error
                .diagnostics
                .iter()
                .filter_map(|diagnostic| self.graph.owner_of(diagnostic.node.as_ref()?));
            let culprits: BTreeSet<_> = owners.map(str::to_owned).collect();
            first.get_or_insert(error.diagnostics);
            if culprits.is_empty() {
                let picture = Target::picture(self.target.viewport);
                if self.target == picture {
                    break;
                }
                self.target = picture;
            }
            for name in culprits {
                let ran = last.and_then(|last| Some((last.graph.nodes.get(&name)?, last.compiler.library())));
                let Some(node) = self.graph.nodes.get_mut(&name) else { continue };
                let tries = tried.entry(name).and_modify(|tries| *tries += 1).or_insert(1);
                match (ran.filter(|(ran, _)| !ran.is_bypassed), tries) {
                    (Some((ran, older)), 1) => {
                        let library = self.compiler.library().keeping(&ran.kind, older);
                        self.compiler = self.compiler.with_library(Arc::new(library));
                    }
                    (Some((ran, _)), 2) => node.clone_from(ran),
                    _ => node.is_bypassed = true,
                }
            }
        }
        (None, first.unwrap_or_default())
    }
}
