//! Finds the nearest thing to a faulty graph that does run.

use std::collections::BTreeSet;

use crate::compile::{Compiler, Target};
use crate::engine::Engine;
use crate::fault::Fault;
use crate::graph::Graph;

/// Taking a node out can fault its readers, but seldom theirs.
const MOST_TRIES: usize = 6;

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
    /// A faulty node goes back to how it last ran, so that a half-typed expression costs no simulation
    /// its state. One that never ran is bypassed.
    pub fn load(mut self, engine: &mut Engine, last: Option<&Self>) -> (Option<Self>, Vec<Fault>) {
        let (mut first, mut restored) = (None, BTreeSet::new());
        for _ in 0..MOST_TRIES {
            let Err(error) =
                self.compiler.compile(&self.graph, &self.target).and_then(|plan| engine.load(plan))
            else {
                return (Some(self), first.unwrap_or_default());
            };
            let owners = error.faults.iter().filter_map(|fault| self.graph.owner_of(fault.node.as_ref()?));
            let culprits: BTreeSet<_> = owners.map(str::to_owned).collect();
            first.get_or_insert(error.faults);
            match (culprits.is_empty(), &self.target) {
                (true, Target::Values { size, .. }) => {
                    self.target = Target::Picture { size: *size, linear: false }
                }
                (true, _) => break,
                _ => {}
            }
            let ran = |name: &String| last?.graph.nodes.get(name).filter(|node| !node.is_bypassed);
            let older = last
                .map(|last| &last.compiler)
                .filter(|older| !older.library().shares_files(self.compiler.library()));
            // A node that ran before its files were saved runs on as they were.
            if let Some(older) = older.filter(|_| culprits.iter().any(|name| ran(name).is_some())) {
                let pointer = self.compiler.pointer;
                self.compiler = older.clone();
                self.compiler.pointer = pointer;
                continue;
            }
            for name in culprits {
                let Some(node) = self.graph.nodes.get_mut(&name) else { continue };
                match ran(&name).filter(|_| restored.insert(name)) {
                    Some(ran) => node.clone_from(ran),
                    None => node.is_bypassed = true,
                }
            }
        }
        (None, first.unwrap_or_default())
    }
}
