//! Keeps the passes that the result depends on, and works out what makes each one run.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Walker};
use rustc_hash::{FxHashMap, FxHashSet};

use super::link::Linker;
use super::plan::{Causes, Pass, Rate, Report, ResourceId, Stage, Work};
use super::steps::{self, Draft};
use crate::fault::Result;

#[derive(Default)]
pub(super) struct Schedule {
    pub passes: Vec<Pass>,
    pub present: Vec<usize>,
    pub culled: Vec<String>,
    pub reports: Vec<Report>,
}

pub(super) fn schedule(linker: &mut Linker, results: &[ResourceId]) -> Result<Schedule> {
    let Schedule { mut passes, culled, mut reports, .. } = cull(linker, results)?;
    let sources = Sources::new(&passes);
    reports.iter_mut().for_each(|report| report.needs = sources.behind([&report.buffer]));
    let present = sources.behind(results);
    let behind: Vec<_> = passes.iter().map(|pass| sources.behind(pass.work.resources())).collect();

    let causes = behind.iter().map(|behind| Causes {
        fingerprint: 0,
        reads_clock: behind.iter().any(|&index| passes[index].work.moves()),
        state: (behind.iter().flat_map(|&index| passes[index].work.reads()))
            .filter(|id| !sources.resources.contains_key(*id))
            .cloned()
            .collect(),
    });
    let causes: Vec<_> = causes.collect();
    let rates = rates(&passes, &behind, &causes, &present);

    for (((pass, needs), causes), rate) in passes.iter_mut().zip(behind).zip(causes).zip(rates) {
        (pass.needs, pass.causes, pass.rate) = (needs, causes, rate);
    }
    Ok(Schedule { passes, present, culled, reports })
}

/// Works back from the result: a pass lives if it writes what a living pass uses.
fn cull(linker: &mut Linker, results: &[ResourceId]) -> Result<Schedule> {
    let mut drafts: BTreeMap<usize, Vec<Draft>> = BTreeMap::new();
    let mut needed = FxHashSet::from_iter(results.iter().cloned());
    let mut pending = results.to_vec();
    while let Some(id) = pending.pop() {
        let Some(node) = linker.checked.index_of(&id.node) else { continue };
        if let Entry::Vacant(entry) = drafts.entry(node) {
            entry.insert(steps::expand(linker, node)?);
        }
        for draft in
            drafts[&node].iter().filter(|draft| draft.pass.work.writes().any(|written| *written == id))
        {
            pending.extend(draft.pass.work.resources().filter(|&used| needed.insert(used.clone())).cloned());
        }
    }

    let reports = add_reports(linker, &mut drafts, &mut needed)?;

    // A texture that is only written along with others needs no mips.
    let readers = drafts.values().flatten().map(|draft| &draft.pass.work);
    let readers = readers.filter(|work| !work.makes_mips() && work.writes().any(|id| needed.contains(id)));
    let read: FxHashSet<_> = readers.flat_map(Work::reads).cloned().collect();

    let (mut passes, mut culled, mut counted) = (Vec::new(), BTreeSet::new(), FxHashSet::default());
    for (node, instance) in linker.checked.nodes.iter().enumerate() {
        if !drafts.contains_key(&node) && instance.manifest.passes.resource_names().next().is_some() {
            culled.insert(format!("{}: every step", instance.name));
        }
        for Draft { pass, entries } in drafts.remove(&node).unwrap_or_default() {
            let wanted = if pass.work.makes_mips() && pass.stage == Stage::Derive { &read } else { &needed };
            if pass.work.writes().any(|id| wanted.contains(id)) {
                if counted.insert(entries.clone()) {
                    linker.check_evaluations(&entries)?;
                }
                passes.push(pass);
            } else if instance.probe_shader.is_none() {
                culled.insert(format!("{}: {}", pass.node, pass.name));
            }
        }
    }
    Ok(Schedule { passes, present: Vec::new(), culled: culled.into_iter().collect(), reports })
}

/// A node that is in use reports what it can from the passes that run anyway. It wakes nothing else.
fn add_reports(
    linker: &mut Linker,
    drafts: &mut BTreeMap<usize, Vec<Draft>>,
    needed: &mut FxHashSet<ResourceId>,
) -> Result<Vec<Report>> {
    let living =
        drafts.values().flatten().filter(|draft| draft.pass.work.writes().any(|id| needed.contains(id)));
    let entries: Vec<_> = living.flat_map(|draft| draft.entries.iter().copied()).collect();
    let mut reports = Vec::new();
    for node in BTreeSet::from_iter(linker.nodes_reached(&entries)) {
        // Plots are for the editor, which never samples.
        let is_seen = linker.target.focus().is_none();
        for declared in linker.node(node).manifest.passes.reports.iter().filter(|it| is_seen || !it.is_plot) {
            let buffer = linker.resource_id(node, &declared.buffer)?;
            if !needed.contains(&buffer) {
                let own = match drafts.entry(node) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => entry.insert(steps::expand(linker, node)?),
                };
                let passes = own.iter_mut().map(|draft| &mut draft.pass);
                let writers: Vec<_> =
                    passes.filter(|pass| pass.work.writes().any(|id| *id == buffer)).collect();
                let is_free = |pass: &&mut Pass| {
                    pass.stage == Stage::Derive
                        && pass.work.resources().all(|id| *id == buffer || needed.contains(id))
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
                needs: Vec::new(),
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
            derived.map(|(index, pass)| (graph.add_node(Some(index)), &pass.work)).collect();
        for &(pass, work) in &derived {
            for id in work.writes() {
                let resource = *resources.entry(id.clone()).or_insert_with(|| graph.add_node(None));
                graph.add_edge(resource, pass, ());
            }
        }
        for &(pass, work) in &derived {
            graph.extend_with_edges(work.resources().filter_map(|id| Some((pass, *resources.get(id)?))));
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
fn rates(passes: &[Pass], behind: &[Vec<usize>], causes: &[Causes], present: &[usize]) -> Vec<Rate> {
    let ticking =
        passes.iter().zip(behind).filter(|(pass, _)| matches!(pass.stage, Stage::Tick | Stage::AfterTick));
    let read_by_ticks: FxHashSet<_> = ticking.flat_map(|(_, behind)| behind).collect();
    let rate = |(index, pass): (usize, &Pass)| {
        let moves = causes[index].reads_clock || !causes[index].state.is_empty();
        let reads_view = behind[index].iter().any(|&at| passes[at].work.reads_view());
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
