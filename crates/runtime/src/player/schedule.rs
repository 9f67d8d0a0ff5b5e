//! Which derived passes are stale, and which go stale when something changes.

use crate::plan::Plan;

pub(super) struct Schedule {
    /// For each pass: all that it reads or writes.
    pub resources: Vec<Vec<usize>>,
    /// For each pass: the derived passes that it is behind.
    dependents: Vec<Vec<usize>>,
    /// For each stateful pass: the derived passes that read what it writes, and those that they are behind.
    readers: Vec<Vec<usize>>,
    /// The derived passes that go stale when the clock changes.
    moving: Vec<usize>,
    pub is_stateful: Vec<bool>,
    /// It means nothing for a stateful pass.
    pub is_stale: Vec<bool>,
    /// Every pass that setting the state up or moving it on may run.
    pub simulation: Vec<usize>,
}

fn distinct(passes: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut passes: Vec<_> = passes.collect();
    passes.sort_unstable();
    passes.dedup();
    passes
}

impl Schedule {
    pub fn new(plan: &Plan) -> Self {
        let count = plan.passes.len();
        let mut is_stateful = vec![false; count];
        plan.stateful_passes().for_each(|pass| is_stateful[pass] = true);
        let derived = || (0..count).filter(|&pass| !is_stateful[pass]);

        let mut dependents = vec![Vec::new(); count];
        for pass in derived() {
            plan.passes[pass].prerequisites.iter().for_each(|&needed| dependents[needed].push(pass));
        }
        let mut readers_of_resource = vec![Vec::new(); plan.resources.len()];
        for pass in derived() {
            for resource in plan.reads(pass) {
                readers_of_resource[resource].extend_from_slice(&dependents[pass]);
            }
        }
        let readers_of_resource: Vec<_> =
            readers_of_resource.into_iter().map(|it| distinct(it.into_iter())).collect();
        let readers_of = |pass: usize| {
            let written = if is_stateful[pass] { plan.writes(pass) } else { Vec::new() };
            distinct(written.into_iter().flat_map(|resource| readers_of_resource[resource].iter().copied()))
        };
        let with_needs = |pass: usize| plan.passes[pass].prerequisites.iter().copied().chain([pass]);
        Self {
            resources: (0..count).map(|pass| [plan.reads(pass), plan.writes(pass)].concat()).collect(),
            readers: (0..count).map(readers_of).collect(),
            simulation: distinct(plan.stateful_passes().flat_map(with_needs)),
            dependents,
            moving: Vec::new(),
            is_stateful,
            is_stale: vec![true; count],
        }
    }

    /// For when something that a pass reads has changed.
    pub fn invalidate(&mut self, pass: usize) {
        self.dependents[pass].iter().for_each(|&dependent| self.is_stale[dependent] = true);
    }

    /// For when a stateful pass has run, or what it writes has been replaced.
    pub fn invalidate_readers_of(&mut self, pass: usize) {
        self.readers[pass].iter().for_each(|&reader| self.is_stale[reader] = true);
    }

    pub fn invalidate_moving(&mut self) {
        self.moving.iter().for_each(|&pass| self.is_stale[pass] = true);
    }

    /// Says which passes' own results change with the time.
    pub fn set_moving(&mut self, passes: impl Iterator<Item = usize>) {
        self.moving = distinct(passes.flat_map(|pass| self.dependents[pass].iter().copied()));
    }
}
