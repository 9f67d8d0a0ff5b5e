//! From a graph and a library to a `Plan`. Nothing here needs a GPU.

mod allocate;
mod bake_targets;
mod bypass;
mod check;
mod constant_wires;
mod constants;
mod fills;
mod flatten;
mod images;
mod instance;
mod limits;
mod link;
mod lints;
mod loose_ends;
mod mips;
pub(crate) mod plan;
#[cfg(test)]
mod portability;
pub(crate) mod print;
mod schedule;
pub(crate) mod shader;
mod steps;
mod target;
mod validate;
mod values;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use bypass::behind;
pub(crate) use fills::Fill;
pub(crate) use images::Image;
pub(crate) use limits::{LIMITS, MAX_WORKGROUPS};
pub(crate) use plan::Plan;
pub(crate) use target::{Target, output_node, picture_output};
pub(crate) use values::{Laid, NO_VALUE, Values};

use crate::diagnostic::{Diagnostic, Error, Result};
use crate::graph::Graph;
use crate::library::{Library, Manifest, PortType, Setting};
use check::Checked;
use flatten::Flat;
use link::Linker;
use plan::{Probe, ResourceId};

pub(crate) struct Exporter {
    pub name: Arc<str>,
    pub manifest: Arc<Manifest>,
    /// Of the inputs that have no wire.
    pub settings: BTreeMap<String, Setting>,
}

#[derive(Clone)]
pub(crate) struct Compiler {
    library: Arc<Library>,
    /// The shapes of node whose shaders have been found sound, so that an edit does not check them again.
    validated: FxHashSet<u64>,
    /// By shape too.
    float_uses: FxHashMap<u64, Arc<constants::FloatUses>>,
    /// Where the artist is stirring the water: X, Z and a radius, which is 0 when they are not.
    pub pointer: [f32; 3],
}

impl Compiler {
    pub fn new(library: Arc<Library>) -> Self {
        Self { library, validated: FxHashSet::default(), float_uses: FxHashMap::default(), pointer: [0.0; 3] }
    }

    /// What has been found sound stays so while the files are the same.
    pub fn with_library(&self, library: Arc<Library>) -> Self {
        if library.shares_files(&self.library) {
            Self { library, ..self.clone() }
        } else {
            Self { pointer: self.pointer, ..Self::new(library) }
        }
    }

    pub fn library(&self) -> &Arc<Library> {
        &self.library
    }

    /// Finds every fault in the graph and its nodes' shaders, whatever is to be made of it.
    pub fn check(&mut self, graph: &Graph) -> Result<()> {
        self.checked(graph).map(drop)
    }

    /// Finds the faults that only show once nodes are joined, behind outputs that nothing is wired to.
    pub fn check_loose_ends(&mut self, graph: &Graph) -> Result<()> {
        let checked = self.checked(graph)?;
        loose_ends::check(&mut Linker::new(&checked, &self.library, &Target::FULL_HD))
    }

    /// A plan with every node's passes in it, whether anything reads them or not.
    pub fn compile_all_passes(&mut self, graph: &Graph) -> Result<Plan> {
        let mut ids = Vec::new();
        for node in self.checked(graph)?.nodes {
            let id = |name: &String| ResourceId { node: node.name.clone(), name: name.as_str().into() };
            ids.extend(node.manifest.passes.resource_names().map(id));
        }
        self.compile(graph, &Target::Resources { ids, focus: [0.0; 2] })
    }

    /// The nodes that have something to give to a bake, those inside subgraphs too.
    pub fn exporters(&mut self, graph: &Graph) -> Result<Vec<Exporter>> {
        let nodes = self.checked(graph)?.nodes.into_iter().filter(|node| node.manifest.export.is_some());
        let exporter = |node: instance::Instance| {
            let unwired = node
                .inputs
                .into_iter()
                .zip(&node.manifest.inputs)
                .filter(|(resolved, _)| resolved.wire.is_none());
            let settings = unwired.map(|(resolved, input)| (input.name.clone(), resolved.setting)).collect();
            Exporter { name: node.name, settings, manifest: node.manifest }
        };
        Ok(nodes.map(exporter).collect())
    }

    fn wired(&mut self, graph: &Graph) -> (Flat, Checked, Vec<Diagnostic>) {
        let mut diagnostics = Vec::new();
        let flat = flatten::flatten(graph, &self.library, &mut diagnostics);
        let mut checked = check::check(graph, &flat, &mut diagnostics);
        checked.pointer = self.pointer;
        // A cycle has no value to look behind.
        if diagnostics.is_empty() {
            constant_wires::settle(&mut checked, &self.library);
        }
        constants::settle(&mut checked, &self.library, &mut self.float_uses);
        (flat, checked, diagnostics)
    }

    fn checked(&mut self, graph: &Graph) -> Result<Checked> {
        let (_, checked, mut diagnostics) = self.wired(graph);
        diagnostics.extend(validate::validate(&checked, &self.library, &mut self.validated));
        Error::unless_empty(diagnostics).map(|()| checked)
    }

    pub fn compile(&mut self, graph: &Graph, target: &Target) -> Result<Plan> {
        self.compile_ahead(graph, target, |_| {})
    }

    /// Validation runs on other threads, and `prepare` sees the plan before it has passed.
    pub fn compile_ahead(
        &mut self,
        graph: &Graph,
        target: &Target,
        prepare: impl FnOnce(&Plan),
    ) -> Result<Plan> {
        let (flat, mut checked, mut diagnostics) = self.wired(graph);
        let (library, validated) = (&*self.library, &mut self.validated);
        let probes = Error::unless_empty(diagnostics.clone()).and_then(|()| {
            let probe = target::attach_probe(&mut checked, graph, &flat, library, target)?;
            Ok((probe, values::attach(&mut checked, graph, &flat, library, target)?))
        });
        let plan = rayon::in_place_scope(|scope| {
            scope.spawn(|_| diagnostics.extend(validate::validate(&checked, library, validated)));
            let (probe, values) = probes?;
            plan_for(Linker::new(&checked, library, target), &flat, probe, values).inspect(prepare)
        });
        Error::unless_empty(diagnostics).and(plan)
    }
}

fn plan_for(
    mut linker: Linker,
    flat: &Flat,
    probe: Option<Probe>,
    values: Option<(ResourceId, PortType)>,
) -> Result<Plan> {
    let started = Instant::now();
    let warnings = [
        linker.warnings(&flat.graph)?,
        lints::warnings(linker.checked),
        images::warnings(&linker),
        fills::warnings(&linker),
    ]
    .concat();
    let results = match linker.target {
        Target::Resources { ids, .. } => ids.clone(),
        _ => probe
            .iter()
            .map(|probe| probe.result.clone())
            .chain(values.iter().map(|(id, _)| id.clone()))
            .collect(),
    };
    let passes = schedule::schedule(&mut linker, &results)?;
    let resources = allocate::allocate(&mut linker, &passes)?;
    let plan = Plan {
        reads_pointer: linker.reads_pointer,
        values,
        ..Plan::new(&linker, passes, resources, probe, warnings)
    };
    limits::check(&plan)?;
    log::debug!("linked in {:.1?}", started.elapsed());
    Ok(plan)
}

#[cfg(test)]
mod tests;
