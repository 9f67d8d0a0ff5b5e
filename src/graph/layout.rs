//! Places for nodes: in columns that run from sources to readers, each node level with the ports that it feeds.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::Graph;

const COLUMN_WIDTH: f32 = 270.0;
const GAP: f32 = 34.0;
/// A wire that skips up to this many columns gets a lane through them.
const LONGEST_LANE: usize = 8;

/// A node's height, and how far down it each of its ports lies.
#[derive(Clone, Default)]
pub(crate) struct Footprint {
    pub height: f32,
    /// The order of a graph's own ports, from the top, is that of its inputs and outputs as a node.
    pub is_port: bool,
    pub inputs: BTreeMap<String, f32>,
    pub outputs: BTreeMap<String, f32>,
}

struct Wire {
    source: usize,
    reader: usize,
    /// How far down their nodes its two ends lie.
    ends: [f32; 2],
}

impl Graph {
    /// Lays the unplaced nodes out below the others.
    pub fn place_missing_nodes(&mut self, footprint: impl Fn(&str) -> Footprint) {
        let missing = self.nodes.iter().filter(|(_, node)| node.at.is_none());
        let missing: BTreeSet<_> = missing.map(|(name, _)| name.clone()).collect();
        if !missing.is_empty() {
            let bottom =
                |(name, node): (&String, &super::Node)| Some(node.at?[1] + footprint(name).height + GAP);
            let top = self.nodes.iter().filter_map(bottom).reduce(f32::max).unwrap_or(0.0);
            self.arrange(&missing, [self.top_left()[0], top], footprint);
        }
    }

    pub fn arrange(
        &mut self,
        names: &BTreeSet<String>,
        corner: [f32; 2],
        footprint: impl Fn(&str) -> Footprint,
    ) {
        let names: Vec<_> = names.iter().filter(|name| self.nodes.contains_key(*name)).collect();
        let footprints: Vec<_> = names.iter().map(|name| footprint(name)).collect();
        let mut wires = Vec::new();
        for (reader, name) in names.iter().enumerate() {
            wires.extend(self.nodes[*name].wires.iter().filter_map(|(input, source)| {
                let (source, output) = source.parts()?;
                let source = names.binary_search_by(|name| name.as_str().cmp(source)).ok()?;
                let ends = [footprints[source].outputs.get(output), footprints[reader].inputs.get(input)];
                Some(Wire { source, reader, ends: ends.map(|end| end.copied().unwrap_or(0.0)) })
            }));
        }
        let mut columns = columns_from_right(names.len(), &wires);
        let is_port = |node: &usize| footprints[*node].is_port;
        let (inlets, outlets): (Vec<_>, Vec<_>) =
            (0..names.len()).filter(is_port).partition(|&node| self.nodes[names[node]].wires.is_empty());
        let leftmost =
            (0..names.len()).filter(|node| !inlets.contains(node)).map(|node| columns[node] + 1).max();
        inlets.iter().for_each(|&node| columns[node] = leftmost.unwrap_or(0));
        wires.retain(|wire| columns[wire.source] > columns[wire.reader]);
        let mut tops = tops(&columns, &wires, &footprints);
        for mut ports in [inlets, outlets] {
            let mut locations: Vec<_> = ports.iter().map(|&node| tops[node]).collect();
            let before = |node: usize| self.nodes[names[node]].at.map_or(f32::MAX, |[_, y]| y);
            locations.sort_by(f32::total_cmp);
            ports.sort_by(|&a, &b| before(a).total_cmp(&before(b)));
            ports.into_iter().zip(locations).for_each(|(node, top)| tops[node] = top);
        }
        let (last, highest) =
            (columns.iter().max().unwrap_or(&0), tops.iter().copied().fold(f32::MAX, f32::min));
        for ((name, column), top) in names.into_iter().zip(&columns).zip(tops) {
            let at = [corner[0] + (last - column) as f32 * COLUMN_WIDTH, corner[1] + top - highest];
            self.nodes.entry(name.clone()).and_modify(|node| node.at = Some(at.map(f32::round)));
        }
    }
}

