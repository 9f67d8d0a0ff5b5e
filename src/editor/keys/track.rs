//! The keys that one node holds: read from its values, changed, and written back.

use glam::Vec2;

use super::{Inputs, curve};
use crate::graph::{Graph, PortRef, Value};
use crate::library::{Keys, Library, MAX_ROWS, Setting, scene_numbers};

/// Keys that are nearer than this, in seconds, are one. It must agree with `scene/keyframes.wgsl`.
const SAME_TIME: f32 = 1e-3;

pub(in crate::editor) struct Track {
    pub node: String,
    /// How many of its curves are read.
    width: usize,
    curves: [Vec<Vec2>; 4],
    eases: Vec<Vec2>,
    is_smooth: bool,
    repeats: bool,
    loop_seconds: f32,
    names: Keys,
}

fn is_at(key: &Vec2, seconds: f32) -> bool {
    (key.x - seconds).abs() < SAME_TIME
}

fn put(curve: &mut Vec<Vec2>, key: Vec2) {
    curve.retain(|other| !is_at(other, key.x));
    if curve.len() < MAX_ROWS {
        curve.insert(curve.partition_point(|other| other.x < key.x), key);
    }
}

/// A tick's time has no short decimal. This keeps files readable, and is well within `SAME_TIME`.
fn tidy(seconds: f32) -> f32 {
    (seconds * 1e4).round() / 1e4
}

impl Track {
    /// `None` unless the node is one of keys.
    pub fn of(graph: &Graph, library: &Library, name: &str) -> Option<Self> {
        let (manifest, node) =
            (library.manifest_of(graph, name)?, graph.nodes.get(name).filter(|it| !it.is_bypassed)?);
        let names = manifest.keys.clone()?;
        let setting = |input: &str| manifest.input_named(input).map(|it| it.setting_in(&node.values));
        let pairs = |input: &String| match setting(input) {
            Some(Setting::Rows(rows)) => rows.iter().map(|row| Vec2::from_slice(row)).collect(),
            _ => Vec::new(),
        };
        let curves = names.curves.each_ref().map(pairs);
        Some(Self {
            node: name.to_owned(),
            width: curves.iter().rposition(|curve| !curve.is_empty()).map_or(1, |last| last + 1),
            curves,
            eases: pairs(&names.eases),
            is_smooth: manifest.choice(&names.smooth.0, setting(&names.smooth.0)?.scalar()?)
                == names.smooth.1,
            repeats: setting(&names.repeat) == Some(Setting::Bool(true)),
            loop_seconds: scene_numbers(graph, "loop_seconds")[0],
            names,
        })
    }

    /// With as many components as that output has.
    pub fn behind(graph: &Graph, library: &Library, output: &PortRef) -> Option<Self> {
        let (node, port) = output.parts()?;
        let track = Self::of(graph, library, node)?;
        Some(Self { width: track.names.outputs.iter().position(|it| it == port)? + 1, ..track })
    }

    pub fn write(&self, graph: &mut Graph) {
        let curves = self.names.curves.iter().zip(&self.curves);
        for (input, curve) in curves.chain([(&self.names.eases, &self.eases)]) {
            if !curve.is_empty() || graph.nodes[&self.node].values.contains_key(input) {
                let pairs = curve.iter().map(|key| Value::from_f32s(&key.to_array()));
                graph.set_value(&self.node, input, Value::List(pairs.collect()));
            }
        }
    }

    /// Each as a node and its input.
    pub fn readers(&self, graph: &Graph) -> Vec<(String, String)> {
        let wires =
            graph.nodes.iter().flat_map(|(name, node)| node.wires.iter().map(move |wire| (name, wire)));
        let own = wires.filter(|(_, (_, source))| source.node() == Some(&self.node));
        own.map(|(name, (input, _))| (name.clone(), input.clone())).collect()
    }

    /// Of its keys, in order.
    pub fn times(&self) -> Vec<f32> {
        let mut times: Vec<_> = self.curves.iter().flatten().map(|key| key.x).collect();
        times.sort_by(f32::total_cmp);
        times.dedup_by(|later, earlier| *later - *earlier < SAME_TIME);
        times
    }

    /// The time that its curves are read at, once they have repeated or the scene has looped.
    fn own_time(&self, seconds: f64) -> f32 {
        let (start, period) = match &self.curves[0][..] {
            [first, .., last] if self.repeats && last.x > first.x => (first.x, last.x - first.x),
            _ if self.loop_seconds > 0.0 => (0.0, self.loop_seconds),
            _ => return seconds as f32,
        };
        start + (seconds - f64::from(start)).rem_euclid(period.into()) as f32
    }

    pub fn ease_at(&self, key: f32) -> f32 {
        self.eases.iter().rfind(|ease| is_at(ease, key)).map_or(0.0, |ease| ease.y.clamp(0.0, 1.0))
    }

    pub fn value_at(&self, seconds: f64) -> Vec<f32> {
        let value = |keys: &Vec<Vec2>| match keys.iter().find(|key| is_at(key, self.own_time(seconds))) {
            Some(key) => key.y,
            None => curve::value_at(keys, self.own_time(seconds), self.is_smooth, |key| self.ease_at(key)),
        };
        self.curves[..self.width].iter().map(value).collect()
    }

    /// The time of the key that the scene's time is on.
    pub fn key_at(&self, seconds: f64) -> Option<f32> {
        self.times().into_iter().find(|key| (key - self.own_time(seconds)).abs() < SAME_TIME)
    }

    pub fn set_key(&mut self, seconds: f64, numbers: &[f32]) {
        let time = self.key_at(seconds).unwrap_or(tidy(self.own_time(seconds)));
        for (curve, &number) in self.curves[..self.width].iter_mut().zip(numbers) {
            put(curve, Vec2::new(time, number));
        }
    }

    /// It must not pass another.
    pub fn move_key(&mut self, key: f32, seconds: f32) {
        let all = self.curves.iter_mut().flatten().chain(&mut self.eases);
        all.filter(|other| is_at(other, key)).for_each(|moved| moved.x = tidy(seconds));
    }

    pub fn set_ease(&mut self, key: f32, ease: f32) {
        put(&mut self.eases, Vec2::new(key, ease));
        self.eases.retain(|ease| ease.y > 0.0);
    }

    /// With its last key the node goes, and its readers keep that value.
    pub fn remove_key(mut self, key: f32, graph: &mut Graph, library: &Library) {
        if self.times().len() == 1 {
            for (node, input) in self.readers(graph) {
                Inputs::new(graph, library, &node, key.into()).unwire(&input);
            }
            return graph.remove_node(&self.node);
        }
        self.curves
            .iter_mut()
            .chain([&mut self.eases])
            .for_each(|curve| curve.retain(|other| !is_at(other, key)));
        self.write(graph);
    }
}
