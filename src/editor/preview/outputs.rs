//! What a graph's outputs are, as far as the preview cares.

use std::sync::Arc;

use glam::Vec2;

use crate::compile::{Framing, Laid, Values, behind, picture_output};
use crate::editor::session::Session;
use crate::graph::PortRef;
use crate::library::{Handle, Interface, Manifest, Place, PortType, Setting};

/// An output of a node on the canvas, to be shown in place of the graph's picture.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::editor) struct Viewed {
    pub output: PortRef,
    pub is_on_water: bool,
    /// `None` is its type's main column.
    pub column: Option<usize>,
}

/// The output that stands for a node.
pub(in crate::editor) fn main_output(session: &Session, name: &str) -> Option<PortRef> {
    let manifest = session.library.manifest_of(session.graph(), name)?;
    Some(PortRef::new(name, &manifest.outputs.iter().find(|output| !output.is_outline)?.name))
}

pub(super) fn type_of(session: &Session, output: &PortRef) -> Option<PortType> {
    let (name, port) = output.parts()?;
    let manifest = session.library.manifest_of(session.graph(), name)?;
    Some(manifest.outputs[manifest.output(port)?].port_type.clone())
}

pub(super) fn interface_of(session: &Session, output: &PortRef) -> Option<Arc<Interface>> {
    let PortType::Interface(name) = type_of(session, output)? else { return None };
    session.library.interface(&name).ok()
}

pub(super) fn values_of(
    session: &Session,
    output: &PortRef,
    column: Option<usize>,
    laid: Laid,
) -> Option<Values> {
    let output = behind(session.graph(), &session.library, output)?;
    type_of(session, &output)?;
    let column =
        interface_of(session, &output).filter(|it| !it.is_list && !it.columns.is_empty()).map(|it| {
            let main = it.columns.iter().position(|name| Some(name) == it.main_column.as_ref());
            column.filter(|&column| column < it.columns.len()).or(main).unwrap_or(0)
        });
    Some(Values { output: output.under(&session.prefix()), column, laid, framing: Framing::Camera })
}

/// The water that a node is about: the area that it outlines, or else its place or its line.
pub(super) fn framing_of(session: &Session, name: &str) -> Option<Framing> {
    /// The share of that which is shown again round it.
    const MARGIN: f32 = 1.2;
    if let Some(outline) = outlines_of(session, name).into_iter().next() {
        return Some(Framing::Outline(outline));
    }
    let (manifest, node) = (session.manifest(name).ok()?, &session.graph().nodes[name]);
    let setting = |input: &String| {
        Some(
            manifest.input_named(input).filter(|_| !node.wires.contains_key(input))?.setting_in(&node.values),
        )
    };
    let area = manifest.handles.iter().find_map(|handle| match handle {
        Handle::Place(Place { position: Some(position), size: Some(size), is_body: false, .. }) => {
            let [center, size] =
                [setting(position)?, setting(size)?].map(|it| Vec2::from_slice(&it.numbers()));
            Some((center, size))
        }
        Handle::Line { points, .. } => {
            let Setting::Rows(rows) = setting(points)? else { return None };
            let places = rows.iter().map(|row| Vec2::new(row[0], row[2]));
            let (low, high) = (places.clone().reduce(Vec2::min)?, places.reduce(Vec2::max)?);
            Some((low.midpoint(high), high - low))
        }
        _ => None,
    });
    area.map(|(center, size)| {
        Framing::Area([center.x, center.y, MARGIN * size.x, MARGIN * size.y].map(f32::to_bits))
    })
}

/// The outermost graph's node that makes its picture.
pub(super) fn painter(session: &Session) -> Option<(String, Arc<Manifest>)> {
    let graph = &session.documents[0].graph;
    let name = picture_output(graph, &session.library)?.node()?.to_owned();
    let manifest = session.library.manifest_of(graph, &name)?;
    Some((name, manifest))
}

/// The flattened names of the outputs that outline a node's areas.
pub(super) fn outlines_of(session: &Session, name: &str) -> Vec<PortRef> {
    let node = session.graph().nodes.get(name).filter(|node| !node.is_bypassed);
    let manifest = node.and_then(|node| session.library.manifest_from(session.graph().home, &node.kind).ok());
    let outlines = manifest.iter().flat_map(|manifest| &manifest.outputs).filter(|output| output.is_outline);
    outlines.map(|output| PortRef::new(name, &output.name).under(&session.prefix())).collect()
}
