//! Holds a graph against its library: kinds, ports, values, types and cycles.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::instance::{Fed, Instance, Wire};
use crate::fault::Fault;
use crate::graph::{Graph, Item, Node, split_reference};
use crate::library::{Library, Manifest, PortType, SCENE_SETTINGS, Setting, Varies};

const MAX_NODES: usize = 10_000;

#[derive(Default)]
pub(super) struct Checked {
    /// Every node comes after those wired into it.
    pub nodes: Vec<Instance>,
    pub scene: BTreeMap<&'static str, Setting>,
    by_name: HashMap<Arc<str>, usize>,
}

/// Goes on past each fault with a default in its place, so that one run reports them all.
pub(super) fn check(graph: &Graph, library: &Library) -> (Checked, Vec<Fault>) {
    let mut faults = Vec::new();
    let mut checked = Checked { scene: check_scene(graph, &mut faults), ..Checked::default() };
    if graph.nodes.len() > MAX_NODES {
        faults.push(Fault::new(format!("{} nodes are over the limit of 10,000", graph.nodes.len())));
        return (checked, faults);
    }
    if let Some(output) = graph.output.as_ref().filter(|output| !graph.nodes.contains_key(*output)) {
        faults.push(graph.no_such_node(output).about("output").at(graph.place(&Item::Output)));
    }
    for (name, node) in in_wire_order(graph, &mut faults) {
        match library.manifest(&node.kind) {
            Ok(manifest) => checked.add(graph, name, node, manifest, &mut faults),
            Err(fault) if fault.place.is_some() => faults.push(fault.on_node(name)),
            Err(fault) => {
                let place = graph.place(&Item::Kind(name.clone()));
                faults.push(fault.about(format_args!("node `{name}`")).at(place).on_node(name));
            }
        }
    }
    (checked, faults)
}

fn check_scene(graph: &Graph, faults: &mut Vec<Fault>) -> BTreeMap<&'static str, Setting> {
    let mut scene: BTreeMap<_, _> =
        SCENE_SETTINGS.iter().map(|input| (input.name.as_str(), input.default_setting())).collect();
    for (name, value) in &graph.scene {
        let accepted = match SCENE_SETTINGS.iter().find(|input| input.name == *name) {
            Some(input) => input.accept(value).map(|setting| scene.insert(&input.name, setting)),
            None => Err(Fault::new("there is no such setting").suggest(name, scene.keys())),
        };
        let place = graph.place(&Item::Scene(name.clone()));
        faults.extend(
            accepted.err().map(|fault| fault.about(format_args!("scene setting `{name}`")).at(place)),
        );
    }
    scene
}

fn in_wire_order<'a>(graph: &'a Graph, faults: &mut Vec<Fault>) -> Vec<(&'a String, &'a Node)> {
    // An edge runs from a node to one that it reads, and carries the input's name.
    let mut reads = DiGraph::new();
    let ids: BTreeMap<&str, _> =
        graph.nodes.iter().map(|entry| (entry.0.as_str(), reads.add_node(entry))).collect();
    for (name, node) in &graph.nodes {
        for (input, source) in &node.wires {
            if let Some(from) = split_reference(source).and_then(|(from, _)| ids.get(from)) {
                reads.add_edge(ids[name.as_str()], *from, input);
            }
        }
    }
    let mut components = kosaraju_scc(&reads);
    for members in &mut components {
        members.sort();
        let Some(closing) = members.iter().find_map(|&from| reads.find_edge(members[0], from)) else {
            continue;
        };
        let names: Vec<_> = members.iter().take(20).map(|&id| reads[id].0.as_str()).collect();
        let place = graph.place(&Item::Wire(names[0].into(), reads[closing].clone()));
        let fault = Fault::new(format!("the wires form a cycle through `{}`", names.join("`, `")));
        let help = format!("remove one of them, such as the wire into `{}.{}`", names[0], reads[closing]);
        faults.push(fault.help(help).at(place).on_node(names[0]));
    }
    components.into_iter().flatten().map(|id| reads[id]).collect()
}

