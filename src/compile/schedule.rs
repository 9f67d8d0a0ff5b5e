//! Keeps the passes that the result depends on, and works out what makes each one run.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Walker};
use rustc_hash::{FxHashMap, FxHashSet};

use super::allocate::allocate;
use super::link::Linker;
use super::plan::{Command, Output, Pass, Rate, Report, Resource, ResourceId, Stage};
use super::sharing::share;
use super::steps::{self, UnscheduledPass};
use crate::diagnostic::Result;

#[derive(Default)]
pub(super) struct Schedule {
    pub passes: Vec<Pass>,
    pub resources: BTreeMap<ResourceId, Resource>,
    pub culled: Vec<String>,
    pub reports: Vec<Report>,
}

/// Also gives each output its prerequisites. `kept` is further resources that must go on being written.
pub(super) fn schedule(linker: &mut Linker, outputs: &mut [Output], kept: &[ResourceId]) -> Result<Schedule> {
    let results: Vec<_> = outputs.iter().map(|output| &output.result).chain(kept).cloned().collect();
    let Schedule { mut passes, culled, mut reports, .. } = cull(linker, &results)?;
    let mut resources = allocate(linker, &passes)?;
    let is_asked_for = |id: &ResourceId| results.contains(id) || reports.iter().any(|it| it.buffer == *id);
    let transients = resources.iter().filter(|(id, it)| it.is_transient && !it.paired && !is_asked_for(id));
    let (transients, unshared) = (transients.map(|(id, _)| id.clone()).collect(), Sources::new(&passes));
    share(&mut passes, &mut resources, transients, |id| unshared.behind([id]));

    let sources = Sources::new(&passes);
    reports.iter_mut().for_each(|report| report.prerequisites = sources.behind([&report.buffer]));
    outputs.iter_mut().for_each(|output| output.prerequisites = sources.behind([&output.result]));
    let behind: Vec<_> = passes.iter().map(|pass| sources.behind(pass.command.resources())).collect();

    let state: FxHashSet<_> = passes
        .iter()
        .filter(|pass| pass.stage != Stage::Derive)
        .flat_map(|pass| pass.command.writes())
        .collect();
    let moves_by_itself = |Pass { command, .. }: &Pass| {
        command.moves(&linker.checked.parameters) || command.reads().any(|id| state.contains(id))
    };
    let by_itself: Vec<_> = passes.iter().map(moves_by_itself).collect();
    let moves: Vec<_> = behind.iter().map(|behind| behind.iter().any(|&index| by_itself[index])).collect();
    let rates = rates(&passes, &behind, &moves, &sources.behind(&results));

    for (((pass, prerequisites), moves), rate) in passes.iter_mut().zip(behind).zip(moves).zip(rates) {
        pass.prerequisites = prerequisites;
        pass.moves = moves;
        pass.rate = rate;
    }
    Ok(Schedule { passes, resources, culled, reports })
}

/// Every resource that holds some node's state.
pub(super) fn all_state(linker: &mut Linker) -> Result<Vec<ResourceId>> {
    let mut state = BTreeSet::new();
    for node in 0..linker.checked.nodes.len() {
        if linker.node(node).manifest.passes.has_state() {
            for UnscheduledPass { pass, .. } in steps::expand(linker, node)? {
                if pass.stage != Stage::Derive {
                    state.extend(pass.command.writes().cloned());
                }
            }
        }
    }
    Ok(state.into_iter().collect())
}

/// Works back from the result: a pass lives if it writes what a living pass uses.
fn cull(linker: &mut Linker, results: &[ResourceId]) -> Result<Schedule> {
    let mut expanded: BTreeMap<usize, Vec<UnscheduledPass>> = BTreeMap::new();
    let mut needed = FxHashSet::from_iter(results.iter().cloned());
    let mut pending = results.to_vec();
    while let Some(id) = pending.pop() {
        let Some(node) = linker.checked.index_of(&id.node) else { continue };
        if let Entry::Vacant(entry) = expanded.entry(node) {
            entry.insert(steps::expand(linker, node)?);
        }
        for unscheduled in expanded[&node]
            .iter()
            .filter(|unscheduled| unscheduled.pass.command.writes().any(|written| *written == id))
        {
            pending.extend(
                unscheduled.pass.command.resources().filter(|&used| needed.insert(used.clone())).cloned(),
            );
        }
    }

    let reports = add_reports(linker, &mut expanded, &mut needed)?;

    // A texture that is only written along with others needs no mips.
    let readers = expanded.values().flatten().map(|unscheduled| &unscheduled.pass.command);
    let readers =
        readers.filter(|command| !command.makes_mips() && command.writes().any(|id| needed.contains(id)));
    let read: FxHashSet<_> = readers.flat_map(Command::reads).cloned().collect();

    let (mut passes, mut culled, mut counted) = (Vec::new(), BTreeSet::new(), FxHashSet::default());
    for (node, instance) in linker.checked.nodes.iter().enumerate() {
        if !expanded.contains_key(&node) && instance.manifest.passes.resource_names().next().is_some() {
            culled.insert(format!("{}: every step", instance.name));
        }
        for UnscheduledPass { pass, entries } in expanded.remove(&node).unwrap_or_default() {
            let wanted =
                if pass.command.makes_mips() && pass.stage == Stage::Derive { &read } else { &needed };
            if pass.command.writes().any(|id| wanted.contains(id)) {
                if counted.insert(entries.clone()) {
                    linker.check_evaluations(&entries)?;
                }
                passes.push(pass);
            } else if instance.probe_shader.is_none() {
                culled.insert(format!("{}: {}", pass.node, pass.name));
            }
        }
    }
    Ok(Schedule { passes, culled: culled.into_iter().collect(), reports, ..Schedule::default() })
}

