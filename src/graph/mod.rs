//! The document that an artist edits: nodes, wires and values. It knows nothing of node kinds.

mod edit;
mod layout;
mod read;
pub(crate) mod ron_text;
mod value;
mod write;

use std::collections::{BTreeMap, HashMap};

pub(crate) use value::{Value, decimal};

use crate::fault::Place;

pub(crate) const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    pub output: Option<String>,
    pub scene: BTreeMap<String, Value>,
    pub nodes: BTreeMap<String, Node>,
    places: HashMap<Item, Place>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Node {
    pub kind: String,
    pub values: BTreeMap<String, Value>,
    /// From an input's name to the `NODE.OUTPUT` that feeds it.
    pub wires: BTreeMap<String, String>,
    pub at: Option<[f32; 2]>,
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
    /// Where the item stands in the file, unless it has been edited since.
    pub fn place(&self, item: &Item) -> Option<Place> {
        self.places.get(item).cloned()
    }

    /// Whether the two differ in nothing but where their nodes stand.
    pub fn runs_like(&self, other: &Self) -> bool {
        fn meaning<'a>((name, node): (&'a String, &'a Node)) -> impl PartialEq + 'a {
            (name, &node.kind, &node.values, &node.wires)
        }
        (&self.output, &self.scene) == (&other.output, &other.scene)
            && self.nodes.iter().map(meaning).eq(other.nodes.iter().map(meaning))
    }
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        (&self.output, &self.scene, &self.nodes) == (&other.output, &other.scene, &other.nodes)
    }
}

/// Splits `NODE.PORT` at its last dot, since a node's name may hold dots of its own.
pub(crate) fn split_reference(reference: &str) -> Option<(&str, &str)> {
    reference.rsplit_once('.')
}

#[cfg(test)]
mod tests;
