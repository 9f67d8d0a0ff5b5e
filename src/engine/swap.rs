//! Swaps in the plan that an edit made, keeping all that the edit has not touched.
//!
//! State is kept by node, name and shape. A derived pass stays up to date if the old plan has one with the same
//! *cache key*, which covers the code, sizes and present values of that pass and of every derived pass behind it.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use spume_runtime::plan::Slot;
use spume_runtime::tool::Parts;

use super::Engine;
use super::record::Loaded;
use crate::compile::Plan;
use crate::compile::plan::{Command, Pass, ResourceId};
use crate::diagnostic::{Diagnostic, Result};
use crate::hash::hash_of;
use crate::text::megabytes;

impl Engine {
    /// Builds a plan's pipelines ahead of `load`, which is what reports their faults.
    pub fn prepare(&mut self, plan: &Plan) {
        drop(self.pipelines.playable(&self.gpu, plan, |_| true));
    }

    /// On failure nothing changes.
    pub fn load(&mut self, plan: Plan) -> Result<()> {
        self.pipelines.begin_plan();
        let mut next = self.successor(Arc::new(plan), |_| true)?;
        let (old_keys, new_keys) = (self.loaded.reset_keys(), next.reset_keys());
        let renames = renames(&self.loaded.plan, &old_keys, &next.plan, &new_keys);
        let renamed = |node: &Arc<str>| renames.get(node).unwrap_or(node).clone();
        let is_shared = next
            .share_resources(&self.loaded, |id| Some(ResourceId { node: renamed(&id.node), ..id.clone() }));
        next.keep_what_is_current(&mut self.loaded, &is_shared);

        let old_keys: HashMap<_, _> = old_keys.iter().map(|(node, key)| (renamed(node), key)).collect();
        let played = next.player.plan().clone();
        let starts_afresh = played.stateful_passes().filter(|&pass| {
            let node = &played.passes[pass].node;
            played.writes(pass).into_iter().any(|resource| !is_shared[resource])
                || old_keys.get(node).copied() != new_keys.get(node)
        });
        let starts_afresh = starts_afresh.map(|pass| played.passes[pass].node.clone());
        let waiting =
            self.player().uninitialised().iter().map(renamed).filter(|node| new_keys.contains_key(node));
        *next.player.uninitialised() = waiting.chain(starts_afresh).collect();

        for (index, pass) in next.plan.passes.iter().enumerate() {
            next.player.allocate_all(&[index]).map_err(|error| refusal(&next.plan, Some(pass), error))?;
        }
        self.loaded = next;
        Ok(())
    }

    /// A player of another plan, with no resources yet, and the pipelines of the passes that are `wanted`.
    pub(super) fn successor(&mut self, plan: Arc<Plan>, wanted: impl Fn(usize) -> bool) -> Result<Loaded> {
        let (played, pipelines) = self.pipelines.playable(&self.gpu, &plan, wanted)?;
        let parts = Parts { plan: played, pipelines, data: plan.clone(), viewport: plan.viewport };
        let player = self.loaded.player.successor(parts).map_err(|error| refusal(&plan, None, error))?;
        Ok(Loaded::new(plan, player))
    }

    /// Changes with anything that would make a run from the start go otherwise.
    pub(super) fn state_key(&self) -> u64 {
        let (player, keys) = (&self.loaded.player, self.loaded.cache_keys());
        let timing =
            ["warm_up", "loop_seconds"].map(|name| player.get(name).ok().map(|value| value[0].to_bits()));
        hash_of((Vec::from_iter(player.plan().stateful_passes().map(|pass| keys[pass])), timing))
    }
}

fn refusal(plan: &Plan, pass: Option<&Pass>, error: spume_runtime::Error) -> Diagnostic {
    if !matches!(error, spume_runtime::Error::TooLarge { .. }) {
        return pass.iter().fold(error.into(), |diagnostic: Diagnostic, pass| diagnostic.on_node(&pass.node));
    }
    let (node, bytes) = plan.memory_by_node().into_iter().max_by_key(|&(_, bytes)| bytes).unwrap_or_default();
    let help = format!(
        "the graph needs {}; the largest node is `{node}`, with {}",
        megabytes(plan.memory_bytes()),
        megabytes(bytes)
    );
    Diagnostic::from(error).help(help).on_node(node)
}

impl Loaded {
    /// Takes over another's resources, where `rename` gives the name of one of its own. Says which it did.
    pub fn share_resources(
        &mut self,
        other: &Self,
        rename: impl Fn(&ResourceId) -> Option<ResourceId>,
    ) -> Vec<bool> {
        let theirs: HashMap<_, _> = other
            .plan
            .resources
            .keys()
            .zip(0..)
            .filter_map(|(id, index)| Some((rename(id)?, index)))
            .collect();
        let share = |(own, id)| {
            theirs.get(id).is_some_and(|&index| self.player.share_resource(own, &other.player, index))
        };
        self.plan.resources.keys().enumerate().map(share).collect()
    }

