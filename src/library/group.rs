//! Graphs that are used as nodes, and the ports that their inlets and outlets give them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::kinds::Within;
use super::manifest::Role;
use super::{Handle, Input, Library, Manifest, Output, PortType, RootId, Setting, Varies};
use crate::diagnostic::{Diagnostic, Source};
use crate::graph::ron_text::Pair;
use crate::graph::{Graph, Item, Node, Value};

const MAX_DEPTH: usize = 32;

#[derive(Debug)]
pub(crate) struct Group {
    pub graph: Graph,
    /// The node behind each of the manifest's inputs, and behind each of its outputs.
    pub inlets: Vec<String>,
    pub outlets: Vec<String>,
    /// How many nodes it flattens to, and how many graphs deep it goes.
    pub size: usize,
    depth: usize,
}

/// What the text input `name` of a node holds.
fn text(node: &Node, manifest: &Manifest, name: &str) -> String {
    match manifest.input_named(name).map(|input| input.setting_in(&node.values)) {
        Some(Setting::Text(text)) => text.trim().to_owned(),
        _ => String::new(),
    }
}

fn or_else(text: String, otherwise: &str) -> String {
    if text.is_empty() { otherwise.to_owned() } else { text }
}

impl Library {
    pub fn has_outlets(&self, graph: &Graph) -> bool {
        let is_outlet = |manifest: Arc<Manifest>| matches!(manifest.role, Role::Outlet);
        graph.nodes.values().any(|node| {
            self.node_manifest(&node.kind.to_lowercase()).and_then(Result::ok).is_some_and(is_outlet)
        })
    }

    pub(super) fn group_manifest(
        &self,
        kind: &str,
        root: RootId,
        source: Arc<Source>,
        graph: Graph,
        within: Within,
    ) -> Result<Manifest, Diagnostic> {
        let within = [within, &[(root, kind)]].concat();
        let (mut size, mut depth, mut ports) = (0usize, 1, Vec::new());
        for (name, node) in &graph.nodes {
            let locate =
                |message: String| Err(Diagnostic::new(message).at(graph.location(&Item::Kind(name.clone()))));
            let too_deep =
                || locate(format!("graphs are nested over the limit of {MAX_DEPTH} deep, at `{kind}`"));
            let inner_kind = node.kind.to_lowercase();
            let group_root = || self.group_root(graph.home, &inner_kind);
            let is_inner =
                |&(root, outer): &(RootId, &str)| outer == inner_kind && group_root() == Some(Ok(root));
            if let Some(start) = within.iter().position(is_inner) {
                let chain = Vec::from_iter(within[start..].iter().map(|(_, outer)| *outer)).join("` uses `");
                return locate(format!(
                    "the graph `{inner_kind}` includes itself: `{chain}` uses `{inner_kind}`"
                ));
            }
            let is_group = || group_root().is_some();
            if within.len() == MAX_DEPTH && is_group() {
                return too_deep();
            }
            size = size.saturating_add(1);
            // Any other faulty node is reported where the graph is flattened.
            match self.manifest_within(graph.home, &inner_kind, &within) {
                Err(diagnostic) if is_group() => return Err(diagnostic),
                Ok(ref manifest) if let Role::Group(inner) = &manifest.role => {
                    size = size.saturating_add(inner.size - 1);
                    depth = depth.max(inner.depth + 1);
                }
                Ok(manifest) if manifest.is_relay() => ports.push((name, node, manifest)),
                _ => {}
            }
            if depth > MAX_DEPTH {
                return too_deep();
            }
        }

        // Ports are listed as they stand on the canvas, from the top.
        let height = |node: &Node| node.at.map_or(f32::MAX, |[_, y]| y);
        ports.sort_by(|a, b| height(a.1).total_cmp(&height(b.1)));
        let (mut inlets, mut outlets, mut inputs, mut outputs) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut taken = BTreeMap::new();
        for (name, node, manifest) in ports {
            let (port, is_inlet) =
                (or_else(text(node, &manifest, "name"), name), matches!(manifest.role, Role::Inlet));
            let location = graph.location(&Item::Kind(name.clone()));
            if port.contains('.') {
                return Err(Diagnostic::new(format!("the port name `{port}` cannot hold a dot")).at(location));
            }
            if let Some(other) = taken.insert((port.clone(), is_inlet), name) {
                return Err(
                    Diagnostic::new(format!("`{other}` and `{name}` both make a port `{port}`")).at(location)
                );
            }
            if is_inlet {
                inputs.push(self.inlet_port(&graph, name, &manifest)?);
                inlets.push(name.clone());
            } else {
                let source = self.output_behind(&graph, node);
                let (port_type, unit) =
                    source.map_or((PortType::Anything, String::new()), |it| (it.port_type, it.unit));
                let (unit, doc) =
                    (or_else(text(node, &manifest, "unit"), &unit), text(node, &manifest, "doc"));
                outputs.push(Output { name: port, port_type, type_from: None, is_outline: false, unit, doc });
                outlets.push(name.clone());
            }
        }
        let handles = self.handles_through(&graph, &inlets, &inputs);
        Ok(Manifest {
            kind: kind.to_owned(),
            title: or_else(graph.about.title.clone(), kind),
            category: or_else(graph.about.category.clone(), "Custom"),
            doc: graph.about.doc.clone(),
            keywords: graph.about.keywords.clone(),
            inputs,
            outputs,
            presets: Vec::new(),
            handles,
            keys: None,
            is_place: false,
            export: None,
            legend: None,
            shader: String::new(),
            passes: Default::default(),
            root,
            source,
            parts: Vec::new(),
            role: Role::Group(Arc::new(Group { graph, inlets, outlets, size, depth })),
        })
    }

