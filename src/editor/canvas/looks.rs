//! The document's nodes and wires, with the shapes that they have on the canvas.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use egui::{Color32, Pos2, Rect, pos2, vec2};

use crate::editor::edits::End;
use crate::editor::theme;
use crate::graph::{Footprint, Graph, Node};
use crate::hash::hash_of;
use crate::library::{Input, Library, Manifest, PortType, Varies};

/// At a zoom of 1. The width and the margins are the node widget's own.
pub(super) const WIDTH: f32 = 200.0;
pub(super) const TITLE: f32 = 26.0;
pub(super) const ROW: f32 = 18.0;
pub(super) const THUMBNAIL: f32 = 56.0;
const FOOT: f32 = 14.0;
/// A node with no more inputs than this shows them all.
const FEW_INPUTS: usize = 4;

pub(super) struct NodeLook {
    pub name: String,
    /// `None` while its kind is missing or broken.
    pub manifest: Option<Arc<Manifest>>,
    pub title: String,
    pub color: Color32,
    pub inputs: Vec<Port>,
    pub outputs: Vec<Port>,
    /// How many inputs are left out until it is expanded. `None` if there is nothing to expand.
    pub hidden: Option<usize>,
    pub is_collapsed: bool,
    pub is_bypassed: bool,
    pub overrides: bool,
    pub has_thumbnail: bool,
    pub at: Pos2,
}

pub(super) struct Port {
    pub name: String,
    pub color: Color32,
    /// `None` for an output, and for a port that the kind lacks but a wire needs.
    pub varies: Option<Varies>,
}

/// Each end is a node's number and a port's.
pub(super) struct WireLook {
    pub source: (usize, usize),
    pub reader: (usize, usize),
    /// Its reroute points, and all the places at which it lies level.
    pub via: Vec<Pos2>,
    pub route: Vec<Pos2>,
}

#[derive(Default)]
pub(super) struct Looks {
    /// In the graph's order, which is by name.
    pub nodes: Vec<NodeLook>,
    pub wires: Vec<WireLook>,
    made_from: Option<(u64, Arc<Library>)>,
}

/// For automatic layout.
pub(in crate::editor) fn footprint(graph: &Graph, library: &Library) -> impl Fn(&str) -> Footprint + use<> {
    let looks = Looks::of(graph, library, &BTreeSet::new());
    move |name| {
        let Some(look) = looks.find(name) else { return Footprint::default() };
        let levels = |is_input| {
            let ports = look.ports(is_input).iter().enumerate();
            ports
                .map(|(index, port)| (port.name.clone(), look.socket(is_input, index).y - look.at.y))
                .collect()
        };
        Footprint {
            is_port: look.manifest.as_ref().is_some_and(|it| it.is_relay()),
            height: look.rect().height(),
            inputs: levels(true),
            outputs: levels(false),
        }
    }
}

impl Looks {
    /// Says whether more than places have changed.
    pub fn follow(&mut self, graph: &Graph, library: &Arc<Library>, expanded: &BTreeSet<String>) -> bool {
        let shapes =
            graph.nodes.iter().map(|(name, it)| (name, &it.kind, &it.wires, it.is_bypassed, it.is_collapsed));
        let key = hash_of((Vec::from_iter(shapes), expanded));
        let is_stale =
            self.made_from.as_ref().is_none_or(|(known, with)| *known != key || !Arc::ptr_eq(with, library));
        if is_stale {
            *self = Self { made_from: Some((key, library.clone())), ..Self::of(graph, library, expanded) };
        }
        let mut has_moved = is_stale;
        for (look, node) in self.nodes.iter_mut().zip(graph.nodes.values()) {
            has_moved |= std::mem::replace(&mut look.at, node.at.unwrap_or_default().into()) != look.at;
        }
        let nodes: Vec<_> = graph.nodes.values().collect();
        for wire in &mut self.wires {
            let via = nodes[wire.reader.0].via.get(&self.nodes[wire.reader.0].inputs[wire.reader.1].name);
            let via: Vec<_> = via.into_iter().flatten().map(Pos2::from).collect();
            has_moved |= std::mem::replace(&mut wire.via, via) != wire.via;
        }
        if has_moved {
            self.route_wires();
        }
        is_stale
    }

    fn of(graph: &Graph, library: &Library, expanded: &BTreeSet<String>) -> Self {
        let mut overrides = BTreeMap::new();
        let look = |(name, node): (&String, &Node)| {
            let mut look = NodeLook::new(name, node, graph, library, expanded.contains(name));
            let known = overrides.entry(node.kind.clone());
            look.overrides = *known
                .or_insert_with(|| look.manifest.as_ref().is_some_and(|it| library.overrides_built_in(it)));
            look
        };
        let mut looks = Self { nodes: graph.nodes.iter().map(look).collect(), ..Self::default() };
        for (reader, node) in graph.nodes.values().enumerate() {
            for (input, source) in &node.wires {
                let input = ensure_port(&mut looks.nodes[reader].inputs, input);
                if let Some((source, output)) = source.parts()
                    && let Some(source) = looks.index_of(source)
                {
                    let output = ensure_port(&mut looks.nodes[source].outputs, output);
                    looks.wires.push(WireLook {
                        source: (source, output),
                        reader: (reader, input),
                        via: Vec::new(),
                        route: Vec::new(),
                    });
                }
            }
        }
        looks
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.nodes.binary_search_by(|look| look.name.as_str().cmp(name)).ok()
    }

