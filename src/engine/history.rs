//! Checkpoints of the state as it plays, so that scrubbing back goes on from the nearest one and not from the start.
//!
//! They are kept only while the run is the one that the present graph would give from its start. An edit that reaches
//! any state throws them away, and none is taken until the next restart. So a time always looks the same when sought.

use spume_runtime::tool::Checkpoint;

use super::Engine;
use crate::diagnostic::Diagnostic;

/// The GPU memory that checkpoints may take, on a card with its own and on one that shares the system's.
const DISCRETE_BUDGET: u64 = 2 << 30;
const SHARED_BUDGET: u64 = 512 << 20;
/// The least time between two, in ticks.
const SPACING: i64 = 30;
/// Shots are mostly looked at in their first minute, so later checkpoints are let go sooner.
const FAVOURED_TICKS: f64 = 3600.0;

pub(crate) struct History {
    /// In order of time.
    checkpoints: Vec<Checkpoint>,
    budget: u64,
    /// What the state depended on when the run began. `None` once that has changed.
    state_key: Option<u64>,
}

impl History {
    pub fn new(engine: &Engine) -> Self {
        let budget = if engine.gpu.is_discrete { DISCRETE_BUDGET } else { SHARED_BUDGET };
        Self::with_budget(budget)
    }

    pub fn with_budget(budget: u64) -> Self {
        Self { checkpoints: Vec::new(), budget, state_key: None }
    }

    pub fn bytes(&self) -> u64 {
        self.checkpoints.iter().map(Checkpoint::bytes).sum()
    }

    /// Call it after each edit.
    pub fn forget_if_changed(&mut self, engine: &Engine) {
        if self.state_key.is_some_and(|key| key != engine.state_key()) {
            self.checkpoints.clear();
            self.state_key = None;
        }
    }

    pub fn restart(&mut self, engine: &mut Engine) -> Result<(), Diagnostic> {
        self.forget_if_changed(engine);
        self.state_key = Some(engine.state_key());
        engine.restart(0.0)
    }

    /// Puts the engine as near before a tick as can be done at once.
    pub fn seek(&mut self, engine: &mut Engine, tick: i64) -> Result<(), Diagnostic> {
        let is_past = tick < engine.tick();
        match self.checkpoints.iter().rfind(|checkpoint| checkpoint.tick <= tick) {
            Some(nearest) if is_past || nearest.tick > engine.tick() => {
                Ok(engine.gpu.submit(|encoder| engine.loaded.player.restore_checkpoint(encoder, nearest))?)
            }
            None if is_past => self.restart(engine),
            _ => Ok(()),
        }
    }

    /// Call it whenever the engine has moved on. It takes a checkpoint if one is due.
    pub fn record(&mut self, engine: &mut Engine) {
        let tick = engine.tick();
        let is_covered = self.checkpoints.iter().any(|checkpoint| (checkpoint.tick - tick).abs() < SPACING);
        if self.state_key.is_none() || tick < 0 || is_covered || engine.player().plan().tick.is_empty() {
            return;
        }
        let size = engine.player().state_bytes();
        let place = self.checkpoints.partition_point(|checkpoint| checkpoint.tick < tick);
        if self.bytes() + size > self.budget && !self.make_room(tick, place) {
            return;
        }
        match engine.gpu.submit(|encoder| engine.loaded.player.checkpoint(encoder)) {
            Ok(checkpoint) => {
                let place = self.checkpoints.partition_point(|checkpoint| checkpoint.tick < tick);
                self.checkpoints.insert(place, checkpoint);
            }
            // The GPU is full, or the state cannot be copied. Seeking then only takes longer.
            Err(_) => self.budget = self.bytes(),
        }
    }

    /// Lets go of the checkpoint that leaves the least gap, unless going without one at `tick` leaves a smaller one.
    fn make_room(&mut self, tick: i64, place: usize) -> bool {
        let mut ticks: Vec<_> = self.checkpoints.iter().map(|checkpoint| checkpoint.tick).collect();
        ticks.insert(place, tick);
        let loss = |index: usize| {
            // The run will go on past the last, which so guards twice the time since the one before.
            let next = ticks.get(index + 1).copied().unwrap_or(2 * ticks[index] - ticks[index - 1]);
            (next - ticks[index - 1]) as f64 / (ticks[index] as f64 / FAVOURED_TICKS).max(1.0).powi(2)
        };
        match (1..ticks.len()).min_by(|&a, &b| loss(a).total_cmp(&loss(b))) {
            Some(least) if least != place => {
                self.checkpoints.remove(least - usize::from(least > place));
                true
            }
            _ => false,
        }
    }
}
