//! The document that an artist edits: nodes, wires and values. It knows nothing of node kinds.

mod edit;
mod fragment;
mod layout;
pub(crate) mod painting;
mod port_ref;
mod read;
pub(crate) mod ron_text;
mod tiers;
mod value;
mod write;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(crate) use edit::{CAMERA, CAMERA_FOLLOW, free_name};
pub(crate) use layout::Footprint;
pub(crate) use painting::Painting;
pub(crate) use port_ref::PortRef;
pub(crate) use tiers::{Overrides, Tier};
pub(crate) use value::{Value, decimal};

use crate::diagnostic::Location;

pub(crate) const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    pub about: About,
    /// What its paths are relative to.
    pub folder: PathBuf,
    /// For a graph that is used as a node: the number of the library that holds it, where its kinds are looked for first.
    pub home: Option<usize>,
    pub output: Option<String>,
    pub scene: BTreeMap<String, Value>,
    pub tiers: BTreeMap<Tier, Overrides>,
    pub nodes: BTreeMap<String, Node>,
    pub frames: Vec<Frame>,
    locations: Arc<FxHashMap<Item, Location>>,
}

/// A labelled box behind some nodes. It means nothing to the compiler.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Frame {
    pub label: String,
    pub at: [f32; 2],
    pub size: [f32; 2],
}

/// How the graph is presented, in a gallery or as a node. Each may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct About {
    pub title: String,
    pub category: String,
    pub doc: String,
    /// Further words that the search finds it by.
    pub keywords: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Node {
    pub kind: String,
    pub values: BTreeMap<String, Value>,
    /// From an input's name to the output that feeds it.
    pub wires: BTreeMap<String, PortRef>,
    pub at: Option<[f32; 2]>,
    /// The reroute points of the wire into an input, from its source on. They mean nothing to the compiler.
    pub via: BTreeMap<String, Vec<[f32; 2]>>,
    /// Its readers get what is wired into it.
    pub is_bypassed: bool,
    pub is_collapsed: bool,
}

/// A part of the document that a message can point at. Pairs are node and input.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Item {
    Output,
    Scene(String),
    Kind(String),
    Value(String, String),
    Wire(String, String),
}

impl Graph {
    pub fn at_home(self, library: usize) -> Self {
        Self { home: Some(library), ..self }
    }

    /// Where the item stands in the file, unless it has been edited since.
    pub fn location(&self, item: &Item) -> Option<Location> {
        self.locations.get(item).cloned()
    }

    pub fn set_location(&mut self, item: Item, location: Option<Location>) {
        Arc::make_mut(&mut self.locations).extend(location.map(|location| (item, location)));
    }

    fn forget_location(&mut self, item: &Item) {
        if self.locations.contains_key(item) {
            Arc::make_mut(&mut self.locations).remove(item);
        }
    }

    /// The node of this name, or the one that it came from when graphs were flattened.
    pub fn owner_of<'a>(&self, name: &'a str) -> Option<&'a str> {
        let ends = name.rmatch_indices('/').map(|(end, _)| end);
        [name.len()]
            .into_iter()
            .chain(ends)
            .map(|end| &name[..end])
            .find(|name| self.nodes.contains_key(*name))
    }

    /// Whether the two differ in nothing but how the canvas shows them.
    pub fn runs_like(&self, other: &Self) -> bool {
        fn meaning<'a>((name, node): (&'a String, &'a Node)) -> impl PartialEq + 'a {
            (name, &node.kind, &node.values, &node.wires, node.is_bypassed)
        }
        (&self.folder, &self.output, &self.scene, &self.tiers)
            == (&other.folder, &other.output, &other.scene, &other.tiers)
            && self.nodes.iter().map(meaning).eq(other.nodes.iter().map(meaning))
    }
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        (&self.about, &self.output, &self.scene, &self.tiers, &self.nodes, &self.frames)
            == (&other.about, &other.output, &other.scene, &other.tiers, &other.nodes, &other.frames)
    }
}

#[cfg(test)]
mod tests;
