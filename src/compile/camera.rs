//! The node that the scene's `camera` names. Any will do that has the right outputs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::check::Checked;
use super::flatten::Flat;
use super::instance::Wire;
use super::target::find;
use crate::diagnostic::Diagnostic;
use crate::graph::PortRef;
use crate::library::PortType;

const OUTPUTS: [(&str, PortType); 4] = [
    ("position", PortType::Vec3),
    ("target", PortType::Vec3),
    ("fov", PortType::Float),
    ("up", PortType::Vec3),
];

/// By name.
pub(super) fn outputs(
    checked: &Checked,
    flat: &Flat,
    node: &str,
) -> Result<FxHashMap<&'static str, Wire>, Diagnostic> {
    let output = |(name, port_type): (&'static str, PortType)| {
        let reference = PortRef::new(node, name);
        let wire = find(checked, flat, &reference)?;
        if *checked.type_of(wire) != port_type {
            return Err(Diagnostic::new(format!("`{reference}` must be a {port_type}")));
        }
        Ok((name, wire))
    };
    OUTPUTS.into_iter().map(output).collect()
}

/// The camera's node and all that it reads.
pub(super) fn behind<'a>(flat: &'a Flat, node: &str) -> FxHashSet<&'a str> {
    let outputs = OUTPUTS.iter().filter_map(|(name, _)| flat.resolve(&PortRef::new(node, name)).ok());
    let nodes = outputs.filter_map(|output| Some(flat.graph.nodes.get_key_value(output.node()?)?.0.as_str()));
    let (mut pending, mut behind) = (Vec::from_iter(nodes), FxHashSet::default());
    while let Some(name) = pending.pop() {
        if behind.insert(name) {
            pending.extend(flat.graph.sources_of(name));
        }
    }
    behind
}
