//! Holds a graph against its library: kinds, ports, values, types and cycles.

use std::collections::BTreeMap;
use std::sync::Arc;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use rustc_hash::{FxHashMap, FxHashSet};

use super::camera;
use super::flatten::{Flat, takes_no_wire};
use super::instance::{Instance, ResolvedInput, Wire};
use super::parameters::Declared;
use crate::diagnostic::Diagnostic;
use crate::graph::{CAMERA, CAMERA_FOLLOW, Graph, Item, Node, PortRef};
use crate::library::{Input, Manifest, PortType, Role, SCENE_SETTINGS, Setting, Varies};

/// Each round can only widen a type, so loops settle in far fewer.
const MAX_ROUNDS: usize = 32;

#[derive(Default)]
pub(super) struct Checked {
    /// Every node comes after those wired into it.
    pub nodes: Vec<Instance>,
    pub scene: BTreeMap<&'static str, Setting>,
    /// The position that the camera is measured from.
    pub followed: Option<Wire>,
    /// The outputs of the node that is looked through, by name. It is empty if there is none.
    pub camera: FxHashMap<&'static str, Wire>,
    /// The scene's settings come first.
    pub parameters: Vec<Declared>,
    by_name: FxHashMap<Arc<str>, usize>,
    /// The type that each delayed input, by node and input, is taken to be given. `Float` until known.
    delayed_types: FxHashMap<(usize, usize), PortType>,
}

/// Goes on past each fault with a default in its place, so that one run reports them all.
pub(super) fn check(graph: &Graph, flat: &Flat, diagnostics: &mut Vec<Diagnostic>) -> Checked {
    let mut checked = Checked { scene: check_scene(graph, diagnostics), ..Checked::default() };
    if let Some(output) = graph.output.as_ref().filter(|output| !graph.nodes.contains_key(*output)) {
        diagnostics.push(graph.no_such_node(output).about("output").at(graph.location(&Item::Output)));
    }
    let is_bypassed = |name: &str| graph.nodes.get(name).is_some_and(|node| node.is_bypassed);
    let is_following = graph.camera().is_none() && !graph.followed().is_some_and(is_bypassed);
    let followed = if is_following { graph.followed_position() } else { None };
    let mut order = in_wire_order(flat, diagnostics);
    // Any node may read the camera, so what moves that comes first.
    let leading = followed.iter().filter_map(|reference| flat.resolve(reference).ok());
    let mut leading =
        leading.flat_map(|reference| behind_position(flat, &reference)).collect::<FxHashSet<_>>();
    leading.extend(graph.camera().into_iter().flat_map(|name| camera::behind(flat, name)));
    order.sort_by_key(|(name, _)| !leading.contains(name.as_str()));
    // A loop's type depends on itself, so the nodes are gone through again until it holds.
    let earlier = diagnostics.len();
    for _ in 0..MAX_ROUNDS {
        diagnostics.truncate(earlier);
        checked.nodes.clear();
        checked.by_name.clear();
        for &(name, node) in &order {
            if let Some(manifest) = flat.manifests.get(name) {
                checked.add(&flat.graph, name, node, manifest.clone(), diagnostics);
            }
        }
        if checked.close_loops(&flat.graph, diagnostics) {
            break;
        }
    }
    if let Some(reference) = followed {
        let found = flat.resolve(&reference).and_then(|reference| {
            match checked.find_output(&flat.graph, &reference)? {
                Some(wire) if *checked.type_of(wire) != PortType::Vec3 => {
                    Err(Diagnostic::new(format!("`{reference}` must be a Vec3")))
                }
                wire => Ok(wire),
            }
        });
        let location = graph.location(&Item::Scene(CAMERA_FOLLOW.into()));
        checked.followed = found.unwrap_or_else(|diagnostic| {
            diagnostics.push(diagnostic.about(format_args!("scene setting `{CAMERA_FOLLOW}`")).at(location));
            None
        });
    }
    if let Some(name) = graph.camera() {
        let location = graph.location(&Item::Scene(CAMERA.into()));
        match camera::outputs(&checked, flat, name) {
            Ok(outputs) => checked.camera = outputs,
            Err(diagnostic) => {
                diagnostics.push(diagnostic.about(format_args!("scene setting `{CAMERA}`")).at(location))
            }
        }
    }
    checked
}

