//! Refuses a pass in which nodes that read their inputs at several points have multiplied out of hand.

use std::collections::{HashMap, HashSet};

use super::symbol::Role;
use super::{Key, Linker, SymbolId};
use crate::compile::steps;
use crate::fault::{Error, Fault, Result};
use crate::library::PortType;

/// Drivers inline every call, so past this a shader takes minutes to build.
const MAX_EVALUATIONS: u64 = 256;

impl Linker<'_> {
    /// Counts the evaluations behind each node that no other reads, as if it were sampled or run.
    pub fn check_loose_ends(&mut self) -> Result<()> {
        let nodes = &self.checked.nodes;
        let read: HashSet<_> =
            nodes.iter().flat_map(|node| &node.inputs).filter_map(|fed| Some(fed.wire?.node)).collect();
        let mut faults = Vec::new();
        for (node, instance) in nodes.iter().enumerate() {
            let mut roots: Vec<_> =
                steps::expand(self, node)?.into_iter().map(|draft| draft.entries).collect();
            if !read.contains(&node) && !instance.relays_interface() {
                roots.extend(
                    self.supplier(node, None, None)?
                        .map(|evaluate| vec![evaluate, self.symbol(Key::AllInputs(node))]),
                );
                for (output, port_type) in instance.outputs.iter().enumerate() {
                    let functions = match port_type {
                        PortType::Interface(name) => {
                            self.library.interface(name)?.functions.iter().cloned().map(Some).collect()
                        }
                        _ => vec![None],
                    };
                    for function in functions {
                        roots.extend(
                            self.supplier(node, Some(output), function.as_deref())?
                                .map(|supplier| vec![supplier]),
                        );
                    }
                }
            }
            self.finish()?;
            faults.extend(roots.iter().find_map(|roots| self.check_evaluations(roots).err()));
        }
        Error::unless_empty(faults)
    }

    /// Counts how often each node would be evaluated once every call is inlined.
    pub fn check_evaluations(&self, roots: &[SymbolId]) -> Result<(), Fault> {
        let mut counts: HashMap<SymbolId, u64> = roots.iter().map(|&id| (id, 1)).collect();
        let mut readers: HashMap<SymbolId, usize> = HashMap::new();
        for id in self.reachable(roots).into_iter().rev() {
            let (symbol, count) = (&self.symbols[id.0], counts.get(&id).copied().unwrap_or(1));
            if let (Role::Supplier { .. }, Some(node), true) =
                (&symbol.role, symbol.node, count > MAX_EVALUATIONS)
            {
                return Err(self.too_many_evaluations(node, readers.get(&id).copied(), count));
            }
            for next in symbol.references(id) {
                let total = counts.entry(next).or_default();
                *total = total.saturating_add(count);
                readers.extend(symbol.node.map(|reader| (next, reader)));
            }
        }
        Ok(())
    }

    fn too_many_evaluations(&self, node: usize, reader: Option<usize>, count: u64) -> Fault {
        let source = self.node(node);
        let mut readers = reader.map(|reader| self.node(reader)).into_iter().chain(&self.checked.nodes);
        let wire = readers.find_map(|reader| {
            let (fed, input) = (reader.inputs.iter().zip(&reader.manifest.inputs))
                .find(|(fed, _)| fed.wire.is_some_and(|wire| wire.node == node))?;
            let output = &source.manifest.outputs[fed.wire?.output].name;
            Some(format!(
                "the wire from `{}.{output}` to `{}.{}` needs a Cache",
                source.name, reader.name, input.name
            ))
        });
        let message = format!(
            "node `{}` would be evaluated {count} times in one pass, over the limit of {MAX_EVALUATIONS}",
            source.name
        );
        Fault { help: wire, ..Fault::new(message).on_node(&source.name) }
    }
}
