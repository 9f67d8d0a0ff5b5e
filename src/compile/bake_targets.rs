//! What a bake asks of a graph without running it.

use std::sync::Arc;

use glam::Vec2;
use rustc_hash::FxHashSet;

use super::instance::Instance;
use super::plan::ResourceId;
use super::target::find;
use super::{Compiler, Exporter, Request, Target};
use crate::diagnostic::{Diagnostic, Result};
use crate::graph::{Graph, PortRef};
use crate::library::Export;
use crate::ocean::WAVES;

/// A node that `is_place`.
pub(crate) struct Site {
    /// As it is flattened.
    pub name: Arc<str>,
    pub shapes_waves: bool,
    /// Its centre and its size, if its own values fix them.
    pub region: Option<[Vec2; 2]>,
}

fn region_of(node: &Instance) -> Option<[Vec2; 2]> {
    let place = node
        .manifest
        .places()
        .find(|it| it.when.as_ref().is_none_or(|(input, choice)| node.choice(input) == *choice))?;
    let pair = |input: &Option<String>| {
        let resolved = &node.inputs[node.manifest.input(input.as_ref()?)?];
        resolved.wire.is_none().then(|| Vec2::from_slice(&resolved.setting.numbers()))
    };
    Some([pair(&place.position)?, pair(&place.size)?])
}

impl Compiler {
    /// The places that are wired into a node, however far back.
    pub fn sites(&mut self, graph: &Graph, node: &str) -> Result<Vec<Site>> {
        let checked = self.checked(graph)?;
        let (mut behind, mut pending) = (FxHashSet::default(), Vec::from_iter(checked.index_of(node)));
        while let Some(index) = pending.pop() {
            if behind.insert(index) {
                pending.extend(checked.nodes[index].inputs.iter().filter_map(|input| Some(input.wire?.node)));
            }
        }
        let places = checked
            .nodes
            .iter()
            .enumerate()
            .filter(|(index, it)| it.manifest.is_place && behind.contains(index));
        let site = |(_, it): (_, &Instance)| Site {
            name: it.name.clone(),
            shapes_waves: it.outputs.iter().any(|output| output.to_string() == WAVES),
            region: region_of(it),
        };
        Ok(places.map(site).collect())
    }

    pub fn require_field(&mut self, graph: &Graph, output: &PortRef) -> Result<()> {
        let (flat, checked, _) = self.wired(graph);
        match checked.type_of(find(&checked, &flat, output)?) {
            port_type if port_type.is_numbers() => Ok(()),
            other => {
                Err(Diagnostic::new(format!("`{output}` is {other}, and a function gives only numbers"))
                    .into())
            }
        }
    }
}

impl Exporter {
    /// One target that reaches every pass which a bake runs for this node.
    pub fn bake_target(&self) -> Option<Target> {
        let resources: Vec<&String> = match self.manifest.export.as_ref()? {
            Export::List { output } => {
                return Some(Target::of([Request::Samples(PortRef::new(&self.name, output))]));
            }
            Export::Flipbook { maps, height } => maps.iter().map(|map| &map.texture).chain(height).collect(),
            Export::Look { textures, figures: (buffer, _), .. } => textures.iter().chain([buffer]).collect(),
        };
        let id = |name: &String| ResourceId { node: self.name.clone(), name: name.as_str().into() };
        Some(Target::of(resources.into_iter().map(id).map(Request::Resource)))
    }
}
