//! Which wires can be, and why others cannot.

use crate::diagnostic::Diagnostic;
use crate::graph::{Graph, Node, PortRef};
use crate::library::{Library, Manifest, PortType, Varies};

/// A port of a node.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::editor) struct End {
    pub node: String,
    pub port: String,
    pub is_input: bool,
}

impl End {
    pub fn output(reference: &PortRef) -> Option<Self> {
        reference.parts().map(|(node, port)| Self { node: node.into(), port: port.into(), is_input: false })
    }

    pub fn reference(&self) -> PortRef {
        PortRef::new(&self.node, &self.port)
    }

    /// A port of the other sort.
    pub fn facing(&self, node: &str, port: &str) -> Self {
        Self { node: node.into(), port: port.into(), is_input: !self.is_input }
    }

    fn manifest(&self, graph: &Graph, library: &Library) -> Result<std::sync::Arc<Manifest>, Diagnostic> {
        let node = graph.nodes.get(&self.node).ok_or_else(|| graph.no_such_node(&self.node))?;
        library.manifest_from(graph.home, &node.kind)
    }

    pub fn port_type(&self, graph: &Graph, library: &Library) -> Result<PortType, Diagnostic> {
        let manifest = self.manifest(graph, library)?;
        if self.is_input {
            return Ok(manifest.inputs[manifest.find_input(&self.port)?].port_type.clone());
        }
        let index = manifest
            .output(&self.port)
            .ok_or_else(|| Diagnostic::new(format!("there is no output `{}`", self.reference())))?;
        Ok(manifest.outputs[index].port_type.clone())
    }
}

pub(in crate::editor) fn check_wire(
    graph: &Graph,
    library: &Library,
    a: &End,
    b: &End,
) -> Result<(), Diagnostic> {
    if a.is_input == b.is_input {
        return Err(Diagnostic::new("a wire runs from an output to an input"));
    }
    let (source, reader) = if a.is_input { (b, a) } else { (a, b) };
    let (gives, takes) = (source.port_type(graph, library)?, reader.port_type(graph, library)?);
    let manifest = reader.manifest(graph, library)?;
    let input = &manifest.inputs[manifest.find_input(&reader.port)?];
    // One of the graph's own inputs may hand a value on.
    if input.varies() == Varies::Static && gives != PortType::Anything {
        return Err(Diagnostic::new(format!("`{}` is static, so it takes no wire", reader.reference())));
    }
    if !takes.accepts(&gives) {
        return Err(PortType::mismatch(&format!("`{}`", source.reference()), &gives, &takes)
            .about(format_args!("`{}`", reader.reference())));
    }
    let is_delayed = |node: &Node, input: &str| {
        library.manifest_from(graph.home, &node.kind).is_ok_and(|it| it.may_close_loop(input))
    };
    let cycle = graph.check_cycle(&source.reference(), &reader.node, &reader.port, is_delayed);
    cycle.map_err(|diagnostic| Diagnostic {
        help: input.cycle_help.clone().or(diagnostic.help.clone()),
        ..diagnostic
    })
}

pub(in crate::editor) fn join(
    graph: &mut Graph,
    library: &Library,
    a: &End,
    b: &End,
) -> Result<(), Diagnostic> {
    check_wire(graph, library, a, b)?;
    let (source, reader) = if a.is_input { (b, a) } else { (a, b) };
    graph.connect(&source.reference(), &reader.node, &reader.port);
    Ok(())
}

/// The ports of a kind that a wire from `end` could go to, with its namesake first.
pub(in crate::editor) fn fitting_ports<'a>(
    manifest: &'a Manifest,
    end: &End,
    held: &PortType,
) -> Vec<&'a str> {
    let mut ports: Vec<&str> = if end.is_input {
        let outputs =
            manifest.outputs.iter().filter(|output| !output.is_outline && held.accepts(&output.port_type));
        outputs.map(|output| output.name.as_str()).collect()
    } else {
        let inputs = manifest
            .inputs
            .iter()
            .filter(|input| input.varies() != Varies::Static || *held == PortType::Anything);
        inputs.filter(|input| input.port_type.accepts(held)).map(|input| input.name.as_str()).collect()
    };
    ports.sort_by_key(|port| *port != end.port);
    ports
}

/// Puts a node into the wire that ends at `reader`, or leaves the graph as it was.
pub(in crate::editor) fn insert(
    graph: &mut Graph,
    library: &Library,
    name: &str,
    reader: &End,
) -> Result<(), Diagnostic> {
    let misfit = || Diagnostic::new(format!("`{name}` has no input and output that fit this wire"));
    let wire = graph.nodes.get(&reader.node).and_then(|node| End::output(node.wires.get(&reader.port)?));
    let source = wire.ok_or_else(misfit)?;
    let manifest = reader.facing(name, "").manifest(graph, library)?;
    let mut changed = graph.clone();
    for end in [&source, reader] {
        let port =
            *fitting_ports(&manifest, end, &end.port_type(graph, library)?).first().ok_or_else(misfit)?;
        join(&mut changed, library, end, &end.facing(name, port))?;
    }
    *graph = changed;
    Ok(())
}