    /// A pass that another plan has too is up to date here if it is there, and keeps its alarms.
    pub fn keep_what_is_current(&mut self, other: &mut Self, is_shared: &[bool]) {
        let theirs: HashMap<_, _> = other.cache_keys().into_iter().zip(0..).collect();
        let (played, keys) = (self.player.plan().clone(), self.cache_keys());
        let was_stale = other.player.staleness().to_vec();
        let is_kept: Vec<_> =
            (0..keys.len()).map(|pass| played.writes(pass).into_iter().all(|it| is_shared[it])).collect();
        for (index, pass) in played.passes.iter().enumerate() {
            let twin: Option<usize> = theirs.get(&keys[index]).copied();
            let is_current =
                twin.is_some_and(|twin| !was_stale[twin]) && pass.prerequisites.iter().all(|&it| is_kept[it]);
            self.player.staleness()[index] = !is_current;
            let alarms = twin
                .and_then(|twin| other.player.alarms(other.player.plan().passes[twin].command.program()?));
            if let (Some(program), Some(alarms)) = (pass.command.program(), alarms) {
                self.player.share_alarms(program, alarms);
            }
        }
        for (index, pass) in played.passes.iter().enumerate() {
            if let spume_runtime::plan::Command::Load { resource, .. } = pass.command
                && self.player.staleness()[index]
            {
                self.player.discard_contents(resource);
            }
        }
    }

    fn cache_keys(&self) -> Vec<u64> {
        let screen = self.player.screen();
        let played = self.player.plan();
        let own_key = |(index, Pass { command, condition, .. }): (usize, &Pass)| {
            let counts = match command {
                Command::Dispatch { threads, .. } => threads.iter().collect(),
                Command::Draw { vertices, instances, .. } => vec![vertices, instances],
                _ => Vec::new(),
            };
            let counts = Vec::from_iter(counts.into_iter().chain(condition).map(|count| count.whole(screen)));
            let shapes =
                Vec::from_iter(command.resources().map(|id| self.plan.resources[id].storage.shape(screen)));
            // The player's own plan has the edits that were made in place.
            let slots = played.program_of(index).into_iter().flat_map(|program| &program.values);
            let words = Vec::from_iter(slots.map(|slot| self.player.words(slot)));
            let painting = match played.passes[index].command {
                spume_runtime::plan::Command::Load { resource, .. } => {
                    self.repainted.get(&resource).map(|it| it.0)
                }
                _ => None,
            };
            hash_of((command, counts, shapes, words, painting))
        };
        let own: Vec<_> = self.plan.passes.iter().enumerate().map(own_key).collect();
        let key = |(index, pass): (usize, &Pass)| {
            let behind = Vec::from_iter(pass.prerequisites.iter().map(|&other| own[other]));
            hash_of((&pass.node, &pass.name, own[index], behind))
        };
        self.plan.passes.iter().enumerate().map(key).collect()
    }

    /// For each node: a key that changes when its state must start afresh.
    fn reset_keys(&self) -> BTreeMap<Arc<str>, u64> {
        let words = |(slot, width): &(Slot, usize)| self.player.words(slot)[..*width].to_vec();
        let keys = self.plan.reset_keys.iter();
        keys.map(|(node, key)| {
            (node.clone(), hash_of((key.fixed, Vec::from_iter(key.values.iter().map(words)))))
        })
        .collect()
    }
}

type ResetKeys = BTreeMap<Arc<str>, u64>;

/// Tells a node that has been renamed, or moved into or out of a subgraph, from a new one: a name that has gone is
/// matched to one that has come, with the same kind and the same resetting values. From old names to new.
fn renames(
    old: &Plan,
    old_keys: &ResetKeys,
    new: &Plan,
    new_keys: &ResetKeys,
) -> HashMap<Arc<str>, Arc<str>> {
    fn only_in<'a>(plan: &Plan, keys: &'a ResetKeys, others: &ResetKeys) -> Vec<(&'a Arc<str>, &'a u64)> {
        let owners = plan.memory_by_node();
        keys.iter().filter(|(name, _)| owners.contains_key(&***name) && !others.contains_key(*name)).collect()
    }
    let (gone, mut come) = (only_in(old, old_keys, new_keys), only_in(new, new_keys, old_keys));
    let mut renames = HashMap::new();
    for (name, key) in gone {
        let likeness =
            |other: &str| name.rsplit('/').zip(other.rsplit('/')).take_while(|(a, b)| a == b).count();
        let alike = come.iter().enumerate().filter(|(_, (_, other))| *other == key);
        if let Some((index, _)) = alike.max_by_key(|(_, (other, _))| likeness(other)) {
            renames.insert(name.clone(), come.remove(index).0.clone());
        }
    }
    renames
}
