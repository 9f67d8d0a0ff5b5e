//! Holds each output that has no wire to the limits of a pass, since `sample` may ask for any of them.

use rustc_hash::FxHashSet;

use super::limits;
use super::link::{Key, Linker, SymbolId};
use super::plan::{Binding, ResourceId};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::library::PortType;

/// `sample` binds its points and its results.
const PROBE_BUFFERS: usize = 2;

pub(super) fn check(linker: &mut Linker) -> Result<()> {
    let nodes = &linker.checked.nodes;
    let read: FxHashSet<_> =
        nodes.iter().flat_map(|node| &node.inputs).filter_map(|resolved| Some(resolved.wire?.node)).collect();
    let loose = (0..nodes.len()).filter(|node| !read.contains(node) && !nodes[*node].relays_interface());
    let errors = loose.filter_map(|node| check_outputs(linker, node).err());
    Error::unless_empty(errors.flat_map(|error| error.diagnostics).collect())
}

fn check_outputs(linker: &mut Linker, node: usize) -> Result<()> {
    let suppliers = suppliers_of(linker, node)?;
    linker.finish()?;
    for roots in suppliers {
        linker.check_evaluations(&roots)?;
        let bindings: Vec<&Binding> = linker.bindings_reached(&roots).collect();
        limits::check_bindings(bindings, PROBE_BUFFERS, &|id| is_buffer(linker, id), &super::LIMITS)
            .map_err(|diagnostic| {
                diagnostic.about("when it is sampled").about_node(&linker.node(node).name)
            })?;
    }
    Ok(())
}

/// The functions that each way of reading the node starts from.
fn suppliers_of(linker: &mut Linker, node: usize) -> Result<Vec<Vec<SymbolId>>, Diagnostic> {
    let mut suppliers = Vec::new();
    if let Some(evaluate) = linker.supplier(node, None, None)? {
        suppliers.push(vec![evaluate, linker.symbol(Key::AllInputs(node))]);
    }
    for (output, port_type) in linker.node(node).outputs.iter().enumerate() {
        let functions = match port_type {
            PortType::Interface(name) => {
                linker.library.interface(name)?.functions.iter().cloned().map(Some).collect()
            }
            _ => vec![None],
        };
        for function in functions {
            suppliers.extend(
                linker.supplier(node, Some(output), function.as_deref())?.map(|supplier| vec![supplier]),
            );
        }
    }
    Ok(suppliers)
}

fn is_buffer(linker: &Linker, id: &ResourceId) -> bool {
    let owner = linker.checked.index_of(&id.node).map(|node| linker.node(node));
    owner.is_some_and(|owner| owner.manifest.passes.buffers.0.contains_key(&*id.name))
}
