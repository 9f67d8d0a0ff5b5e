//! Places for nodes that have none.

use std::collections::{BTreeMap, HashMap};

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::{Graph, Node};

const COLUMN_WIDTH: f32 = 260.0;
const GAP: f32 = 40.0;

impl Graph {
    /// Puts each unplaced node one column right of its sources, below whatever is there already.
    pub fn place_missing_nodes(&mut self, height_of: impl Fn(&Node) -> f32) {
        let columns = self.columns();
        let mut bottoms: BTreeMap<i32, f32> = BTreeMap::new();
        for (node, [x, y]) in self.nodes.values().filter_map(|node| Some((node, node.at?))) {
            for column in [(x / COLUMN_WIDTH).floor(), (x / COLUMN_WIDTH).ceil()] {
                let bottom = bottoms.entry(column as i32).or_default();
                *bottom = bottom.max(y + height_of(node) + GAP);
            }
        }
        for (node, column) in self.nodes.values_mut().zip(columns).filter(|(node, _)| node.at.is_none()) {
            let bottom = bottoms.entry(column).or_default();
            node.at = Some([column as f32 * COLUMN_WIDTH, *bottom]);
            *bottom += height_of(node) + GAP;
        }
    }

    /// The length of the longest chain of wires into each node.
    fn columns(&self) -> Vec<i32> {
        let mut reads = DiGraph::<(), ()>::new();
        let ids: HashMap<&str, _> =
            self.nodes.keys().map(|name| (name.as_str(), reads.add_node(()))).collect();
        for name in self.nodes.keys() {
            for source in self.sources_of(name).filter_map(|source| ids.get(source)) {
                reads.add_edge(ids[name.as_str()], *source, ());
            }
        }
        let mut columns = vec![0; ids.len()];
        for id in kosaraju_scc(&reads).into_iter().flatten() {
            columns[id.index()] =
                reads.neighbors(id).map(|source| columns[source.index()] + 1).max().unwrap_or(0);
        }
        columns
    }
}
