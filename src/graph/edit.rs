//! Changes to a graph.

use std::collections::HashSet;

use super::{Graph, Item, Node, Value, split_reference};
use crate::fault::Fault;

impl Graph {
    /// Sets `NODE.INPUT`, in place of any wire to it, or a scene setting.
    pub fn set(&mut self, name: &str, value: Value) -> Result<(), Fault> {
        let Some((node, input)) = split_reference(name) else {
            self.set_scene(name, value);
            return Ok(());
        };
        if !self.nodes.contains_key(node) {
            return Err(self.no_such_node(node).about(format_args!("cannot set `{name}`")));
        }
        self.disconnect(node, input);
        self.set_value(node, input, value);
        Ok(())
    }

    pub fn no_such_node(&self, name: &str) -> Fault {
        Fault::new(format!("there is no node `{name}`")).suggest(name, self.nodes.keys())
    }

    pub fn set_scene(&mut self, name: &str, value: Value) {
        self.places.remove(&Item::Scene(name.into()));
        self.scene.insert(name.into(), value);
    }

    pub fn set_value(&mut self, node: &str, input: &str, value: Value) {
        self.places.remove(&Item::Value(node.into(), input.into()));
        if let Some(node) = self.nodes.get_mut(node) {
            node.values.insert(input.into(), value);
        }
    }

    /// Adds a node named after its kind, and returns that name.
    pub fn add_node(&mut self, kind: &str, at: [f32; 2]) -> String {
        let mut name = kind.to_owned();
        for number in 2.. {
            if !self.nodes.contains_key(&name) {
                break;
            }
            name = format!("{kind}_{number}");
        }
        self.places.remove(&Item::Kind(name.clone()));
        self.nodes.insert(name.clone(), Node { kind: kind.into(), at: Some(at), ..Node::default() });
        name
    }

    pub fn remove_node(&mut self, name: &str) {
        self.nodes.remove(name);
        for node in self.nodes.values_mut() {
            node.wires.retain(|_, source| split_reference(source).is_none_or(|(from, _)| from != name));
        }
        self.output.take_if(|output| output == name);
    }

    /// Wires `source`, a `NODE.OUTPUT`, to an input, unless that would close a cycle with no delay in it.
    pub fn connect(
        &mut self,
        source: &str,
        node: &str,
        input: &str,
        is_delayed: impl Fn(&Node, &str) -> bool,
    ) -> Result<(), Fault> {
        let waits = self.nodes.get(node).is_some_and(|node| is_delayed(node, input));
        if !waits && split_reference(source).is_some_and(|(from, _)| self.reads(from, node, is_delayed)) {
            let fault = Fault::new(format!("wiring `{source}` to `{node}.{input}` would make a cycle"));
            return Err(fault.help("a Feedback node in the loop would read the last tick's value"));
        }
        self.disconnect(node, input);
        if let Some(node) = self.nodes.get_mut(node) {
            node.wires.insert(input.into(), source.into());
        }
        Ok(())
    }

    pub fn disconnect(&mut self, node: &str, input: &str) {
        self.places.remove(&Item::Wire(node.into(), input.into()));
        if let Some(node) = self.nodes.get_mut(node) {
            node.wires.remove(input);
        }
    }

    /// The nodes that are wired into `name`.
    pub fn sources_of(&self, name: &str) -> impl Iterator<Item = &str> {
        let wires = self.nodes.get(name).into_iter().flat_map(|node| node.wires.values());
        wires.filter_map(|source| Some(split_reference(source)?.0))
    }

    fn reads(&self, reader: &str, upstream: &str, is_delayed: impl Fn(&Node, &str) -> bool) -> bool {
        let (mut seen, mut pending) = (HashSet::from([reader]), vec![reader]);
        while let Some(name) = pending.pop() {
            let Some(node) = self.nodes.get(name) else { continue };
            let wires = node.wires.iter().filter(|(input, _)| !is_delayed(node, input));
            let sources = wires.filter_map(|(_, source)| Some(split_reference(source)?.0));
            pending.extend(sources.filter(|source| seen.insert(source)));
        }
        seen.contains(upstream)
    }
}
