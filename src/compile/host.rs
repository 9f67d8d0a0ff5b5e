//! What a graph offers to the program that plays its export: its hulls, and the waves to float things on.

use super::check::Checked;
use super::flatten::Flat;
use super::instance::Wire;
use super::target::{find, output_node};
use super::{Compiler, Request, behind};
use crate::diagnostic::Result;
use crate::graph::{Graph, PortRef};
use crate::library::PortType;

impl Compiler {
    /// All that an export delivers: the picture, the waves that it draws, and some further outputs.
    pub fn export_requests(&mut self, graph: &Graph, further: &[PortRef]) -> Result<Vec<Request>> {
        self.check(graph)?;
        let (flat, checked, _) = self.wired(graph);
        let waves_type = self.library.probe("heights")?.inputs[0].port_type.clone();
        let mut requests = Request::PICTURES.to_vec();
        let mut sampled = Vec::new();
        if let Some((name, drawn)) = self.drawn_waves(graph, &flat, &checked, &waves_type) {
            let calm = before_host_bodies(&checked, drawn);
            requests.push(Request::Heights(name.clone()));
            if calm != Some(drawn) {
                requests.extend(calm.map(|wire| Request::HeightsWithoutWakes(name_of(&checked, wire))));
            }
            sampled.push(name);
        }
        for output in further {
            if !sampled.contains(output) {
                sampled.push(output.clone());
            }
        }
        requests.extend(
            sampled.into_iter().flat_map(|output| [Request::Samples(output.clone()), Request::Map(output)]),
        );
        Ok(requests)
    }

    /// The waves that are wired into the graph's output, or else that it gives, by the name that the artist knows.
    fn drawn_waves(
        &self,
        graph: &Graph,
        flat: &Flat,
        checked: &Checked,
        waves: &PortType,
    ) -> Option<(PortRef, Wire)> {
        let name = output_node(graph, &self.library)?;
        let manifest = self.library.manifest_of(graph, name)?;
        let wires = manifest.inputs.iter().filter_map(|input| graph.nodes[name].wires.get(&input.name));
        let sources = wires.filter_map(|source| behind(graph, &self.library, source));
        let own = manifest.outputs.iter().map(|output| PortRef::new(name, &output.name));
        let mut found =
            own.chain(sources).filter_map(|name| Some((name.clone(), find(checked, flat, &name).ok()?)));
        found.find(|(_, wire)| checked.type_of(*wire) == waves)
    }
}

pub(super) fn name_of(checked: &Checked, wire: Wire) -> PortRef {
    let node = &checked.nodes[wire.node];
    PortRef::new(&node.name, &node.manifest.outputs[wire.output].name)
}

/// The wire into a node's first input of the type that it gives on `wire`: the link before it in a chain.
pub(super) fn link_before(checked: &Checked, wire: Wire) -> Option<Wire> {
    checked.nodes[wire.node].inputs.iter().find(|input| input.port_type == *checked.type_of(wire))?.wire
}

/// Goes back along a chain of waves to the last that no host's body can have stirred.
fn before_host_bodies(checked: &Checked, drawn: Wire) -> Option<Wire> {
    // Sources come first, but for delayed inputs, which are not followed.
    let mut is_stirred: Vec<bool> = Vec::new();
    for node in &checked.nodes {
        let mut sources = node.inputs.iter().filter_map(|input| is_stirred.get(input.wire?.node));
        is_stirred.push(node.manifest.inputs.iter().any(|input| input.names_hulls) || sources.any(|&it| it));
    }
    std::iter::successors(Some(drawn), |&wire| link_before(checked, wire)).find(|wire| !is_stirred[wire.node])
}

/// The nodes in the first chain that names hulls, from its start.
pub(super) fn hulls(checked: &Checked) -> Vec<String> {
    let inputs = checked.nodes.iter().flat_map(|node| node.inputs.iter().zip(&node.manifest.inputs));
    let last = inputs.filter(|(_, input)| input.names_hulls).find_map(|(resolved, _)| resolved.wire);
    let chain = std::iter::successors(last, |&wire| link_before(checked, wire));
    let mut names: Vec<_> = chain.map(|wire| checked.nodes[wire.node].name.to_string()).collect();
    names.reverse();
    names
}