impl Checked {
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// Finds a `NODE.OUTPUT`. A node that exists but is faulty gives `None`, having been reported already.
    pub fn find_output(&self, graph: &Graph, reference: &str) -> Result<Option<Wire>, Fault> {
        let whole_name = graph.nodes.contains_key(reference).then_some((reference, ""));
        let parts = split_reference(reference);
        let known = parts.filter(|(name, _)| graph.nodes.contains_key(*name)).or(whole_name);
        let Some((name, port)) = known else {
            return Err(graph.no_such_node(parts.map_or(reference, |(name, _)| name)));
        };
        let Some(node) = self.index_of(name) else { return Ok(None) };
        let manifest = &self.nodes[node].manifest;
        manifest.output(port).map(|output| Some(Wire { node, output })).ok_or_else(|| {
            let names = manifest.outputs.iter().map(|output| &output.name);
            match port {
                "" => Fault::new(format!("`{reference}` names no output"))
                    .suggest("", names.map(|output| format!("{name}.{output}"))),
                _ => Fault::new(format!("node `{name}` has no output `{port}`")).suggest(port, names),
            }
        })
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
        faults: &mut Vec<Fault>,
    ) {
        let mut report = |item: fn(String, String) -> Item, input: &str, fault: Fault| {
            let place = graph.place(&item(name.into(), input.into()));
            faults.push(fault.about(format_args!("node `{name}`, input `{input}`")).at(place).on_node(name));
        };
        let find = |input: &str| {
            manifest.input(input).ok_or_else(|| {
                Fault::new(format!("`{}` has no such input", manifest.kind))
                    .suggest(input, manifest.inputs.iter().map(|input| &input.name))
            })
        };
        let mut inputs: Vec<Fed> = (manifest.inputs.iter())
            .map(|input| Fed {
                port_type: input.port_type.clone(),
                setting: input.default_setting(),
                wire: None,
            })
            .collect();

        for (input, value) in &node.values {
            match find(input).and_then(|index| Ok((index, manifest.inputs[index].accept(value)?))) {
                Ok((index, setting)) => inputs[index].setting = setting,
                Err(fault) => report(Item::Value, input, fault),
            }
        }
        for (input, source) in &node.wires {
            let wired = find(input).and_then(|index| match manifest.inputs[index].varies() {
                Varies::Static => Err(Fault::new("a static input takes no wire").help("give it a value")),
                _ => Ok((index, self.find_output(graph, source)?)),
            });
            match wired {
                Ok((index, wire)) => inputs[index].wire = wire,
                Err(fault) => report(Item::Wire, input, fault),
            }
        }

        let any = self.settle_any(&manifest, &mut inputs);
        for (fed, input) in inputs.iter_mut().zip(&manifest.inputs) {
            let (given, takes) = (self.given_type(fed), &fed.port_type);
            if let Some(given) = given.filter(|given| !takes.accepts(given)) {
                let (item, what): (fn(_, _) -> _, _) = match fed.wire.take() {
                    Some(_) => (Item::Wire, format!("`{}`", node.wires[&input.name])),
                    None => (Item::Value, "its value".to_owned()),
                };
                report(item, &input.name, mismatch(&what, &given, takes));
            }
        }

        let outputs = manifest.outputs.iter().map(|output| {
            let chosen = output.type_from.as_ref().and_then(|choice| {
                let index = manifest.input(choice)?;
                let Setting::Choice(choice) = inputs[index].setting else { return None };
                PortType::vector_named(&manifest.inputs[index].choice_names()[choice])
            });
            chosen.unwrap_or_else(|| {
                if output.port_type == PortType::Any { &any } else { &output.port_type }.clone()
            })
        });
        let outputs = outputs.collect();
        let name: Arc<str> = name.into();
        self.by_name.insert(name.clone(), self.nodes.len());
        self.nodes.push(Instance { name, manifest, inputs, outputs, any, probe_shader: None });
    }

    /// The type of an input's wire, or else of its numbers.
    fn given_type(&self, fed: &Fed) -> Option<PortType> {
        match (fed.wire, &fed.setting) {
            (Some(wire), _) => Some(self.type_of(wire).clone()),
            (None, Setting::Numbers(numbers)) => Some(PortType::VECTORS[numbers.len() - 1].clone()),
            _ => None,
        }
    }

    /// Gives each `Any` input its type, and returns the widest.
    fn settle_any(&self, manifest: &Manifest, inputs: &mut [Fed]) -> PortType {
        let mut shared = Vec::new();
        for (fed, input) in
            inputs.iter_mut().zip(&manifest.inputs).filter(|(fed, _)| fed.port_type == PortType::Any)
        {
            fed.port_type = self.given_type(fed).filter(PortType::is_numbers).unwrap_or(PortType::Float);
            if !input.own_type {
                shared.push(&mut fed.port_type);
            }
        }
        let widest = shared.iter().max_by_key(|port_type| port_type.width());
        let widest = widest.map_or(PortType::Float, |port_type| (*port_type).clone());
        shared.into_iter().for_each(|port_type| *port_type = widest.clone());
        widest
    }
}

fn mismatch(what: &str, given: &PortType, takes: &PortType) -> Fault {
    let fault = Fault::new(format!("this input takes {takes}, but {what} is {given}"));
    if given.is_numbers() && takes.is_numbers() {
        fault.help("only a Float widens by itself; an `expression` node can pick or pack components")
    } else {
        fault
    }
}
