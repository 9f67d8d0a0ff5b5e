//! Takes bypassed nodes out of a graph.

use std::borrow::Cow;

use crate::graph::{Graph, PortRef};
use crate::library::Library;

/// Their readers get what was wired into them, or else no wire.
pub(super) fn without_bypassed<'a>(graph: &'a Graph, library: &Library) -> Cow<'a, Graph> {
    if !graph.nodes.values().any(|node| node.is_bypassed) {
        return Cow::Borrowed(graph);
    }
    let mut kept = graph.clone();
    kept.nodes.retain(|_, node| !node.is_bypassed);
    for node in kept.nodes.values_mut() {
        node.wires.retain(|_, source| behind(graph, library, source).map(|found| *source = found).is_some());
    }
    Cow::Owned(kept)
}

/// What an output stands for, once bypassed nodes have handed their inputs on.
pub(crate) fn behind(graph: &Graph, library: &Library, source: &PortRef) -> Option<PortRef> {
    let mut source = source;
    // Bypassed nodes may form a cycle.
    for _ in 0..=graph.nodes.len() {
        let found = source.parts().and_then(|(name, output)| Some((graph.nodes.get(name)?, output)));
        let Some((node, output)) = found.filter(|(node, _)| node.is_bypassed) else {
            return Some(source.clone());
        };
        let manifest = library.manifest_from(graph.home, &node.kind).ok();
        // With no manifest, the names are all that there is to go by.
        let input = match &manifest {
            Some(manifest) => manifest.passed_through(output, |input| node.wires.contains_key(input))?,
            None => output,
        };
        source = node.wires.get(input)?;
    }
    None
}
