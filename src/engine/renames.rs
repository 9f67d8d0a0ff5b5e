//! Tells a node that has been renamed, or moved into or out of a subgraph, from a new one.

use std::collections::HashMap;
use std::sync::Arc;

use crate::compile::Plan;
use crate::compile::plan::ResourceId;

/// From old names to new.
pub(super) struct Renames(HashMap<Arc<str>, Arc<str>>);

impl Renames {
    /// A name that has gone is matched to one that has come, with the same kind and the same resetting values.
    pub fn between(old: &Plan, new: &Plan) -> Self {
        fn only_in<'a>(plan: &'a Plan, other: &Plan) -> Vec<(&'a Arc<str>, &'a u64)> {
            let owners = plan.memory_by_node();
            let is_only_here = |name: &str| owners.contains_key(name) && !other.reset_keys.contains_key(name);
            plan.reset_keys.iter().filter(|(name, _)| is_only_here(name)).collect()
        }
        let (gone, mut come) = (only_in(old, new), only_in(new, old));
        let mut renames = HashMap::new();
        for (name, key) in gone {
            let likeness =
                |other: &str| name.rsplit('/').zip(other.rsplit('/')).take_while(|(a, b)| a == b).count();
            let alike = come.iter().enumerate().filter(|(_, (_, other))| *other == key);
            if let Some((index, _)) = alike.max_by_key(|(_, (other, _))| likeness(other)) {
                renames.insert(name.clone(), come.remove(index).0.clone());
            }
        }
        Self(renames)
    }

    pub fn node(&self, name: &Arc<str>) -> Arc<str> {
        self.0.get(name).unwrap_or(name).clone()
    }

    pub fn resource(&self, id: &ResourceId) -> ResourceId {
        ResourceId { node: self.node(&id.node), name: id.name.clone() }
    }
}
