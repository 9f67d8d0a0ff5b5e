//! What a bake compiles, for whatever must see its shaders without running it.

use super::plan::ResourceId;
use super::{Exporter, Target};
use crate::library::Export;

impl Exporter {
    /// One target that reaches every pass which a bake runs for this node.
    pub fn bake_target(&self) -> Option<Target> {
        // A window's centre is a value, and changes no shader.
        let focus = [0.0; 2];
        let resources: Vec<&String> = match self.manifest.export.as_ref()? {
            Export::List { output } => {
                let output = format!("{}.{output}", self.name);
                return Some(Target::Samples { output, on: None, capacity: 1, focus });
            }
            Export::Flipbook { maps, height } => maps.iter().map(|map| &map.texture).chain(height).collect(),
            Export::Look { textures, figures: (buffer, _), .. } => textures.iter().chain([buffer]).collect(),
        };
        let id = |name: &String| ResourceId { node: self.name.clone(), name: name.as_str().into() };
        Some(Target::Resources { ids: resources.into_iter().map(id).collect(), focus })
    }
}