    pub fn find(&self, name: &str) -> Option<&NodeLook> {
        Some(&self.nodes[self.index_of(name)?])
    }

    pub fn socket_of(&self, end: &End) -> Option<(Pos2, Color32)> {
        let look = self.find(&end.node)?;
        let index = look.ports(end.is_input).iter().position(|port| port.name == end.port)?;
        Some((look.socket(end.is_input, index), look.ports(end.is_input)[index].color))
    }

    pub fn bounds(&self, wanted: impl Fn(&str) -> bool) -> Option<Rect> {
        self.nodes.iter().filter(|look| wanted(&look.name)).map(NodeLook::rect).reduce(Rect::union)
    }
}

impl NodeLook {
    fn new(name: &str, node: &Node, graph: &Graph, library: &Library, is_expanded: bool) -> Self {
        let manifest = library.manifest_from(graph.home, &node.kind).ok();
        let (mut inputs, mut outputs, mut hidden, mut has_thumbnail) = (Vec::new(), Vec::new(), None, false);
        if let Some(manifest) = &manifest {
            let port = |name: &String, port_type: &PortType, varies| Port {
                name: name.clone(),
                color: theme::port_color(port_type, library),
                varies,
            };
            let is_wired = |input: &Input| node.wires.contains_key(&input.name);
            let sockets: Vec<_> = manifest
                .inputs
                .iter()
                .filter(|input| input.varies() != Varies::Static || is_wired(input))
                .collect();
            let is_main = |input: &Input| {
                let mut keyed = manifest.legend.iter().flat_map(|legend| &legend.colors);
                sockets.len() <= FEW_INPUTS
                    || is_wired(input)
                    || (input.group.is_empty() && input.varies() == Varies::Field)
                    || keyed.any(|(name, _)| *name == input.name)
            };
            let others = sockets.iter().filter(|input| !is_main(input)).count();
            hidden = (others > 1).then_some(if is_expanded { 0 } else { others });
            let shown =
                sockets.iter().filter(|input| hidden.is_none_or(|hidden| hidden == 0) || is_main(input));
            inputs.extend(shown.map(|input| port(&input.name, &input.port_type, Some(input.varies()))));
            let shown = manifest.outputs.iter().filter(|output| !output.is_outline);
            outputs.extend(shown.map(|output| port(&output.name, &output.port_type, None)));
            has_thumbnail = !outputs.is_empty() && !manifest.is_relay() && !node.is_collapsed;
        }
        Self {
            name: name.to_owned(),
            title: manifest
                .as_ref()
                .map_or_else(|| format!("{} (missing)", node.kind), |it| it.title.clone()),
            // A node wears the colour of what it makes.
            color: theme::CANVAS
                .lerp_to_gamma(outputs.first().map_or(theme::FAINT_TEXT, |port| port.color), 0.45),
            manifest,
            inputs,
            outputs,
            hidden,
            is_collapsed: node.is_collapsed,
            is_bypassed: node.is_bypassed,
            overrides: false,
            has_thumbnail,
            at: node.at.unwrap_or_default().into(),
        }
    }

    pub fn ports(&self, is_input: bool) -> &[Port] {
        if is_input { &self.inputs } else { &self.outputs }
    }

    pub fn end(&self, is_input: bool, index: usize) -> End {
        End { node: self.name.clone(), port: self.ports(is_input)[index].name.clone(), is_input }
    }

    /// Inputs come first, then outputs, then the row that expands it, then the thumbnail.
    pub fn row(&self, row: usize) -> Rect {
        Rect::from_min_size(self.at + vec2(0.0, TITLE + row as f32 * ROW), vec2(WIDTH, ROW))
    }

    pub fn port_rows(&self) -> usize {
        if self.is_collapsed { 0 } else { self.inputs.len() + self.outputs.len() }
    }

    pub fn rows(&self) -> usize {
        self.port_rows() + usize::from(self.hidden.is_some() && !self.is_collapsed)
    }

    pub fn socket(&self, is_input: bool, index: usize) -> Pos2 {
        let row = self.row(index + if is_input { 0 } else { self.inputs.len() });
        let y = if self.is_collapsed { self.at.y + 0.5 * TITLE } else { row.center().y };
        pos2(if is_input { row.left() } else { row.right() }, y)
    }

    /// What lies between the ports and the foot.
    pub fn lower_height(&self) -> f32 {
        (self.rows() - self.port_rows()) as f32 * ROW + if self.has_thumbnail { THUMBNAIL - 5.0 } else { 0.0 }
    }

    pub fn rect(&self) -> Rect {
        let body =
            if self.is_collapsed { 0.0 } else { self.port_rows() as f32 * ROW + self.lower_height() + FOOT };
        Rect::from_min_size(self.at, vec2(WIDTH, TITLE + body))
    }
}

fn ensure_port(ports: &mut Vec<Port>, name: &str) -> usize {
    ports.iter().position(|port| port.name == name).unwrap_or_else(|| {
        ports.push(Port { name: name.to_owned(), color: theme::ERROR, varies: None });
        ports.len() - 1
    })
}
