//! From a graph and a library to a `Plan`. Nothing here needs a GPU.

mod allocate;
mod audit;
mod check;
mod instance;
mod limits;
mod link;
mod mips;
pub(crate) mod plan;
pub(crate) mod print;
mod schedule;
pub(crate) mod shader;
mod steps;
mod target;

use std::collections::HashSet;
use std::sync::Arc;

pub(crate) use instance::hash_of;
pub(crate) use limits::LIMITS;
pub(crate) use plan::Plan;
pub(crate) use target::{Target, output_node};

use crate::fault::{Error, Result};
use crate::graph::Graph;
use crate::library::Library;
use link::Linker;

#[derive(Clone)]
pub(crate) struct Compiler {
    library: Arc<Library>,
    /// The shapes of node whose shaders have been found sound, so that an edit does not check them again.
    audited: HashSet<u64>,
}

impl Compiler {
    pub fn new(library: Arc<Library>) -> Self {
        Self { library, audited: HashSet::new() }
    }

    pub fn library(&self) -> &Arc<Library> {
        &self.library
    }

    /// Finds every fault in the graph and its nodes' shaders, whatever is to be made of it.
    pub fn check(&mut self, graph: &Graph) -> Result<()> {
        self.checked(graph).map(drop)
    }

    fn checked(&mut self, graph: &Graph) -> Result<check::Checked> {
        let (checked, mut faults) = check::check(graph, &self.library);
        faults.extend(audit::audit(&checked, &self.library, &mut self.audited));
        Error::unless_empty(faults).map(|()| checked)
    }

    pub fn compile(&mut self, graph: &Graph, target: &Target) -> Result<Plan> {
        let mut checked = self.checked(graph)?;
        let library = &*self.library;
        let probe = target::attach_probe(&mut checked, graph, library, target)?;
        let mut linker = Linker::new(&checked, library, target);
        let warnings = linker.warnings(graph)?;
        let passes = schedule::schedule(&mut linker, probe.as_ref().map(|probe| &probe.result))?;
        let resources = allocate::allocate(&mut linker, &passes)?;
        let plan = Plan::new(&checked, passes, resources, probe, warnings);
        limits::check(&plan)?;
        Ok(plan)
    }
}

#[cfg(test)]
mod tests;
