//! From a graph and a library to a `Plan`. Nothing here needs a GPU.
//!
//! | Stage | What it does |
//! |---|---|
//! | `flatten` | Puts the nodes of each subgraph in its place |
//! | `check` | Settles every node's types, values and wires, in an order with sources first |
//! | `parameters` | Finds the values that can change while the plan plays |
//! | `validate` | Puts each node's WGSL through naga by itself, beside the stages below |
//! | `target` | Adds a hidden probe node for each thing that is asked for |
//! | `steps`, `link` | Turns manifests' steps into passes, each with one shader that holds all that it reaches |
//! | `schedule` | Keeps the passes that the probes depend on, and finds what each must wait for |
//! | `allocate`, `limits` | Sizes the textures and buffers, and holds all of it to what a GPU gives |
//! | `lower` | Strips the plan to the plain data that a player runs |

mod allocate;
mod bake_targets;
mod bypass;
mod camera;
mod check;
mod constant_wires;
mod constants;
mod edits;
mod fills;
mod flatten;
mod host;
mod images;
mod instance;
mod limits;
mod link;
mod lints;
mod lists;
mod loose_ends;
mod lower;
mod mips;
mod parameters;
pub(crate) mod plan;
#[cfg(test)]
mod portability;
pub(crate) mod print;
mod schedule;
pub(crate) mod shader;
mod sharing;
mod stage;
mod steps;
mod target;
pub(crate) mod translate;
mod validate;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use bake_targets::Site;
pub(crate) use bypass::behind;
pub(crate) use edits::Edit;
pub(crate) use limits::LIMITS;
pub(crate) use lower::Lowered;
pub(crate) use plan::Plan;
pub(crate) use shader::Shader;
pub(crate) use stage::{Drawn, DrawnModel};
pub(crate) use target::{
    Framing, Laid, Layer, NO_VALUE, Request, Target, Values, output_node, picture_output,
};

use crate::diagnostic::{Diagnostic, Error, Result};
use crate::graph::Graph;
use crate::library::{Library, Manifest, Setting};
use check::Checked;
use flatten::Flat;
use link::Linker;
use plan::{Output, ResourceId};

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
}

impl Compiler {
    pub fn new(library: Arc<Library>) -> Self {
        Self { library, validated: FxHashSet::default(), float_uses: FxHashMap::default() }
    }

    /// What has been found sound stays so while the files are the same.
    pub fn with_library(&self, library: Arc<Library>) -> Self {
        if library.shares_files(&self.library) {
            Self { library, ..self.clone() }
        } else {
            Self::new(library)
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
        loose_ends::check(&mut Linker::new(&checked, &self.library))
    }

    /// A plan with every node's passes in it, whether anything reads them or not.
    pub fn compile_all_passes(&mut self, graph: &Graph) -> Result<Plan> {
        let mut ids = Vec::new();
        for node in self.checked(graph)?.nodes {
            let id = |name: &String| ResourceId { node: node.name.clone(), name: name.as_str().into() };
            ids.extend(node.manifest.passes.resource_names().map(id));
        }
        self.compile(graph, &Target::of(ids.into_iter().map(Request::Resource)))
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
        parameters::bind(&mut checked, &flat);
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
        let outputs = Error::unless_empty(diagnostics.clone()).and_then(|()| {
            let is_enlarged = target.picture_scale(&checked) < 1.0;
            let attach = |request| {
                target::attach_probe(&mut checked, graph, &flat, library, request, is_enlarged).transpose()
            };
            target.requests.iter().filter_map(attach).collect::<Result<Vec<_>>>()
        });
        let plan = rayon::in_place_scope(|scope| {
            scope.spawn(|_| diagnostics.extend(validate::validate(&checked, library, validated)));
            let plan = plan_for(Linker::new(&checked, library).for_target(target), &flat, target, outputs?)?;
            let bodies = stage::body_nodes(&checked, stage::drawn_bodies(&checked, graph, &flat, library));
            Ok(Plan { bodies, ..plan }).inspect(prepare)
        });
        Error::unless_empty(diagnostics).and(plan)
    }
}

fn plan_for(mut linker: Linker, flat: &Flat, target: &Target, mut outputs: Vec<Output>) -> Result<Plan> {
    let started = Instant::now();
    let warnings = [
        linker.warnings(&flat.graph)?,
        lints::warnings(linker.checked),
        images::warnings(&linker),
        fills::warnings(&linker),
    ]
    .concat();
    let kept = if target.requests.contains(&Request::State) {
        schedule::all_state(&mut linker)?
    } else {
        Vec::new()
    };
    let schedule = schedule::schedule(&mut linker, &mut outputs, &kept)?;
    let nodes = linker.checked.nodes.iter();
    let plan = Plan {
        resources: schedule.resources,
        passes: schedule.passes,
        culled: schedule.culled,
        reports: schedule.reports,
        outputs,
        parameters: parameters::with_switches(&linker),
        editable_nodes: edits::editable_nodes(linker.checked),
        hulls: host::hulls(linker.checked),
        bodies: Vec::new(),
        viewport: target.viewport,
        reset_keys: nodes.map(|node| (node.name.clone(), node.reset_key(linker.library))).collect(),
        assumptions: linker.assumptions,
        warnings,
    };
    limits::check(&plan)?;
    log::debug!("linked in {:.1?}", started.elapsed());
    Ok(plan)
}

#[cfg(test)]
mod tests;
