//! Putting a group's nodes in its place.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::editor::canvas::footprint;
use crate::graph::{CAMERA, CAMERA_FOLLOW, Graph, PortRef, Value};
use crate::library::{Group, Library, Manifest, Role, file_from};
use crate::project::{path_in, with_paths};

/// What a port of the group hands on.
#[derive(Clone)]
enum Feed {
    /// From outside the group.
    Wire(PortRef),
    Value(Value),
    Nothing,
}

fn give(graph: &mut Graph, (node, input): &(String, String), feed: &Feed) {
    graph.disconnect(node, input);
    match feed {
        Feed::Wire(source) => graph.connect(source, node, input),
        Feed::Value(value) => graph.set_value(node, input, value.clone()),
        Feed::Nothing => {}
    }
}

/// Each as a node and its input.
fn readers_of(graph: &Graph, source: &PortRef) -> Vec<(String, String)> {
    let wires = graph.nodes.iter().flat_map(|(name, node)| node.wires.iter().map(move |wire| (name, wire)));
    wires
        .filter(|(_, (_, from))| *from == source)
        .map(|(name, (input, _))| (name.clone(), input.clone()))
        .collect()
}

/// The group's graph, with paths and kinds that mean the same in the graph round it.
fn nodes_for(graph: &Graph, library: &Library, group: &Group) -> Result<Graph, Diagnostic> {
    for node in group.graph.nodes.values() {
        let [inside, outside] =
            [group.graph.home, graph.home].map(|home| library.manifest_from(home, &node.kind).ok());
        if inside.as_ref().map(|it| it.root) != outside.as_ref().map(|it| it.root) {
            return Err(Diagnostic::new(format!("outside the group, `{}` is another node", node.kind)));
        }
    }
    let mut inner = with_paths(&group.graph, library, |file| {
        file.is_relative().then(|| path_in(graph, &file_from(&group.graph.folder, file)))
    });
    inner.place_missing_nodes(footprint(&inner, library));
    Ok(inner)
}

/// Returns the names of the nodes that came out. The group's own file stays.
pub(in crate::editor) fn ungroup(
    graph: &mut Graph,
    library: &Library,
    name: &str,
) -> Result<BTreeSet<String>, Diagnostic> {
    let node = graph.nodes.get(name).ok_or_else(|| graph.no_such_node(name))?.clone();
    let manifest: Arc<Manifest> = library.manifest_from(graph.home, &node.kind)?;
    let (Role::Group(group), false) = (&manifest.role, node.is_bypassed) else {
        return Err(Diagnostic::new(format!("`{name}` is no group, or is bypassed")));
    };
    let inner = nodes_for(graph, library, group)?;
    let is_port =
        |inner_name: &String| group.inlets.contains(inner_name) || group.outlets.contains(inner_name);
    let kept = inner.fragment(&inner.nodes.keys().filter(|it| !is_port(it)).cloned().collect());

    // What stands to the right makes room.
    let ([left, top], corner) = (node.at.unwrap_or_default(), kept.top_left());
    let width =
        kept.nodes.values().filter_map(|it| it.at).fold(0.0, |width: f32, at| width.max(at[0] - corner[0]));
    let places =
        graph.nodes.values_mut().flat_map(|it| it.at.iter_mut().chain(it.via.values_mut().flatten()));
    places
        .chain(graph.frames.iter_mut().map(|it| &mut it.at))
        .filter(|at| at[0] > left)
        .for_each(|at| at[0] += width);
    let all_corner = inner.top_left();
    let names =
        graph.merge(inner.clone(), [left + all_corner[0] - corner[0], top + all_corner[1] - corner[1]]);

    for (input, inlet) in manifest.inputs.iter().zip(&group.inlets) {
        let own_default =
            inner.nodes[inlet].values.get("value").filter(|_| input.port_type.is_path()).cloned();
        let default = own_default.or(input.default_value().filter(|_| input.follows.is_none()));
        let feed = match (node.wires.get(&input.name), node.values.get(&input.name).cloned().or(default)) {
            (Some(source), _) => Feed::Wire(source.clone()),
            (None, Some(value)) => Feed::Value(input.widened(value)),
            (None, None) => Feed::Nothing,
        };
        readers_of(graph, &PortRef::new(&names[inlet], "value"))
            .iter()
            .for_each(|reader| give(graph, reader, &feed));
    }
    let mut sources = Vec::new();
    for (output, outlet) in manifest.outputs.iter().zip(&group.outlets) {
        let outlet = &graph.nodes[&names[outlet]];
        let feed = match (outlet.wires.get("value"), outlet.values.get("value")) {
            (Some(source), _) => Feed::Wire(source.clone()),
            (None, Some(value)) if *value != Value::Text(String::new()) => Feed::Value(value.clone()),
            _ => Feed::Nothing,
        };
        readers_of(graph, &PortRef::new(name, &output.name))
            .iter()
            .for_each(|reader| give(graph, reader, &feed));
        if let Feed::Wire(source) = feed {
            sources.extend(source.node().map(|node| (output, node.to_owned())));
        }
    }

    // The scene names the node that did the group's work.
    let behind =
        |output: &str| sources.iter().find(|(it, _)| it.name == output).map(|(_, node)| node.clone());
    for setting in [CAMERA, CAMERA_FOLLOW] {
        if let (true, Some(node)) = (graph.named_by(setting) == Some(name), behind("position")) {
            graph.set_scene(setting, Value::Text(node));
        }
    }
    if graph.output.as_deref() == Some(name) {
        let is_picture = |port_type: String| library.interface(&port_type).is_ok_and(|it| it.is_picture);
        let shown =
            sources.iter().find(|(output, _)| is_picture(output.port_type.to_string())).or(sources.first());
        graph.output = shown.map(|(_, node)| node.clone());
    }
    graph.remove_node(name);
    names.iter().filter(|(old, _)| is_port(old)).for_each(|(_, port)| graph.remove_node(port));

    // A name that had only the group's or a port's in its way is given back.
    let mut came_out = BTreeSet::new();
    for (old, new) in names.into_iter().filter(|(old, _)| !is_port(old)) {
        came_out.insert(if graph.rename_node(&new, &old).is_ok() { old } else { new });
    }
    Ok(came_out)
}