/// The length of the longest chain of wires out of each node.
fn columns_from_right(count: usize, wires: &[Wire]) -> Vec<usize> {
    let mut feeds = DiGraph::<(), ()>::new();
    let ids: Vec<_> = (0..count).map(|_| feeds.add_node(())).collect();
    feeds.extend_with_edges(wires.iter().map(|wire| (ids[wire.source], ids[wire.reader])));
    let mut columns = vec![None; count];
    for id in kosaraju_scc(&feeds).into_iter().flatten() {
        columns[id.index()] =
            feeds.neighbors(id).filter_map(|reader| Some(columns[reader.index()]? + 1)).max().or(Some(0));
    }
    columns.into_iter().flatten().collect()
}

fn tops(columns: &[usize], wires: &[Wire], footprints: &[Footprint]) -> Vec<f32> {
    // What each column holds: a node, or else the lane of a wire.
    let mut members = BTreeMap::<usize, Vec<Result<usize, usize>>>::new();
    let mut leaving = vec![Vec::new(); columns.len()];
    columns.iter().enumerate().for_each(|(node, &column)| members.entry(column).or_default().push(Ok(node)));
    for (index, wire) in wires.iter().enumerate() {
        leaving[wire.source].push(index);
        let skipped = columns[wire.reader] + 1..columns[wire.source];
        if skipped.len() <= LONGEST_LANE {
            skipped.for_each(|column| members.entry(column).or_default().push(Err(index)));
        }
    }
    let (mut tops, mut lanes) = (vec![0.0; columns.len()], vec![None; wires.len()]);
    for column in members.into_values() {
        let level = |wire: usize| lanes[wire].unwrap_or(tops[wires[wire].reader] + wires[wire].ends[1]);
        let wish = |member: Result<usize, usize>| match member {
            Err(wire) => (member, level(wire), -0.8 * GAP),
            Ok(node) => {
                let own: &Vec<usize> = &leaving[node];
                let sum: f32 = own.iter().map(|&wire| level(wire) - wires[wire].ends[0]).sum();
                (member, sum / own.len().max(1) as f32, footprints[node].height)
            }
        };
        let mut wishes: Vec<_> = column.into_iter().map(wish).collect();
        let port = |member: Result<usize, usize>| {
            member.ok().and_then(|node| leaving[node].first()).map_or(0.0, |&wire| wires[wire].ends[0])
        };
        wishes.sort_by(|a, b| (a.1 + port(a.0)).total_cmp(&(b.1 + port(b.0))));
        for (top, (member, ..)) in
            stacked(wishes.iter().map(|&(_, top, height)| (top, height + GAP))).into_iter().zip(&wishes)
        {
            match *member {
                Ok(node) => tops[node] = top,
                Err(wire) => lanes[wire] = Some(top),
            }
        }
    }
    tops
}

/// The tops nearest to those wished for that keep boxes in order and apart, by pooling adjacent violators.
fn stacked(boxes: impl Iterator<Item = (f32, f32)>) -> Vec<f32> {
    let (mut pools, mut offsets, mut offset) = (Vec::<(f32, usize)>::new(), Vec::new(), 0.0);
    for (wish, height) in boxes {
        let (mut sum, mut count) = (wish - offset, 1);
        while let Some((above, many)) =
            pools.pop_if(|(above, many)| *above / *many as f32 > sum / count as f32)
        {
            sum += above;
            count += many;
        }
        pools.push((sum, count));
        offsets.push(offset);
        offset += height;
    }
    let starts = pools.into_iter().flat_map(|(sum, count)| std::iter::repeat_n(sum / count as f32, count));
    starts.zip(offsets).map(|(start, offset)| start + offset).collect()
}