    /// A group has the handles of those of its nodes that are placed by its own inputs.
    fn handles_through(&self, graph: &Graph, inlets: &[String], inputs: &[Input]) -> Vec<Handle> {
        let mut handles: Vec<Handle> = Vec::new();
        for (name, node) in &graph.nodes {
            let port_of = |input: &str| {
                let source = node.wires.get(input)?.node()?;
                Some(inputs[inlets.iter().position(|inlet| inlet == source)?].name.clone())
            };
            let manifest = self.manifest_of(graph, name);
            let own = manifest.iter().flat_map(|manifest| &manifest.handles);
            for handle in own.filter_map(|handle| handle.through(port_of)) {
                let is_same_place = |known: &Handle| match (known, &handle) {
                    (Handle::Place(known), Handle::Place(place)) => known.position == place.position,
                    _ => *known == handle,
                };
                if handle.check(inputs, &|_, diagnostic| diagnostic).is_ok()
                    && !handles.iter().any(is_same_place)
                {
                    handles.push(handle);
                }
            }
        }
        handles
    }

    fn output_behind(&self, graph: &Graph, outlet: &Node) -> Option<Output> {
        let (node, output) = outlet.wires.get("value")?.parts()?;
        let manifest = self.manifest_of(graph, node)?;
        Some(manifest.outputs[manifest.output(output)?].clone())
    }

    /// The input that an inlet stands for. Whatever it leaves blank, it takes from an input that it feeds.
    pub fn inlet_port(&self, graph: &Graph, name: &str, manifest: &Manifest) -> Result<Input, Diagnostic> {
        let node = &graph.nodes[name];
        let locate = |input: &str, diagnostic: Diagnostic| {
            let location = graph.location(&Item::Value(name.into(), input.into()));
            diagnostic.about_input(name, input).at(location)
        };
        let mut port = self
            .strictest_reader(graph, name)
            .unwrap_or(Input { port_type: PortType::Any, ..Input::default() });
        let declared = text(node, manifest, "port_type");
        if !declared.is_empty() {
            let port_type =
                self.spelled(declared.into()).map_err(|diagnostic| locate("port_type", diagnostic))?;
            if port.port_type == PortType::Any && port_type.is_numbers() {
                port.port_type = port_type;
                port.default = port.default.clone().filter(|value| port.accept(value).is_ok());
            } else if port.port_type != port_type {
                port = Input { port_type, ..Input::default() };
            }
        }
        let given = node.values.get("value").filter(|value| **value != Value::Text(String::new()));
        port.default = given.cloned().or(port.default);
        if given.is_some() {
            port.follows = None;
        }
        if let Some(default) = port.default_value() {
            port.accept(&default).map_err(|diagnostic| locate("value", diagnostic))?;
        }
        let range = node.values.get("range").and_then(|range| Pair::try_from(range.clone()).ok());
        Ok(Input {
            name: or_else(text(node, manifest, "name"), name),
            varies: Some(port.varies()),
            range: range.filter(|Pair(low, high)| low < high).or(port.range),
            unit: or_else(text(node, manifest, "unit"), &port.unit),
            doc: or_else(text(node, manifest, "doc"), &port.doc),
            group: text(node, manifest, "group"),
            sampled: false,
            delayed: false,
            ..port
        })
    }

    /// Of the inputs that an inlet feeds, the one that accepts least, with its value there as its default.
    fn strictest_reader(&self, graph: &Graph, inlet: &str) -> Option<Input> {
        let readers = graph.nodes.values().flat_map(|node| node.wires.iter().map(move |wire| (node, wire)));
        let readers = readers.filter(|(_, (_, source))| source.parts() == Some((inlet, "value")));
        let inputs = readers.filter_map(|(node, (input, _))| {
            let manifest = self.manifest_from(graph.home, &node.kind).ok()?;
            let port = manifest.input_named(input)?.clone();
            let own = node.values.get(input).filter(|value| port.accept(value).is_ok());
            let follows = if own.is_some() { None } else { port.follows.clone() };
            Some(Input { default: own.cloned().or(port.default.clone()), follows, ..port })
        });
        inputs.filter(|input| input.port_type != PortType::Anything).min_by_key(|input| {
            let varies = input.varies();
            (
                varies != Varies::Static,
                input.port_type == PortType::Any,
                varies == Varies::Field,
                input.port_type.width(),
            )
        })
    }
}
