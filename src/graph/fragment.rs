//! Some of a graph's nodes, as a graph of their own.

use std::collections::{BTreeMap, BTreeSet};

use super::{Graph, PortRef};

impl Graph {
    /// The nodes keep all their wires, those from outside too.
    pub fn fragment(&self, names: &BTreeSet<String>) -> Self {
        let nodes = names.iter().filter_map(|name| Some((name.clone(), self.nodes.get(name)?.clone())));
        Self { folder: self.folder.clone(), nodes: nodes.collect(), ..Self::default() }
    }

    pub fn top_left(&self) -> [f32; 2] {
        let locations = self.nodes.values().filter_map(|node| node.at);
        locations.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]).unwrap_or_default()
    }

    /// Adds the nodes under free names, which it returns by their old ones. A wire from outside them is kept if its
    /// source is here.
    pub fn merge(&mut self, mut fragment: Self, at: [f32; 2]) -> BTreeMap<String, String> {
        let corner = fragment.top_left();
        let mut names = BTreeMap::<String, String>::new();
        for name in fragment.nodes.keys() {
            let is_taken = |free: &str| {
                self.nodes.contains_key(free)
                    || (free != name && fragment.nodes.contains_key(free))
                    || names.values().any(|given| given == free)
            };
            names.insert(name.clone(), super::free_name(name, is_taken));
        }
        for node in fragment.nodes.values_mut() {
            let is_here = |from: &str| names.contains_key(from) || self.nodes.contains_key(from);
            node.wires.retain(|_, source| source.node().is_some_and(is_here));
            let moved = |from: [f32; 2]| [0, 1].map(|axis| (from[axis] - corner[axis] + at[axis]).round());
            node.at = Some(moved(node.at.unwrap_or(corner)));
            // Only a wire that has moved as a whole keeps its way.
            let source_of = |input: &String| node.wires.get(input)?.node();
            node.via.retain(|input, _| source_of(input).is_some_and(|from| names.contains_key(from)));
            node.via.values_mut().flatten().for_each(|point| *point = moved(*point));
        }
        fragment.redirect(|node, output| Some(PortRef::new(names.get(node)?, output)));
        self.nodes.extend(fragment.nodes.into_iter().map(|(name, node)| (names[&name].clone(), node)));
        names
    }
}
