//! Lets `transient` resources share memory, where one is done with before the next is written.
//!
//! The later one is renamed to the earlier. Passes that write one resource go stale together, so every player then runs them
//! all again in their order, and none needs to know.

use std::collections::BTreeMap;

use spume_runtime::plan::{Count, Operator, Storage};

use super::plan::{Command, Pass, Resource, ResourceId, Stage};

/// Memory, and the resources that have had it so far.
struct Shared {
    id: ResourceId,
    /// Of the last of those: its last pass, and the passes that only read it.
    last: usize,
    readers: Vec<usize>,
}

fn bytes_of(storage: &Storage) -> Option<Count> {
    let Storage::Buffer { stride, count, least_bytes: 0 } = storage else { return None };
    Some(Count::apply(Operator::Multiply, vec![count.clone(), (*stride).into()]))
}

/// What holds both, if anything does. Textures must be alike, and a buffer grows.
fn joined(a: &Resource, b: &Resource) -> Option<Resource> {
    if a.storage == b.storage {
        return Some(a.clone());
    }
    let bytes = Count::apply(Operator::Max, vec![bytes_of(&a.storage)?, bytes_of(&b.storage)?]);
    let count = Count::apply(Operator::Divide, vec![bytes, 4.into()]);
    let shape = if a.bytes() < b.bytes() { b.shape } else { a.shape };
    Some(Resource { storage: Storage::Buffer { stride: 4, count, least_bytes: 0 }, shape, ..a.clone() })
}

/// `behind` gives the derived passes that a resource depends on, before any is shared.
pub(super) fn share(
    passes: &mut [Pass],
    resources: &mut BTreeMap<ResourceId, Resource>,
    transients: Vec<ResourceId>,
    behind: impl Fn(&ResourceId) -> Vec<usize>,
) {
    let users_of = |id: &ResourceId| {
        Vec::from_iter((0..passes.len()).filter(|&at| passes[at].command.resources().any(|used| used == id)))
    };
    let mut lives = Vec::from_iter(transients.into_iter().map(|id| (users_of(&id), id)));
    lives.retain(|(users, _)| users.iter().all(|&at| passes[at].stage == Stage::Derive));
    lives.sort();

    let mut memories = Vec::<Shared>::new();
    for (users, id) in lives {
        let (Some(&first), Some(&last)) = (users.first(), users.last()) else { continue };
        let readers = Vec::from_iter(
            users.iter().copied().filter(|&at| passes[at].command.writes().all(|it| *it != id)),
        );
        // A reader that is not behind the next writer might be asked for after it.
        let needed = behind(&id);
        let is_free = |it: &&mut Shared| {
            it.last < first && it.readers.iter().all(|user| needed.binary_search(user).is_ok())
        };
        let fits = memories
            .iter_mut()
            .filter(is_free)
            .filter_map(|it| Some((joined(&resources[&it.id], &resources[&id])?, it)));
        match fits.min_by_key(|(both, it)| both.bytes() - resources[&it.id].bytes()) {
            Some((mut both, memory)) => {
                users.iter().for_each(|&at| passes[at].command.rename(&id, &memory.id));
                both.also_holds = [&both.also_holds[..], std::slice::from_ref(&id)].concat();
                resources.remove(&id);
                resources.insert(memory.id.clone(), both);
                (memory.last, memory.readers) = (last, readers);
            }
            None => memories.push(Shared { id, last, readers }),
        }
    }
}

impl Command {
    fn rename(&mut self, old: &ResourceId, new: &ResourceId) {
        let renamed = |id: &ResourceId| if id == old { new.clone() } else { id.clone() };
        let (program, named) = match self {
            Self::Dispatch { program, .. } => (Some(program), Vec::new()),
            Self::DispatchIndirect { program, groups, .. } => (Some(program), vec![groups]),
            Self::Draw { program, targets, depth, .. } => {
                (Some(program), targets.iter_mut().chain(depth).collect())
            }
            Self::Clear(id) | Self::Swap(id) | Self::Upload(id, _) | Self::Fill(id, _) => (None, vec![id]),
        };
        named.into_iter().for_each(|id| *id = renamed(id));
        program
            .into_iter()
            .flat_map(|it| &mut it.bindings)
            .for_each(|binding| *binding = binding.map(renamed));
    }
}
