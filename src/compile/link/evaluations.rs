//! Refuses a pass in which nodes that read their inputs at several points have multiplied out of hand.

use rustc_hash::FxHashMap;

use super::symbol::Role;
use super::{Linker, SymbolId};
use crate::diagnostic::Diagnostic;

/// Drivers inline every call, so past this a shader takes minutes to build.
const MAX_EVALUATIONS: u64 = 256;

impl Linker<'_> {
    /// Counts how often each node would be evaluated once every call is inlined.
    pub fn check_evaluations(&self, roots: &[SymbolId]) -> Result<(), Diagnostic> {
        let mut counts: FxHashMap<SymbolId, u64> = roots.iter().map(|&id| (id, 1)).collect();
        let mut readers: FxHashMap<SymbolId, usize> = FxHashMap::default();
        for id in self.reachable(roots).into_iter().rev() {
            let (symbol, count) = (&self.symbols[id.0], counts.get(&id).copied().unwrap_or(1));
            if let (Role::Supplier { .. }, Some(node), true) =
                (&symbol.role, symbol.node, count > MAX_EVALUATIONS)
            {
                return Err(self.too_many_evaluations(node, readers.get(&id).copied(), count));
            }
            // What is read at the origin is the same at every point, so drivers work it out once.
            let count = if matches!(symbol.role, Role::AtOrigin) { 1 } else { count };
            for next in symbol.references(id) {
                let total = counts.entry(next).or_default();
                *total = total.saturating_add(count);
                let is_same_node = symbol.node == self.symbols[next.0].node;
                let reader = if is_same_node { readers.get(&id).copied() } else { symbol.node };
                readers.extend(reader.map(|reader| (next, reader)));
            }
        }
        Ok(())
    }

    fn too_many_evaluations(&self, node: usize, reader: Option<usize>, count: u64) -> Diagnostic {
        let source = self.node(node);
        // A Cache would be evaluated as often as this node is, so it must come after the node's reader.
        let cached = reader.filter(|&reader| reader != node).unwrap_or(node);
        let wire = self.checked.nodes.iter().find_map(|next| {
            let (resolved, input) = (next.inputs.iter().zip(&next.manifest.inputs))
                .find(|(resolved, _)| resolved.wire.is_some_and(|wire| wire.node == cached))?;
            let (name, output) =
                (&self.node(cached).name, &self.node(cached).manifest.outputs[resolved.wire?.output].name);
            Some(format!("the wire from `{name}.{output}` to `{}.{}` needs a Cache", next.name, input.name))
        });
        let message = format!(
            "node `{}` would be evaluated {count} times in one pass, over the limit of {MAX_EVALUATIONS}",
            source.name
        );
        Diagnostic { help: wire, ..Diagnostic::new(message).on_node(&source.name) }
    }
}
