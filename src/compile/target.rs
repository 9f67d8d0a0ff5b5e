//! What a plan is for, and the hidden probe node that delivers it.

use std::sync::Arc;

use super::check::Checked;
use super::flatten::Flat;
use super::instance::Wire;
use super::plan::{Probe, ResourceId};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::graph::{Graph, Item, Node, Value};
use crate::library::{Library, Manifest, Output, PortType, Role};

/// The name that the probe's passes are listed under.
const PROBE_NAME: &str = "(output)";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Target {
    /// The graph's output through the scene's camera: tone-mapped sRGB, or linear light.
    Picture { size: [u32; 2], linear: bool },
    /// A `NODE.OUTPUT` under each pixel, for the editor to colour.
    Values { size: [u32; 2], of: super::Values },
    /// A `NODE.OUTPUT` at up to `capacity` points at once. Windows centre on `focus`.
    Samples { output: String, on: Option<String>, capacity: u32, focus: [f32; 2] },
    /// Some of one node's own textures and buffers.
    Resources { ids: Vec<ResourceId>, focus: [f32; 2] },
}

impl Target {
    /// For when any size will do.
    pub const FULL_HD: Self = Self::Picture { size: [1920, 1080], linear: false };

    /// `None` where windows centre on the camera's target.
    pub fn focus(&self) -> Option<[f32; 2]> {
        if let Self::Samples { focus, .. } | Self::Resources { focus, .. } = self {
            Some(*focus)
        } else {
            None
        }
    }

    pub(super) fn viewport(&self) -> [u32; 2] {
        if let Self::Picture { size, .. } | Self::Values { size, .. } = self { *size } else { [1, 1] }
    }
}

/// The node that the graph names, or else the first that makes a picture, or else its first outlet.
pub(crate) fn output_node<'a>(graph: &'a Graph, library: &Library) -> Option<&'a String> {
    let makes_picture =
        |node: &Node| library.manifest(&node.kind).is_ok_and(|found| picture_of(&found, library).is_some());
    let is_outlet =
        |node: &Node| library.manifest(&node.kind).is_ok_and(|found| matches!(found.role, Role::Outlet));
    let first = |test: &dyn Fn(&Node) -> bool| {
        Some(graph.nodes.iter().find(|(_, node)| !node.is_bypassed && test(node))?.0)
    };
    graph.output.as_ref().or_else(|| first(&makes_picture)).or_else(|| first(&is_outlet))
}

fn picture_of<'a>(manifest: &'a Manifest, library: &Library) -> Option<&'a Output> {
    let is_picture = |name: &str| library.interface(name).is_ok_and(|found| found.is_picture);
    manifest
        .outputs
        .iter()
        .find(|output| matches!(&output.port_type, PortType::Interface(name) if is_picture(name)))
}

