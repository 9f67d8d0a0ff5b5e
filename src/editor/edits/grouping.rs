//! Making a graph of some nodes, and choosing the ports that it has as a node.

use std::collections::{BTreeMap, BTreeSet};

use crate::compile::{output_node, picture_output};
use crate::diagnostic::Diagnostic;
use crate::graph::{CAMERA, CAMERA_FOLLOW, Graph, Node, PortRef, Value, free_name};
use crate::library::{Library, Manifest, Role};

/// How far the ports stand from the nodes, and from each other.
const PORT_SPACING: [f32; 2] = [270.0, 130.0];

fn port_kind(library: &Library, is_inlet: bool) -> Result<String, Diagnostic> {
    let fits =
        |role: &Role| if is_inlet { matches!(role, Role::Inlet) } else { matches!(role, Role::Outlet) };
    let kinds = library.manifests().filter(|manifest| fits(&manifest.role));
    let kind = kinds.min_by_key(|manifest| !library.is_built_in(manifest));
    Ok(kind.ok_or_else(|| Diagnostic::new("the library has no nodes for a graph's ports"))?.kind.clone())
}

/// The ports on one side of a graph.
struct Ports {
    kind: String,
    at: [f32; 2],
    /// For each output that passes through: the port's name and its node's.
    by_source: BTreeMap<PortRef, (String, String)>,
}

impl Ports {
    fn of(&mut self, source: &PortRef, inner: &mut Graph) -> (String, String) {
        if !self.by_source.contains_key(source) {
            let (node, output) = source.parts().unwrap_or_default();
            let wanted = if output == "value" { node.replace('.', "_") } else { output.to_owned() };
            let port = free_name(&wanted, |name| self.by_source.values().any(|(port, _)| port == name));
            let name = inner.free_name(&port);
            let values = (name != port).then(|| ("name".to_owned(), Value::Text(port.clone())));
            let node = Node {
                kind: self.kind.clone(),
                at: Some(self.at),
                values: values.into_iter().collect(),
                ..Node::default()
            };
            inner.nodes.insert(name.clone(), node);
            self.at[1] += PORT_SPACING[1];
            self.by_source.insert(source.clone(), (port, name));
        }
        self.by_source[source].clone()
    }
}

/// Replaces nodes with one of a new `kind`. Returns its name, and the graph that the kind must be saved as.
pub(in crate::editor) fn group(
    graph: &mut Graph,
    library: &Library,
    names: &BTreeSet<String>,
    kind: &str,
) -> Result<(String, Graph), Diagnostic> {
    let mut inner = graph.fragment(names);
    // This graph's own ports stay where they are, and so does its camera.
    inner.nodes.retain(|name, _| {
        graph.named_by(CAMERA) != Some(name)
            && !library.manifest_of(graph, name).is_some_and(|it| it.is_relay())
    });
    let names: BTreeSet<_> = inner.nodes.keys().cloned().collect();
    let is_inside = |source: &PortRef| source.node().is_some_and(|node| names.contains(node));
    let [left, top] = inner.top_left();
    let right = inner.nodes.values().filter_map(|node| node.at).fold(left, |right, at| right.max(at[0]));
    let ports = |is_inlet, x| {
        port_kind(library, is_inlet).map(|kind| Ports { kind, at: [x, top], by_source: BTreeMap::new() })
    };
    let (mut inlets, mut outlets) =
        (ports(true, left - PORT_SPACING[0])?, ports(false, right + PORT_SPACING[0])?);

    let mut stand_in =
        Node { kind: kind.to_owned(), at: Some([left.midpoint(right).round(), top]), ..Node::default() };
    for reader in &names {
        for (input, source) in graph.nodes[reader].wires.iter().filter(|(_, source)| !is_inside(source)) {
            let (port, inlet) = inlets.of(source, &mut inner);
            inner.connect(&PortRef::new(inlet, "value"), reader, input);
            stand_in.wires.insert(port, source.clone());
        }
    }

    let first_output = |name: &String| {
        let manifest = library.manifest_of(graph, name)?;
        Some(PortRef::new(name, &manifest.outputs.first()?.name))
    };
    let shown = picture_output(graph, library).or_else(|| first_output(output_node(graph, library)?));
    let followed = graph.followed_position();
    let readers = graph.nodes.iter().filter(|(name, _)| !names.contains(*name));
    let read = readers.flat_map(|(_, node)| node.wires.values().cloned());
    let mut leaving: Vec<_> =
        shown.into_iter().chain(followed).chain(read).filter(|source| is_inside(source)).collect();
    if leaving.is_empty() {
        let is_read =
            |name: &String| names.iter().any(|reader| graph.sources_of(reader).any(|source| source == name));
        leaving.extend(names.iter().filter(|name| !is_read(name)).filter_map(first_output));
    }
    if leaving.is_empty() {
        return Err(Diagnostic::new("a group needs a node with an output"));
    }
    for source in &leaving {
        let (_, outlet) = outlets.of(source, &mut inner);
        inner.connect(source, &outlet, "value");
    }

    graph.nodes.retain(|name, _| !names.contains(name));
    let name = graph.free_name(kind);
    graph.redirect(|node, output| {
        Some(PortRef::new(&name, &outlets.by_source.get(&PortRef::new(node, output))?.0))
    });
    graph.nodes.insert(name.clone(), stand_in);
    graph.output =
        graph.output.take().map(|output| if names.contains(&output) { name.clone() } else { output });
    if graph.followed().is_some_and(|followed| names.contains(followed)) {
        graph.set_scene(CAMERA_FOLLOW, Value::Text(name.clone()));
    }
    Ok((name, inner))
}

