//! A graph from its RON text.

use std::sync::Arc;

use ron::value::RawValue;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::ron_text::{self, Pair, Table};
use super::{About, Frame, Graph, Item, Node, Tier, Value};
use crate::diagnostic::{Diagnostic, Location, Source};

/// The file's shape. It is read twice: for its contents, and with raw leaves for their places.
#[derive(Deserialize)]
#[serde(rename = "Graph", deny_unknown_fields)]
struct GraphFile<Text, Leaf> {
    #[serde(rename = "version")]
    _version: f64,
    #[serde(default)]
    title: String,
    #[serde(default)]
    category: String,
    #[serde(default)]
    doc: String,
    #[serde(default)]
    keywords: Vec<String>,
    output: Option<Text>,
    #[serde(default = "Table::default")]
    scene: Table<Leaf>,
    #[serde(default = "Table::default")]
    tiers: Table<Table<Value>>,
    nodes: Table<NodeEntry<Text, Leaf>>,
    #[serde(default)]
    frames: Vec<FrameEntry>,
}

#[derive(Deserialize)]
#[serde(rename = "Frame", deny_unknown_fields)]
struct FrameEntry {
    label: String,
    at: Pair,
    size: Pair,
}

#[derive(Deserialize)]
#[serde(rename = "Node", deny_unknown_fields)]
struct NodeEntry<Text, Leaf> {
    kind: Text,
    #[serde(default = "Table::default")]
    values: Table<Leaf>,
    #[serde(default = "Table::default")]
    wires: Table<Text>,
    at: Option<Pair>,
    #[serde(default = "Table::default")]
    via: Table<Vec<Pair>>,
    #[serde(default)]
    bypass: bool,
    #[serde(default)]
    collapsed: bool,
}

impl Graph {
    pub fn parse(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        let file: GraphFile<String, Value> = ron_text::parse_versioned(source)?;
        let point = |Pair(x, y)| [x as f32, y as f32];
        let frame = |FrameEntry { label, at, size }| Frame { label, at: point(at), size: point(size) };
        let nodes = file.nodes.0.into_iter().map(|(name, entry)| {
            let at = entry.at.map(point);
            let via =
                entry.via.0.into_iter().map(|(input, via)| (input, via.into_iter().map(point).collect()));
            (
                name,
                Node {
                    kind: entry.kind,
                    values: entry.values.0,
                    wires: entry
                        .wires
                        .0
                        .into_iter()
                        .map(|(input, source)| (input, source.as_str().into()))
                        .collect(),
                    at,
                    via: via.collect(),
                    is_bypassed: entry.bypass,
                    is_collapsed: entry.collapsed,
                },
            )
        });
        let tier = |(name, overrides): (String, Table<Value>)| {
            let tier = Tier::LOWER.into_iter().find(|tier| tier.name() == name).ok_or_else(|| {
                let fault =
                    Diagnostic::new(format!("`{name}` is no tier that a graph can have")).about(&source.name);
                fault.help("they are `low` and `medium`, and `high` is the graph itself")
            })?;
            Ok((tier, overrides.0))
        };
        let about =
            About { title: file.title, category: file.category, doc: file.doc, keywords: file.keywords };
        Ok(Self {
            about,
            folder: source.folder(),
            home: None,
            output: file.output,
            scene: file.scene.0,
            tiers: file.tiers.0.into_iter().map(tier).collect::<Result<_, Diagnostic>>()?,
            nodes: nodes.collect(),
            frames: file.frames.into_iter().map(frame).collect(),
            locations: Arc::new(locations(source)?),
        })
    }
}

fn locations(source: &Arc<Source>) -> Result<FxHashMap<Item, Location>, Diagnostic> {
    let file: GraphFile<&RawValue, &RawValue> = ron_text::parse(source)?;
    let mut items: Vec<_> = file.output.map(|raw| (Item::Output, raw)).into_iter().collect();
    items.extend(file.scene.0.into_iter().map(|(name, raw)| (Item::Scene(name), raw)));
    for (node, entry) in file.nodes.0 {
        items.extend(entry.values.0.into_iter().map(|(input, raw)| (Item::Value(node.clone(), input), raw)));
        items.extend(entry.wires.0.into_iter().map(|(input, raw)| (Item::Wire(node.clone(), input), raw)));
        items.push((Item::Kind(node), entry.kind));
    }
    Ok(items.into_iter().map(|(item, raw)| (item, ron_text::location_of(source, raw))).collect())
}
