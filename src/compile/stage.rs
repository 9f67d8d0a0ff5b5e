//! What a graph's picture is made of: the waves, foam, particles and bodies that are wired into the node that draws it.

use std::sync::Arc;

use glam::{Mat3, Vec3};

use super::check::Checked;
use super::fills::{self, Fill};
use super::flatten::Flat;
use super::host::{link_before, name_of};
use super::instance::{Instance, Wire};
use super::link::Linker;
use super::target::find;
use super::{Compiler, picture_output};
use crate::diagnostic::Result;
use crate::formats::model::Model;
use crate::graph::{Graph, PortRef};
use crate::library::passes::{FileSource, ModelInputs};
use crate::library::{Export, Library, PortType};

/// Outputs, by their flattened names.
#[derive(Default)]
pub(crate) struct Drawn {
    pub waves: Option<PortRef>,
    pub foam: Option<PortRef>,
    pub particles: Option<PortRef>,
    /// Each with the name of its body's node.
    pub models: Vec<(Arc<str>, DrawnModel)>,
}

pub(crate) struct DrawnModel {
    pub model: Arc<Model>,
    /// From the file's axes to the body's.
    pub to_body: Mat3,
}

fn painter(checked: &Checked, graph: &Graph, flat: &Flat, library: &Library) -> Option<usize> {
    Some(find(checked, flat, &picture_output(graph, library)?).ok()?.node)
}

fn wire_of_type(node: &Instance, type_name: &str) -> Option<Wire> {
    node.inputs
        .iter()
        .find(|input| matches!(&input.port_type, PortType::Interface(name) if name == type_name))?
        .wire
}

pub(super) fn drawn_bodies(checked: &Checked, graph: &Graph, flat: &Flat, library: &Library) -> Option<Wire> {
    wire_of_type(&checked.nodes[painter(checked, graph, flat, library)?], "Bodies")
}

/// The nodes in a chain that say that they add a body, from its start.
pub(super) fn body_nodes(checked: &Checked, last: Option<Wire>) -> Vec<Arc<str>> {
    let chain =
        std::iter::successors(last, |&wire| link_before(checked, wire)).map(|wire| &checked.nodes[wire.node]);
    let bodies = chain.filter(|node| node.manifest.places().any(|place| place.is_body));
    let mut names: Vec<_> = bodies.map(|node| node.name.clone()).collect();
    names.reverse();
    names
}

/// It must agree with `from_model` in `bodies/model/layout.wgsl`.
fn to_body(node: &Instance, inputs: &ModelInputs) -> Mat3 {
    let upright = match &*node.choice(&inputs.up_axis) {
        "z" => Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::Y),
        _ => Mat3::IDENTITY,
    };
    let bow = match &*node.choice(&inputs.bow) {
        "minus_x" => Vec3::NEG_X,
        "z" => Vec3::Z,
        "minus_z" => Vec3::NEG_Z,
        _ => Vec3::X,
    };
    Mat3::from_cols(bow, Vec3::Y, bow.cross(Vec3::Y)).transpose() * upright
}

impl Compiler {
    pub fn drawn(&mut self, graph: &Graph) -> Result<Drawn> {
        self.check(graph)?;
        let (flat, checked, _) = self.wired(graph);
        let Some(painter) = painter(&checked, graph, &flat, &self.library) else {
            return Ok(Drawn::default());
        };
        let node = &checked.nodes[painter];
        let foam = match &node.manifest.export {
            Some(Export::Look { foam: Some(port), .. }) => match node.manifest.output(port) {
                Some(output) => Some(Wire { node: painter, output }),
                None => node.manifest.input(port).and_then(|input| node.inputs[input].wire),
            },
            _ => None,
        };

        let (linker, mut models) = (Linker::new(&checked, &self.library), Vec::new());
        for name in body_nodes(&checked, wire_of_type(node, "Bodies")) {
            let Some(body) = checked.index_of(&name) else { continue };
            for (buffer, declared) in &checked.nodes[body].manifest.passes.buffers.0 {
                if let Some(FileSource::Model(inputs)) = &declared.file
                    && let Some(Fill::Mesh(model)) = fills::fill(&linker, body, buffer)?
                {
                    let to_body = to_body(&checked.nodes[body], inputs);
                    models.push((name.clone(), DrawnModel { model: model.contents, to_body }));
                }
            }
        }
        let named = |wire: Option<Wire>| wire.map(|wire| name_of(&checked, wire));
        Ok(Drawn {
            waves: named(wire_of_type(node, "Waves")),
            foam: named(foam),
            particles: named(wire_of_type(node, "Particles")),
            models,
        })
    }
}