/// The nodes behind a node's inputs of numbers. Its waves and such do not move it along X or Z.
fn behind_position<'a>(flat: &'a Flat, reference: &PortRef) -> FxHashSet<&'a str> {
    let name = reference.node().unwrap_or_default();
    let is_numbers = |input: &str| {
        flat.manifests
            .get(name)
            .and_then(|it| Some(!matches!(it.input_named(input)?.port_type, PortType::Interface(_))))
    };
    let wires = flat.graph.nodes.get(name).into_iter().flat_map(|node| &node.wires);
    let mut pending: Vec<_> = wires
        .filter(|(input, _)| is_numbers(input) == Some(true))
        .filter_map(|(_, source)| source.node())
        .collect();
    let mut behind = FxHashSet::default();
    while let Some(name) = pending.pop() {
        if behind.insert(name) {
            pending.extend(flat.graph.sources_of(name));
        }
    }
    behind
}

fn check_scene(graph: &Graph, diagnostics: &mut Vec<Diagnostic>) -> BTreeMap<&'static str, Setting> {
    let mut scene: BTreeMap<_, _> =
        SCENE_SETTINGS.iter().map(|input| (input.name.as_str(), input.default_setting())).collect();
    for (name, value) in &graph.scene {
        let accepted = match SCENE_SETTINGS.iter().find(|input| input.name == *name) {
            Some(input) => input.accept(value).map(|setting| scene.insert(&input.name, setting)),
            None => Err(Diagnostic::new("there is no such setting").suggest(name, scene.keys())),
        };
        let location = graph.location(&Item::Scene(name.clone()));
        diagnostics.extend(
            accepted
                .err()
                .map(|diagnostic| diagnostic.about(format_args!("scene setting `{name}`")).at(location)),
        );
    }
    scene
}

fn in_wire_order<'a>(flat: &'a Flat, diagnostics: &mut Vec<Diagnostic>) -> Vec<(&'a String, &'a Node)> {
    let graph = &flat.graph;
    // An edge runs from a node to one that it reads, and carries the input's name.
    let mut reads = DiGraph::new();
    let ids: BTreeMap<&str, _> =
        graph.nodes.iter().map(|entry| (entry.0.as_str(), reads.add_node(entry))).collect();
    for (name, node) in &graph.nodes {
        let is_delayed =
            |input: &str| flat.manifests.get(name).is_some_and(|manifest| manifest.is_delayed(input));
        for (input, source) in node.wires.iter().filter(|(input, _)| !is_delayed(input)) {
            if let Some(from) = source.node().and_then(|from| ids.get(from)) {
                reads.add_edge(ids[name.as_str()], *from, input);
            }
        }
    }
    let mut components = kosaraju_scc(&reads);
    for members in &mut components {
        // The wire to blame is the outermost one: a subgraph's own may not be the artist's to change.
        members.sort_by_key(|&id| {
            let is_inlet = flat.manifests.get(reads[id].0).is_some_and(|it| matches!(it.role, Role::Inlet));
            (reads[id].0.matches('/').count().saturating_sub(usize::from(is_inlet)), id)
        });
        let Some(closing) = members.iter().find_map(|&from| reads.find_edge(members[0], from)) else {
            continue;
        };
        let names: Vec<_> = members.iter().take(20).map(|&id| reads[id].0.as_str()).collect();
        let location = graph.location(&Item::Wire(names[0].into(), reads[closing].clone()));
        let diagnostic = Diagnostic::new(format!("the wires form a cycle through `{}`", names.join("`, `")));
        let help = format!(
            "remove one of them, such as the wire into `{}.{}`, or put a Feedback node in the loop",
            names[0], reads[closing]
        );
        let mut inside = members.iter().flat_map(|&from| members.iter().take(20).map(move |&to| (from, to)));
        let advice = inside.find_map(|(from, to)| {
            let (name, input) = (reads[from].0, reads[reads.find_edge(from, to)?]);
            let manifest = flat.manifests.get(name)?;
            Some(format!("`{name}.{input}`: {}", manifest.input_named(input)?.cycle_help.as_ref()?))
        });
        diagnostics.push(diagnostic.help(advice.unwrap_or(help)).at(location).on_node(names[0]));
    }
    components.into_iter().flatten().map(|id| reads[id]).collect()
}