/// Makes a node's input one of the graph's own, with its present value as the default.
pub(in crate::editor) fn expose(
    graph: &mut Graph,
    library: &Library,
    name: &str,
    input: &str,
) -> Result<(), Diagnostic> {
    let kind = port_kind(library, true)?;
    let others = graph.nodes.values().filter(|node| node.kind == kind).filter_map(|node| node.at);
    let lowest = others.max_by(|a, b| a[1].total_cmp(&b[1]));
    let [left, top] = graph.top_left();
    let at = lowest.map_or([left - PORT_SPACING[0], top], |[x, y]| [x, y + PORT_SPACING[1]]);
    let inlet = graph.free_name(input);
    graph.nodes.insert(inlet.clone(), Node { kind, at: Some(at), ..Node::default() });
    graph.connect(&PortRef::new(inlet, "value"), name, input);
    Ok(())
}

/// Undoes `expose`. The graph keeps its input if another node reads it too.
pub(in crate::editor) fn conceal(graph: &mut Graph, name: &str, input: &str) {
    let source = graph.nodes.get(name).and_then(|node| node.wires.get(input)?.node());
    let Some(inlet) = source.map(str::to_owned) else { return };
    graph.disconnect(name, input);
    if !graph.nodes.keys().any(|reader| graph.sources_of(reader).any(|source| source == inlet)) {
        graph.remove_node(&inlet);
    }
}

/// Moves the wires and values of a kind's nodes to a port that has had its name changed.
pub(in crate::editor) fn follow_renamed_port(graph: &mut Graph, old: &Manifest, new: &Manifest) {
    let renamed = |names: fn(&Manifest) -> BTreeSet<&String>| {
        let (before, after) = (names(old), names(new));
        let (gone, come) =
            (Vec::from_iter(before.difference(&after)), Vec::from_iter(after.difference(&before)));
        if let ([gone], [come]) = (&gone[..], &come[..]) {
            Some((gone.to_string(), come.to_string()))
        } else {
            None
        }
    };
    let users = graph.nodes.iter().filter(|(_, node)| node.kind.eq_ignore_ascii_case(&old.kind));
    let users: Vec<_> = users.map(|(name, _)| name.clone()).collect();
    if let Some((gone, come)) = renamed(|it| it.outputs.iter().map(|output| &output.name).collect()) {
        graph.redirect(|node, output| {
            (output == gone && users.iter().any(|it| it == node)).then(|| PortRef::new(node, &come))
        });
    }
    if let Some((gone, come)) = renamed(|it| it.inputs.iter().map(|input| &input.name).collect()) {
        for (_, node) in graph.nodes.iter_mut().filter(|(name, _)| users.contains(name)) {
            let (wire, value) = (node.wires.remove(&gone), node.values.remove(&gone));
            node.wires.extend(wire.map(|source| (come.clone(), source)));
            node.values.extend(value.map(|value| (come.clone(), value)));
        }
    }
}
