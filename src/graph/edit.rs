//! Changes to a graph.

use std::collections::HashSet;

use super::{Graph, Item, Node, PortRef, Value};
use crate::diagnostic::Diagnostic;

/// The scene's settings that name a node.
pub(crate) const CAMERA: &str = "camera";
pub(crate) const CAMERA_FOLLOW: &str = "camera_follow";

/// `noise` becomes `noise_2`, and that `noise_3`.
pub(crate) fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = wanted.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok());
    let stem = numbered.map_or(wanted, |(stem, _)| stem);
    let others = (2u64..).map(|number| format!("{stem}_{number}"));
    [wanted.to_owned()].into_iter().chain(others).find(|name| !is_taken(name)).unwrap_or_default()
}

impl Graph {
    /// Sets `NODE.INPUT`, in place of any wire to it, or a scene setting.
    pub fn set(&mut self, name: &str, value: Value) -> Result<(), Diagnostic> {
        let port = PortRef::from(name);
        let Some((node, input)) = port.parts() else {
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

    pub fn no_such_node(&self, name: &str) -> Diagnostic {
        Diagnostic::new(format!("there is no node `{name}`")).suggest(name, self.nodes.keys())
    }

    pub fn set_scene(&mut self, name: &str, value: Value) {
        self.forget_location(&Item::Scene(name.into()));
        self.scene.insert(name.into(), value);
    }

    pub fn set_value(&mut self, node: &str, input: &str, value: Value) {
        self.forget_location(&Item::Value(node.into(), input.into()));
        if let Some(node) = self.nodes.get_mut(node) {
            node.values.insert(input.into(), value);
        }
    }

    /// Adds a node named after its kind, and returns that name.
    pub fn add_node(&mut self, kind: &str, at: [f32; 2]) -> String {
        let name = self.free_name(kind);
        self.forget_location(&Item::Kind(name.clone()));
        self.nodes.insert(name.clone(), Node { kind: kind.into(), at: Some(at), ..Node::default() });
        name
    }

    /// `wanted` if no node has it, and otherwise that with a number.
    pub fn free_name(&self, wanted: &str) -> String {
        free_name(wanted, |name| self.nodes.contains_key(name))
    }

    pub fn rename_node(&mut self, old: &str, new: &str) -> Result<(), Diagnostic> {
        if new.is_empty() || (new != old && self.nodes.contains_key(new)) {
            return Err(Diagnostic::new(format!("a node needs a name of its own, which `{new}` is not")));
        }
        let node = self.nodes.remove(old).ok_or_else(|| self.no_such_node(old))?;
        self.nodes.insert(new.to_owned(), node);
        self.move_overrides(old, Some(new));
        self.redirect(|node, output| (node == old).then(|| PortRef::new(new, output)));
        if self.output.as_deref() == Some(old) {
            self.output = Some(new.to_owned());
        }
        for setting in [CAMERA, CAMERA_FOLLOW] {
            if self.named_by(setting) == Some(old) {
                self.set_scene(setting, Value::Text(new.to_owned()));
            }
        }
        Ok(())
    }

    /// Moves each wire for whose node and output `to` has another source.
    pub fn redirect(&mut self, to: impl Fn(&str, &str) -> Option<PortRef>) {
        std::sync::Arc::make_mut(&mut self.locations).retain(|item, _| !matches!(item, Item::Wire(..)));
        for source in self.nodes.values_mut().flat_map(|node| node.wires.values_mut()) {
            if let Some(moved) = source.parts().and_then(|(node, output)| to(node, output)) {
                *source = moved;
            }
        }
    }

    /// The output that moves the camera.
    pub fn followed_position(&self) -> Option<PortRef> {
        self.followed().map(|name| PortRef::new(name, "position"))
    }

    /// The node that the scene's own camera follows.
    pub fn followed(&self) -> Option<&str> {
        self.named_by(CAMERA_FOLLOW)
    }

    /// The node that is looked through, in place of the scene's own camera.
    pub fn camera(&self) -> Option<&str> {
        self.named_by(CAMERA).filter(|name| !self.nodes.get(*name).is_some_and(|node| node.is_bypassed))
    }

    pub fn named_by(&self, setting: &str) -> Option<&str> {
        match self.scene.get(setting)? {
            Value::Text(name) => Some(name.trim()).filter(|name| !name.is_empty()),
            _ => None,
        }
    }

    pub fn remove_node(&mut self, name: &str) {
        self.nodes.remove(name);
        self.move_overrides(name, None);
        for node in self.nodes.values_mut() {
            node.wires.retain(|_, source| source.node() != Some(name));
            node.via.retain(|input, _| node.wires.contains_key(input));
        }
        self.output.take_if(|output| output == name);
        for setting in [CAMERA, CAMERA_FOLLOW] {
            if self.named_by(setting) == Some(name) {
                self.scene.remove(setting);
            }
        }
    }

    /// Fails if a wire from `source` would close a cycle with no delay in it.
    pub fn check_cycle(
        &self,
        source: &PortRef,
        node: &str,
        input: &str,
        is_delayed: impl Fn(&Node, &str) -> bool,
    ) -> Result<(), Diagnostic> {
        let waits = self.nodes.get(node).is_some_and(|node| is_delayed(node, input));
        if !waits && source.node().is_some_and(|from| self.reads(from, node, is_delayed)) {
            let diagnostic =
                Diagnostic::new(format!("wiring `{source}` to `{node}.{input}` would make a cycle"));
            return Err(diagnostic.help("a Feedback node in the loop would read the last tick's value"));
        }
        Ok(())
    }

    pub fn connect(&mut self, source: &PortRef, node: &str, input: &str) {
        self.disconnect(node, input);
        if let Some(node) = self.nodes.get_mut(node) {
            node.wires.insert(input.into(), source.clone());
        }
    }

    pub fn disconnect(&mut self, node: &str, input: &str) {
        self.forget_location(&Item::Wire(node.into(), input.into()));
        if let Some(node) = self.nodes.get_mut(node) {
            node.wires.remove(input);
            node.via.remove(input);
        }
    }

    /// The nodes that are wired into `name`.
    pub fn sources_of(&self, name: &str) -> impl Iterator<Item = &str> {
        let wires = self.nodes.get(name).into_iter().flat_map(|node| node.wires.values());
        wires.filter_map(PortRef::node)
    }

    fn reads(&self, reader: &str, upstream: &str, is_delayed: impl Fn(&Node, &str) -> bool) -> bool {
        let (mut seen, mut pending) = (HashSet::from([reader]), vec![reader]);
        while let Some(name) = pending.pop() {
            let Some(node) = self.nodes.get(name) else { continue };
            let wires = node.wires.iter().filter(|(input, _)| !is_delayed(node, input));
            let sources = wires.filter_map(|(_, source)| source.node());
            pending.extend(sources.filter(|source| seen.insert(source)));
        }
        seen.contains(upstream)
    }
}