/// A node that is in use reports what it can from the passes that run anyway. It wakes nothing else.
fn add_reports(
    linker: &mut Linker,
    expanded: &mut BTreeMap<usize, Vec<UnscheduledPass>>,
    needed: &mut FxHashSet<ResourceId>,
) -> Result<Vec<Report>> {
    let living = expanded
        .values()
        .flatten()
        .filter(|unscheduled| unscheduled.pass.command.writes().any(|id| needed.contains(id)));
    let entries: Vec<_> = living.flat_map(|unscheduled| unscheduled.entries.iter().copied()).collect();
    let mut reports = Vec::new();
    for node in BTreeSet::from_iter(linker.nodes_reached(&entries)) {
        // Plots are for the editor, which never samples.
        let is_seen = linker.has_camera;
        for declared in linker.node(node).manifest.passes.reports.iter().filter(|it| is_seen || !it.is_plot) {
            let buffer = linker.resource_id(node, &declared.buffer)?;
            if !needed.contains(&buffer) {
                let own = match expanded.entry(node) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => entry.insert(steps::expand(linker, node)?),
                };
                let passes = own.iter_mut().map(|unscheduled| &mut unscheduled.pass);
                let writers: Vec<_> =
                    passes.filter(|pass| pass.command.writes().any(|id| *id == buffer)).collect();
                let is_free = |pass: &&mut Pass| {
                    pass.stage == Stage::Derive
                        && pass.command.resources().all(|id| *id == buffer || needed.contains(id))
                };
                if writers.is_empty() || !writers.iter().all(is_free) {
                    continue;
                }
                writers.into_iter().for_each(|pass| pass.rate = Rate::Report);
                needed.insert(buffer.clone());
            }
            reports.push(Report {
                buffer,
                text: declared.text.clone(),
                severity: declared.severity,
                is_plot: declared.is_plot,
                prerequisites: Vec::new(),
            });
        }
    }
    Ok(reports)
}

/// Edges lead from a resource to the derived passes that write it, and from those to all that they use.
struct Sources {
    graph: DiGraph<Option<usize>, ()>,
    resources: FxHashMap<ResourceId, NodeIndex>,
}

impl Sources {
    fn new(passes: &[Pass]) -> Self {
        let mut graph = DiGraph::new();
        let mut resources = FxHashMap::default();
        let derived = passes.iter().enumerate().filter(|(_, pass)| pass.stage == Stage::Derive);
        let derived: Vec<_> =
            derived.map(|(index, pass)| (graph.add_node(Some(index)), &pass.command)).collect();
        for &(pass, command) in &derived {
            for id in command.writes() {
                let resource = *resources.entry(id.clone()).or_insert_with(|| graph.add_node(None));
                graph.add_edge(resource, pass, ());
            }
        }
        for &(pass, command) in &derived {
            graph.extend_with_edges(command.resources().filter_map(|id| Some((pass, *resources.get(id)?))));
        }
        Self { graph, resources }
    }

    /// The derived passes behind some resources, in the order they run.
    fn behind<'a>(&self, ids: impl IntoIterator<Item = &'a ResourceId>) -> Vec<usize> {
        let mut search = Dfs::empty(&self.graph);
        search.stack.extend(ids.into_iter().filter_map(|id| self.resources.get(id)));
        let mut passes: Vec<_> = search.iter(&self.graph).filter_map(|found| self.graph[found]).collect();
        passes.sort_unstable();
        passes
    }
}

/// A derived pass that reads something that moves runs as often as its most frequent reader.
fn rates(passes: &[Pass], behind: &[Vec<usize>], moves: &[bool], present: &[usize]) -> Vec<Rate> {
    let ticking =
        passes.iter().zip(behind).filter(|(pass, _)| matches!(pass.stage, Stage::Tick | Stage::AfterTick));
    let read_by_ticks: FxHashSet<_> = ticking.flat_map(|(_, behind)| behind).collect();
    let rate = |(index, pass): (usize, &Pass)| {
        let moves = moves[index];
        let reads_view = behind[index].iter().any(|&at| passes[at].command.reads_view());
        match pass.stage {
            Stage::Init => Rate::Init,
            Stage::Tick | Stage::AfterTick => Rate::Tick,
            Stage::Derive if pass.rate == Rate::Report => Rate::Report,
            Stage::Derive if moves && read_by_ticks.contains(&index) => Rate::Tick,
            Stage::Derive if !moves && !reads_view => Rate::Change,
            Stage::Derive if present.contains(&index) || !moves => Rate::Frame,
            Stage::Derive => Rate::Init,
        }
    };
    passes.iter().enumerate().map(rate).collect()
}