impl Checked {
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// Finds an output. A faulty node, which has been reported, gives `None`, as does an empty port.
    pub fn find_output(&self, graph: &Graph, reference: &PortRef) -> Result<Option<Wire>, Diagnostic> {
        let whole_name = graph.nodes.contains_key(reference.as_str()).then_some((reference.as_str(), ""));
        let parts = reference.parts();
        let known = parts.filter(|(name, _)| graph.nodes.contains_key(*name)).or(whole_name);
        let Some((name, port)) = known else {
            return Err(graph.no_such_node(reference.node().unwrap_or(reference.as_str())));
        };
        let Some(node) = self.index_of(name) else { return Ok(None) };
        let manifest = &self.nodes[node].manifest;
        // A graph's port hands a set of functions straight on.
        let through = |output| match &self.nodes[node] {
            relay if relay.relays_interface() => relay.inputs[0].wire,
            _ => Some(Wire { node, output }),
        };
        manifest.output(port).map(through).ok_or_else(|| {
            let names = manifest.outputs.iter().map(|output| &output.name);
            match port {
                "" => Diagnostic::new(format!("`{reference}` names no output"))
                    .suggest("", names.map(|output| format!("{name}.{output}"))),
                _ => Diagnostic::new(format!("node `{name}` has no output `{port}`")).suggest(port, names),
            }
        })
    }

    /// Wires the delayed inputs, and says whether their types were the ones assumed.
    fn close_loops(&mut self, graph: &Graph, diagnostics: &mut Vec<Diagnostic>) -> bool {
        let mut were_right = true;
        for node in 0..self.nodes.len() {
            let (name, manifest) = (self.nodes[node].name.clone(), self.nodes[node].manifest.clone());
            for (index, input) in manifest.inputs.iter().enumerate().filter(|(_, input)| input.delayed) {
                let Some(source) = graph.nodes[&*name].wires.get(&input.name) else { continue };
                let location = graph.location(&Item::Wire(name.to_string(), input.name.clone()));
                let found = self.find_output(graph, source).map_err(|diagnostic| {
                    diagnostics.push(diagnostic.about_input(&name, &input.name).at(location))
                });
                let Ok(Some(wire)) = found else { continue };
                let given = self.type_of(wire).clone();
                let resolved = &mut self.nodes[node].inputs[index];
                resolved.wire = resolved.port_type.accepts(&given).then_some(wire);
                were_right &=
                    self.delayed_types.insert((node, index), given.clone()).unwrap_or_default() == given;
            }
        }
        were_right
    }

    pub fn type_of(&self, wire: Wire) -> &PortType {
        &self.nodes[wire.node].outputs[wire.output]
    }

