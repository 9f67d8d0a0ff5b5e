//! Holds what the picture does not reach to the same limits as what it does, since `sample` or a bake may ask for it.

use rustc_hash::FxHashSet;

use super::link::{Key, Linker, SymbolId};
use super::plan::{Binding, ResourceId};
use super::{allocate, limits, steps};
use crate::fault::{Error, Fault, Result};
use crate::hash::hash_of;
use crate::library::PortType;

/// `sample` binds its points and its results.
const PROBE_BUFFERS: usize = 2;

pub(super) fn check(linker: &mut Linker) -> Result<()> {
    let nodes = &linker.checked.nodes;
    let read: FxHashSet<_> =
        nodes.iter().flat_map(|node| &node.inputs).filter_map(|fed| Some(fed.wire?.node)).collect();
    let mut faults = Vec::new();
    for (node, instance) in nodes.iter().enumerate() {
        let mut outcome = check_steps(linker, node);
        if !read.contains(&node) && !instance.relays_interface() {
            outcome = outcome.and_then(|()| check_outputs(linker, node));
        }
        faults.extend(outcome.err().into_iter().flat_map(|error| error.faults));
    }
    Error::unless_empty(faults)
}

fn check_steps(linker: &mut Linker, node: usize) -> Result<()> {
    let mut seen = FxHashSet::default();
    for draft in steps::expand(linker, node)?.iter().filter(|draft| seen.insert(hash_of(&draft.pass.work))) {
        linker.check_evaluations(&draft.entries)?;
        draft.pass.validate()?;
        limits::check_pass(&draft.pass, &|id| is_buffer(linker, id))?;
    }
    // Their sizes may follow from the nodes that are wired in.
    let mut names = linker.node(node).manifest.passes.resource_names();
    names.try_for_each(|name| allocate::resource(linker, node, name).map(drop))
}

fn check_outputs(linker: &mut Linker, node: usize) -> Result<()> {
    let suppliers = suppliers_of(linker, node)?;
    linker.finish()?;
    for roots in suppliers {
        linker.check_evaluations(&roots)?;
        let bindings: Vec<&Binding> = linker.bindings_reached(&roots).collect();
        limits::check_bindings(bindings, PROBE_BUFFERS, &|id| is_buffer(linker, id))
            .map_err(|fault| fault.about("when it is sampled").about_node(&linker.node(node).name))?;
    }
    Ok(())
}

/// The functions that each way of reading the node starts from.
fn suppliers_of(linker: &mut Linker, node: usize) -> Result<Vec<Vec<SymbolId>>, Fault> {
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