/// Adds the probe as the last node. A graph with no output has nothing to picture, and gets none.
pub(super) fn attach_probe(
    checked: &mut Checked,
    graph: &Graph,
    flat: &Flat,
    library: &Library,
    target: &Target,
) -> Result<Option<Probe>> {
    let (kind, result, source) = match target {
        Target::Resources { .. } => return Ok(None),
        Target::Samples { output, .. } => ("samples", "rows", output.clone()),
        Target::Values { of, .. } if of.laid == super::Laid::Alone => return Ok(None),
        Target::Picture { .. } | Target::Values { .. } => {
            let Some(name) = output_node(graph, library) else { return Ok(None) };
            let is_linear = matches!(target, Target::Picture { linear: true, .. });
            ("picture", if is_linear { "linear" } else { "display" }, shown_output(graph, library, name)?)
        }
    };
    let find = |reference: &str| find(checked, flat, reference);
    let port_type = checked.type_of(find(&source)?).clone();
    let (shader, columns) =
        reader_of(&port_type, library).map_err(|diagnostic| diagnostic.about(format_args!("`{source}`")))?;

    let is_list =
        kind == "samples" && library.interface(&port_type.to_string()).is_ok_and(|found| found.is_list);
    let mut manifest = (*library.probe(if is_list { "list" } else { kind })?).clone();
    manifest.inputs[0].port_type = port_type.clone();
    let mut node = Node::default();
    node.wires.insert(manifest.inputs[0].name.clone(), flat.resolve(&source)?);
    node.values.insert("width".into(), Value::Number(port_type.width().unwrap_or(0) as f64));
    if let Target::Samples { on, capacity, .. } = target {
        if columns.is_empty() {
            return Err(Diagnostic::new(format!(
                "`{source}`: the type {port_type} has no columns to sample"
            ))
            .into());
        }
        if !is_list {
            node.values.insert("capacity".into(), Value::Number(f64::from(*capacity)));
        }
        node.values.insert("columns".into(), Value::Number(columns.len() as f64));
        if let Some(on) = on {
            let (given, takes) = (checked.type_of(find(on)?), &manifest.inputs[1].port_type);
            if given != takes {
                return Err(
                    Diagnostic::new(format!("points can ride on {takes}, but `{on}` is {given}")).into()
                );
            }
            node.wires.insert(manifest.inputs[1].name.clone(), flat.resolve(on)?);
        }
    }

    let name = add_probe(checked, flat, &node, manifest, shader)?;
    let resource = |resource: &str| ResourceId { node: name.as_str().into(), name: resource.into() };
    Ok(Some(Probe { result: resource(result), points: resource("points"), columns, is_list }))
}

pub(super) fn find(checked: &Checked, flat: &Flat, reference: &str) -> Result<Wire, Diagnostic> {
    let wire = checked.find_output(&flat.graph, &flat.resolve(reference)?)?;
    wire.ok_or_else(|| Diagnostic::new(format!("nothing is wired behind `{reference}`")))
}

/// Returns its name.
pub(super) fn add_probe(
    checked: &mut Checked,
    flat: &Flat,
    node: &Node,
    manifest: Manifest,
    shader: (crate::library::RootId, String),
) -> Result<String> {
    let mut name = PROBE_NAME.to_owned();
    while checked.index_of(&name).is_some() {
        name.push('_');
    }
    let mut diagnostics = Vec::new();
    checked.add(&flat.graph, &name, node, Arc::new(manifest), &mut diagnostics);
    Error::unless_empty(diagnostics)?;
    if let Some(probe) = checked.nodes.last_mut() {
        probe.probe_shader = Some(shader);
    }
    Ok(name)
}

/// The `NODE.OUTPUT` that the graph shows, if that is a finished picture.
pub(crate) fn picture_output(graph: &Graph, library: &Library) -> Option<String> {
    let name = output_node(graph, library)?;
    let manifest = library.manifest_of(graph, name)?;
    Some(format!("{name}.{}", picture_of(&manifest, library)?.name))
}

/// The node's picture if it has one, or else its first output.
fn shown_output(graph: &Graph, library: &Library, name: &str) -> Result<String, Diagnostic> {
    let manifest = library.manifest(&graph.nodes[name].kind)?;
    let output = picture_of(&manifest, library).or(manifest.outputs.first()).ok_or_else(|| {
        Diagnostic::new(format!("node `{name}` has no outputs to show")).at(graph.location(&Item::Output))
    })?;
    Ok(format!("{name}.{}", output.name))
}

pub(super) type Reader = ((crate::library::RootId, String), Vec<String>);

/// The shader that reads a type out, and the columns that it gives.
pub(super) fn reader_of(port_type: &PortType, library: &Library) -> Result<Reader, Diagnostic> {
    let columns = match port_type.width() {
        Some(1) => vec!["value".to_owned()],
        Some(width) => (0..width).map(|index| format!("value_{index}")).collect(),
        None => {
            let interface = library.interface(&port_type.to_string())?;
            let missing = || {
                Diagnostic::new(format!(
                    "the type {port_type} has no `probe`, so it cannot be shown or sampled"
                ))
            };
            return Ok((
                (interface.root, interface.probe.clone().ok_or_else(missing)?),
                interface.columns.clone(),
            ));
        }
    };
    Ok(((library.built_in_root(), "probes/numbers.wgsl".to_owned()), columns))
}