    pub fn add(
        &mut self,
        graph: &Graph,
        name: &str,
        node: &Node,
        manifest: Arc<Manifest>,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let mut report = |item: fn(String, String) -> Item, input: &str, diagnostic: Diagnostic| {
            let location = graph.location(&item(name.into(), input.into()));
            diagnostics.push(diagnostic.about_input(name, input).at(location));
        };
        let find = |input: &str| manifest.find_input(input);
        let mut inputs: Vec<ResolvedInput> = (manifest.inputs.iter())
            .map(|input| ResolvedInput {
                port_type: input.port_type.clone(),
                setting: (input.follows.as_ref().and_then(|name| self.scene.get(name.as_str()).cloned()))
                    .unwrap_or_else(|| input.default_setting()),
                wire: None,
                has_constant_wire: false,
                parameter: None,
            })
            .collect();

        for (input, value) in &node.values {
            match find(input).and_then(|index| Ok((index, manifest.inputs[index].accept(value)?))) {
                Ok((index, setting)) => inputs[index].setting = setting,
                Err(diagnostic) => report(Item::Value, input, diagnostic),
            }
        }
        for (input, source) in &node.wires {
            let wired = find(input).and_then(|index| match manifest.inputs[index].varies() {
                Varies::Static => Err(takes_no_wire()),
                _ if manifest.inputs[index].delayed => Ok((index, None)),
                _ => Ok((index, self.find_output(graph, source)?)),
            });
            match wired {
                Ok((index, wire)) => inputs[index].wire = wire,
                Err(diagnostic) => report(Item::Wire, input, diagnostic),
            }
        }

        let given = |(index, (resolved, input)): (usize, (&ResolvedInput, &Input))| match (
            resolved.wire,
            &resolved.setting,
        ) {
            _ if input.delayed && node.wires.contains_key(&input.name) => {
                Some(self.delayed_types.get(&(self.nodes.len(), index)).cloned().unwrap_or_default())
            }
            (Some(wire), _) => Some(self.type_of(wire).clone()),
            (None, Setting::Numbers(numbers)) => Some(PortType::VECTORS[numbers.len() - 1].clone()),
            _ => None,
        };
        let given: Vec<_> = inputs.iter().zip(&manifest.inputs).enumerate().map(given).collect();
        if manifest.is_relay() && inputs[0].port_type == PortType::Anything {
            settle_relay(&mut inputs[0], given[0].clone());
        }
        let any = settle_any(&manifest, &mut inputs, &given);
        for ((resolved, input), given) in inputs.iter_mut().zip(&manifest.inputs).zip(given) {
            if let Some(given) = given.filter(|given| !resolved.port_type.accepts(given)) {
                let (item, what): (fn(_, _) -> _, _) = match node.wires.get(&input.name) {
                    Some(source) => (Item::Wire, format!("`{source}`")),
                    None => (Item::Value, "its value".to_owned()),
                };
                report(item, &input.name, PortType::mismatch(&what, &given, &resolved.port_type));
                resolved.wire = None;
            }
            if resolved.port_type == PortType::Image {
                resolved.port_type = PortType::Color;
            }
        }

        let outputs = manifest.outputs.iter().map(|output| {
            let chosen = output.type_from.as_ref().and_then(|choice| {
                let index = manifest.input(choice)?;
                let Setting::Choice(choice) = inputs[index].setting else { return None };
                PortType::vector_named(&manifest.inputs[index].choice_names()[choice])
            });
            chosen.unwrap_or_else(|| match &output.port_type {
                PortType::Any => any.clone(),
                PortType::Anything => inputs[0].port_type.clone(),
                declared => declared.clone(),
            })
        });
        let outputs = outputs.collect();
        let name: Arc<str> = name.into();
        self.by_name.insert(name.clone(), self.nodes.len());
        self.nodes.push(Instance {
            name,
            manifest,
            inputs,
            outputs,
            any,
            float_uses: Arc::default(),
            probe_shader: None,
            is_query: false,
        });
    }
}

/// A graph's output has the type of its wire, or else of its numbers.
fn settle_relay(resolved: &mut ResolvedInput, given: Option<PortType>) {
    let Setting::Unchecked(value) = &resolved.setting else { return };
    let numbers = Input { port_type: PortType::Any, ..Input::default() }.accept(value);
    resolved.setting = numbers.unwrap_or(Setting::Numbers(vec![0.0]));
    let width = if let Setting::Numbers(numbers) = &resolved.setting { numbers.len() } else { 1 };
    resolved.port_type = given.unwrap_or_else(|| PortType::VECTORS[width - 1].clone());
}

/// Gives each `Any` input its type, and returns the widest.
fn settle_any(manifest: &Manifest, inputs: &mut [ResolvedInput], given: &[Option<PortType>]) -> PortType {
    let mut shared = Vec::new();
    for ((resolved, input), given) in inputs.iter_mut().zip(&manifest.inputs).zip(given) {
        if resolved.port_type == PortType::Any {
            resolved.port_type = given.clone().filter(PortType::is_numbers).unwrap_or_default();
            if !input.own_type {
                shared.push(&mut resolved.port_type);
            }
        }
    }
    let widest = shared.iter().max_by_key(|port_type| port_type.width());
    let widest = widest.map_or(PortType::Float, |port_type| (*port_type).clone());
    shared.into_iter().for_each(|port_type| *port_type = widest.clone());
    widest
}
