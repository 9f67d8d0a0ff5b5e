//! Keyed inputs. An input is keyed when its wire comes from a node whose manifest declares `keys`.

mod curve;
mod track;

pub(super) use track::Track;

use crate::diagnostic::Diagnostic;
use crate::graph::{Graph, PortRef, Value, decimal};
use crate::library::{Input, Library, PortType, Setting, Varies};

/// Where a new node of keys stands from the node that it feeds, and how far down it steps while that place is taken.
const OFFSET: [f32; 2] = [-270.0, 0.0];
const STEP_DOWN: f32 = 40.0;
/// About the room that a node takes on the canvas.
const NODE_SIZE: [f32; 2] = [220.0, 260.0];

/// A node's inputs at one time, whether they are keyed or not.
pub(super) struct Inputs<'a> {
    pub graph: &'a mut Graph,
    pub library: &'a Library,
    pub node: &'a str,
    pub seconds: f64,
    /// Whether a key has been set. Time must then stand still, or the next frame would set another.
    pub has_keyed: bool,
}

pub(super) fn can_be_keyed(input: &Input) -> bool {
    let holds_numbers =
        input.port_type.is_numbers() || matches!(input.port_type, PortType::Int | PortType::Bool);
    holds_numbers && input.varies() != Varies::Static && !input.delayed
}

fn numbers_of(input: &Input, setting: &Setting) -> Option<Vec<f32>> {
    match setting {
        Setting::Numbers(own) => {
            Some(setting.numbers()[..input.port_type.width().unwrap_or(own.len())].to_vec())
        }
        Setting::Int(_) | Setting::Bool(_) => Some(vec![setting.scalar()? as f32]),
        _ => None,
    }
}

/// As a wire's numbers are read.
pub(super) fn value_of(input: &Input, numbers: &[f32]) -> Value {
    let numbers: Vec<_> = numbers.iter().map(|&number| input.limited(number.into()) as f32).collect();
    match input.port_type {
        PortType::Int => Value::Number(decimal(numbers[0].round())),
        PortType::Bool => Value::Bool(numbers[0] > 0.5),
        _ => Value::from_f32s(&numbers),
    }
}

impl<'a> Inputs<'a> {
    pub fn new(graph: &'a mut Graph, library: &'a Library, node: &'a str, seconds: f64) -> Self {
        Self { graph, library, node, seconds, has_keyed: false }
    }

    pub fn port(&self, input: &str) -> Option<Input> {
        self.library.manifest_of(self.graph, self.node)?.input_named(input).cloned()
    }

    pub fn track(&self, input: &str) -> Option<Track> {
        Track::behind(self.graph, self.library, self.graph.nodes.get(self.node)?.wires.get(input)?)
    }

    /// `None` while anything but keys is wired to it.
    pub fn setting(&self, input: &str) -> Option<Setting> {
        let (port, node) = (self.port(input)?, self.graph.nodes.get(self.node)?);
        if !node.wires.contains_key(input) {
            return Some(port.setting_in(&node.values));
        }
        port.accept(&value_of(&port, &self.track(input)?.value_at(self.seconds))).ok()
    }

    pub fn numbers(&self, input: &str) -> Option<Vec<f32>> {
        numbers_of(&self.port(input)?, &self.setting(input)?)
    }

    /// A keyed input gets a key.
    pub fn set(&mut self, input: &str, value: Value) {
        let numbers = self.port(input).and_then(|port| numbers_of(&port, &port.accept(&value).ok()?));
        match self.track(input).zip(numbers) {
            Some((mut track, numbers)) => {
                track.set_key(self.seconds, &numbers);
                track.write(self.graph);
                self.has_keyed = true;
            }
            None => self.graph.set_value(self.node, input, value),
        }
    }

    /// They are kept within the input's limits.
    pub fn set_numbers(&mut self, input: &str, numbers: &[f32]) {
        if let (Some(port), true) = (self.port(input), numbers.iter().all(|number| number.is_finite())) {
            self.set(input, value_of(&port, numbers));
        }
    }

    /// Sets a key with the value that it has now.
    pub fn key(&mut self, input: &str) -> Result<(), Diagnostic> {
        let numbers = self.numbers(input);
        let numbers = numbers.ok_or_else(|| {
            Diagnostic::new(format!("`{}.{input}` has a wire, so it takes no key", self.node))
        })?;
        if self.track(input).is_none() {
            self.add_track(input, numbers.len())?;
        }
        self.set_numbers(input, &numbers);
        Ok(())
    }

    /// Sets a key, or removes the one that is there.
    pub fn toggle_key(&mut self, input: &str) -> Result<(), Diagnostic> {
        match self.track(input).and_then(|track| Some((track.key_at(self.seconds)?, track))) {
            Some((key, track)) => track.remove_key(key, self.graph, self.library),
            None => self.key(input)?,
        }
        Ok(())
    }

    /// A keyed input keeps the value that it has now, and its keys go unless something else reads them.
    pub fn unwire(&mut self, input: &str) {
        let keyed = self.track(input).zip(self.port(input)).filter(|(_, port)| can_be_keyed(port));
        self.graph.disconnect(self.node, input);
        if let Some((track, port)) = keyed {
            self.graph.set_value(self.node, input, value_of(&port, &track.value_at(self.seconds)));
            if track.readers(self.graph).is_empty() {
                self.graph.remove_node(&track.node);
            }
        }
    }

    fn add_track(&mut self, input: &str, width: usize) -> Result<(), Diagnostic> {
        let kinds = self.library.manifests().filter_map(|manifest| Some((manifest.keys.clone()?, manifest)));
        let (keys, manifest) = kinds
            .min_by_key(|(_, manifest)| !self.library.is_built_in(manifest))
            .ok_or_else(|| Diagnostic::new("the library has no node for keys"))?;
        let at = free_place(self.graph, self.graph.nodes[self.node].at.unwrap_or_default());
        let (added, name) = (
            self.graph.add_node(&manifest.kind, at),
            self.graph.free_name(&format!("{} {input}", self.node)),
        );
        self.graph.rename_node(&added, &name)?;
        self.graph.set_value(&name, &keys.curves[0], Value::List(Vec::new()));
        // Its keys are edited on the timeline.
        self.graph.nodes.entry(name.clone()).and_modify(|node| node.is_collapsed = true);
        self.graph.connect(&PortRef::new(name, &keys.outputs[width - 1]), self.node, input);
        Ok(())
    }
}

/// For a node that feeds the one at `reader`.
pub(super) fn free_place(graph: &Graph, reader: [f32; 2]) -> [f32; 2] {
    let mut place = [reader[0] + OFFSET[0], reader[1] + OFFSET[1]];
    let is_taken = |[x, y]: [f32; 2]| {
        graph.nodes.values().filter_map(|node| Some((node.at?, node.is_collapsed))).any(
            |(at, is_collapsed)| {
                let height = if is_collapsed { STEP_DOWN } else { NODE_SIZE[1] };
                (x - at[0]).abs() < NODE_SIZE[0] && y > at[1] - STEP_DOWN && y < at[1] + height
            },
        )
    };
    // Far from the origin a step may be lost in rounding, so their count is bounded.
    for _ in 0..graph.nodes.len() * (NODE_SIZE[1] / STEP_DOWN + 2.0) as usize {
        if !is_taken(place) {
            break;
        }
        place[1] += STEP_DOWN;
    }
    place
}
