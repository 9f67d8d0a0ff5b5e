//! What a bake compiles, for whatever must see its shaders without running it.

use super::plan::ResourceId;
use super::{Exporter, Request, Target};
use crate::graph::PortRef;
use crate::library::Export;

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
