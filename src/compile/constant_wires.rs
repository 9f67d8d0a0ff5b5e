//! Finds the wires whose values cannot change while the graph runs, for manifests that ask with `animated::INPUT`.

use super::check::Checked;
use super::link::{Key, Linker};
use crate::library::{Library, Varies};

/// A wire is constant if all that lies behind it is arithmetic on values: no clock, and no node's texture or buffer.
pub(super) fn settle(checked: &mut Checked, library: &Library) {
    let mut constant = Vec::new();
    let mut linker = Linker::new(checked, library);
    for (node, instance) in checked.nodes.iter().enumerate() {
        if !instance.manifest.passes.constants.0.values().any(|formula| formula.text.contains("animated::")) {
            continue;
        }
        for (index, input) in instance.manifest.inputs.iter().enumerate() {
            if input.varies() == Varies::Uniform && instance.inputs[index].wire.is_some() {
                let reader = linker.symbol(Key::Input(node, index));
                // A fault behind it is for validation to report.
                if linker.finish().is_ok() && linker.bindings_reached(&[reader]).next().is_none() {
                    constant.push((node, index));
                }
            }
        }
    }
    for (node, index) in constant {
        checked.nodes[node].inputs[index].has_constant_wire = true;
    }
}
