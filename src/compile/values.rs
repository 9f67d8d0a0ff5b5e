//! The hidden node that gives the editor an output's values under each pixel.

use super::check::Checked;
use super::flatten::Flat;
use super::plan::ResourceId;
use super::target::{Target, add_probe, find, picture_output, reader_of};
use crate::diagnostic::Result;
use crate::graph::{Graph, Node, Value};
use crate::library::{Library, PortType};

/// What a pixel's first channel holds where it sees no water. It must agree with `probes/values.wgsl`.
pub(crate) const NO_VALUE: f32 = -3e38;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Values {
    pub output: String,
    /// Which of an interface's columns. With `None`, it is drawn in its own way.
    pub column: Option<usize>,
    pub laid: Laid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Laid {
    /// As a map, in a plan with nothing else.
    Alone,
    /// As a map, while the graph's picture keeps its simulations running.
    AsMap,
    OnWater,
}

pub(super) fn attach(
    checked: &mut Checked,
    graph: &Graph,
    flat: &Flat,
    library: &Library,
    target: &Target,
) -> Result<Option<(ResourceId, PortType)>> {
    let Target::Values { of, .. } = target else { return Ok(None) };
    let port_type = checked.type_of(find(checked, flat, &of.output)?).clone();
    let (shader, _) = reader_of(&port_type, library)?;
    let mut node = Node::default();
    node.wires.insert("value".into(), flat.resolve(&of.output)?);
    if let Some(picture) = picture_output(graph, library).filter(|_| of.laid == Laid::OnWater) {
        node.wires.insert("view".into(), flat.resolve(&picture)?);
    }
    let column = of.column.map_or(-1.0, |column| column as f64);
    node.values.insert("column".into(), Value::Number(column));
    node.values.insert("width".into(), Value::Number(port_type.width().unwrap_or(0) as f64));
    let mut manifest = (*library.probe("values")?).clone();
    manifest.inputs[0].port_type = port_type.clone();
    let name = add_probe(checked, flat, &node, manifest, shader)?;
    Ok(Some((ResourceId { node: name.into(), name: "values".into() }, port_type)))
}
