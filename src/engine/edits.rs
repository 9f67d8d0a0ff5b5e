//! Makes an edit in the plan that is playing, where that needs no new one.

use std::collections::BTreeMap;
use std::sync::Arc;

use spume_runtime::tool::Data;

use super::Engine;
use super::record::Loaded;
use crate::compile::{Edit, Plan};
use crate::graph::Graph;

/// The images that have been painted since a plan was made, by resource: the identity of each, and its texels.
pub(super) type Repainted = BTreeMap<usize, (u64, Arc<Vec<u8>>)>;

struct RepaintedPlan(Arc<Plan>, Repainted);

impl Data for RepaintedPlan {
    fn bytes(&self, resource: usize, frame: u32) -> Result<Arc<Vec<u8>>, spume_runtime::Error> {
        self.1.get(&resource).map_or_else(|| self.0.bytes(resource, frame), |(_, texels)| Ok(texels.clone()))
    }
}

impl Engine {
    /// Turns the graph that it plays into another, if that takes no new plan.
    /// After a failure some of the edits may have been made, so the new graph must be compiled and loaded.
    pub fn edit(&mut self, old: &Graph, new: &Graph) -> bool {
        let Loaded { plan, player, repainted, .. } = &mut self.loaded;
        let Some(edits) = plan.edits_between(old, new) else { return false };
        edits.into_iter().all(|edit| match edit {
            Edit::Parameter(name, numbers) => player.set(name, numbers.as_slice()).is_ok(),
            Edit::Rows { pass, first, rows } => {
                player.replace_words(pass, first, &rows);
                true
            }
            Edit::Image(id, image) => {
                let resource = plan.resources.keys().position(|other| other == id);
                let Some((resource, format)) = resource.zip(plan.resources[id].storage.format()) else {
                    return false;
                };
                repainted.insert(resource, (image.picture.identity, Arc::new(image.texels(format))));
                player.replace_data(Arc::new(RepaintedPlan(plan.clone(), repainted.clone())));
                player.discard_contents(resource);
                true
            }
        })
    }
}
