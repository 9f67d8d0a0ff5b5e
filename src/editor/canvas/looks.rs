//! The document's nodes, described for drawing.

use std::collections::BTreeMap;

use super::node::{NodeLook, Port, ROW_SIZE};
use crate::editor::{theme, widgets};
use crate::graph::{Graph, Node, split_reference};
use crate::library::{Input, Library, PortType, Varies};

/// The title bar and margins, and the gap between rows, at a zoom of 1.
const FRAME_HEIGHT: f32 = 36.0;
const ROW_GAP: f32 = 3.0;

pub(in crate::editor) fn node_height(node: &Node, library: &Library) -> f32 {
    look("", node, library).height()
}

impl NodeLook {
    pub fn height(&self) -> f32 {
        FRAME_HEIGHT + (self.inputs.len() + self.outputs.len()) as f32 * (ROW_SIZE.y + ROW_GAP)
    }
}

/// Both ends of every wire get a port, even where the kind has none, since the widget needs one to draw to.
pub(super) fn looks(graph: &Graph, library: &Library) -> Vec<NodeLook> {
    let mut looks: BTreeMap<&str, _> =
        graph.nodes.iter().map(|(name, node)| (name.as_str(), look(name, node, library))).collect();
    for (source, output) in
        graph.nodes.values().flat_map(|node| node.wires.values()).filter_map(|wire| split_reference(wire))
    {
        if let Some(look) = looks.get_mut(source) {
            ensure_port(&mut look.outputs, output);
        }
    }
    looks.into_values().collect()
}

fn look(name: &str, node: &Node, library: &Library) -> NodeLook {
    let (mut inputs, mut outputs, mut title) = (Vec::new(), Vec::new(), node.kind.clone());
    if let Ok(manifest) = library.manifest(&node.kind) {
        let port = |name: &String, port_type: &PortType, note: String, tooltip: String| Port {
            name: name.clone(),
            port_type: Some(port_type.clone()),
            color: theme::port_color(port_type, library),
            note,
            tooltip: match port_type {
                PortType::Interface(name) if let Ok(found) = library.interface(name) => {
                    format!("{tooltip}\n\n{name}: {}", found.doc)
                }
                _ => tooltip,
            },
        };
        // A static input can still be fed by one of the graph's own inputs.
        let has_socket =
            |input: &&Input| input.varies() != Varies::Static || node.wires.contains_key(&input.name);
        inputs.extend(manifest.inputs.iter().filter(has_socket).map(|input| {
            let is_interface = matches!(input.port_type, PortType::Interface(_));
            let note = if is_interface { input.port_type.to_string() } else { input.varies().to_string() };
            port(&input.name, &input.port_type, note, widgets::tooltip(input))
        }));
        outputs.extend(manifest.outputs.iter().map(|output| {
            port(
                &output.name,
                &output.port_type,
                String::new(),
                format!("{} ({})\n{}", output.name, output.port_type, output.doc),
            )
        }));
        title.clone_from(&manifest.title);
    }
    node.wires.keys().for_each(|input| ensure_port(&mut inputs, input));
    // A node wears the colour of what it makes.
    let color =
        theme::CANVAS.lerp_to_gamma(outputs.first().map_or(theme::FAINT_TEXT, |port| port.color), 0.42);
    NodeLook { name: name.to_owned(), kind: node.kind.clone(), title, color, inputs, outputs }
}

fn ensure_port(ports: &mut Vec<Port>, name: &str) {
    if !ports.iter().any(|port| port.name == name) {
        let tooltip = "This node has no such port. Drag the wire off its input to remove it.".to_owned();
        ports.push(Port {
            name: name.to_owned(),
            port_type: None,
            color: theme::ERROR,
            note: String::new(),
            tooltip,
        });
    }
}
