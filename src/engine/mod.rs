//! The tool's shell round a `spume_runtime::Player`, which is what runs a plan.
//!
//! A game's player records into the game's encoder and never waits. The tool has a device of its own and may wait, so
//! this adds what follows from that:
//!
//! | File | Job |
//! |---|---|
//! | `gpu`, `pipelines` | The device, and pipelines that are built on every core and kept across edits |
//! | `record`, `watchdog`, `timing` | Submitting, naming a pass that never ends, and timestamps |
//! | `edits`, `swap`, `thumbnail` | Making an edit in place, moving state to the plan that one made, and reading it with a second plan |
//! | `history` | Checkpoints that make scrubbing back quick |
//! | `download`, `stage`, `reports` | Waiting for pictures, samples, poses and what nodes have to say |

mod download;
mod dx12;
mod edits;
mod gpu;
mod history;
mod pipelines;
mod record;
mod reports;
mod stage;
mod swap;
mod thumbnail;
mod timing;
mod watchdog;

use std::sync::Arc;
use std::time::{Duration, Instant};

use spume_runtime::plan::Output;
use spume_runtime::tool::Parts;
pub(crate) use spume_runtime::tool::{Focus, MAX_SECONDS, seconds_at, tick_at};
use spume_runtime::{Export, Player, Snapshot};

pub(crate) use gpu::Gpu;
pub(crate) use history::History;
pub(crate) use pipelines::check_pipelines;
pub(crate) use reports::Plot;
pub(crate) use stage::{BodyPose, BodyShape, CameraPose, Stage};
pub(crate) use timing::{Spans, Timings, median};
pub(crate) use watchdog::has_left_work_running;

use crate::compile::{Plan, Request};
use crate::diagnostic::{Diagnostic, Result};
use pipelines::Pipelines;
use record::Loaded;

/// Long work is cut into submits of about this long, so that neither the UI nor a watchdog waits on it.
const SLICE: Duration = Duration::from_millis(50);
const MAX_TICKS_A_SLICE: i64 = 256;

pub(crate) struct Engine {
    pub gpu: Gpu,
    pipelines: Pipelines,
    loaded: Loaded,
    ticks_a_slice: i64,
}

impl Engine {
    /// It has an empty plan.
    pub fn new() -> Result<Self, Diagnostic> {
        let (gpu, plan) = (Gpu::new()?, Arc::new(Plan::default()));
        let parts =
            Parts { plan: Arc::default(), pipelines: Vec::new(), data: plan.clone(), viewport: [1, 1] };
        let player = Player::from_parts(&gpu.device, &gpu.queue, parts)?;
        Ok(Self { gpu, pipelines: Pipelines::default(), loaded: Loaded::new(plan, player), ticks_a_slice: 1 })
    }

    /// Plays an export as a game would. It has no plan of the compiler's.
    pub fn play(&mut self, export: &Export) -> Result<(), Diagnostic> {
        let mut player = Player::new(&self.gpu.device, &self.gpu.queue, export)?;
        player.set_viewport(1, 1)?;
        self.loaded = Loaded::new(Arc::default(), player);
        Ok(())
    }

    /// What it was last given to `load`. Parameters may have been set since.
    pub fn plan(&self) -> &Arc<Plan> {
        &self.loaded.plan
    }

    pub fn player(&mut self) -> &mut Player {
        &mut self.loaded.player
    }

    pub fn tick(&self) -> i64 {
        self.loaded.player.tick()
    }

    /// The place among the player's outputs of the one that delivers a request.
    pub fn output_index(&self, request: &Request) -> Option<usize> {
        self.loaded.output_index(request)
    }

    pub fn output(&self, request: &Request) -> Result<&Output, Diagnostic> {
        let outputs = &self.loaded.player.plan().outputs;
        self.output_index(request).map(|index| &outputs[index]).ok_or_else(|| match request {
            Request::Samples(name) => Diagnostic::new(format!("the export has no output `{name}`")).help(
                match Vec::from_iter(self.loaded.player.outputs()).join("`, `") {
                    names if names.is_empty() => "export it with `--output`".into(),
                    names => format!("it has `{names}`; export others with `--output`"),
                },
            ),
            Request::Resource(id) => Diagnostic::new(format!("no step writes `{id}`")),
            Request::Layer(_) => Diagnostic::new("what is shown has no layers").help(
                "render the graph and not its export, with a Material or a Toon Material as its output",
            ),
            _ => Diagnostic::new("the graph has nothing to show")
                .help("add a Material node, or name a node as the graph's `output`"),
        })
    }

    /// Whether some of the plan's state has no history yet.
    pub fn has_new_state(&mut self) -> bool {
        !self.player().uninitialised().is_empty()
    }

    /// Throws all state away. It begins again at `start`, less the scene's warm-up.
    pub fn restart(&mut self, start: f64) -> Result<(), Diagnostic> {
        Ok(self.player().restart(start)?)
    }

    /// Moves the state towards a tick by one slice of work, and says whether it is there.
    pub fn advance(&mut self, tick: i64) -> Result<bool, Diagnostic> {
        let is_first = self.has_new_state();
        if self.player().plan().tick.is_empty() && tick > self.tick() {
            self.loaded.record(&self.gpu, |player, recorder| player.record_ticks(recorder, 0))?;
            self.player().skip_to(tick);
        }
        let ticks = (tick - self.tick()).clamp(0, if is_first { 1 } else { self.ticks_a_slice });
        if ticks > 0 || is_first {
            let started = Instant::now();
            self.loaded.record(&self.gpu, |player, recorder| player.record_ticks(recorder, ticks))?;
            self.gpu.wait()?;
            let fitting = SLICE.div_duration_f64(started.elapsed()) * ticks as f64;
            self.ticks_a_slice = (fitting as i64).clamp(1, MAX_TICKS_A_SLICE);
        }
        Ok(self.tick() >= tick)
    }

    pub fn snapshot(&mut self) -> Result<Snapshot, Diagnostic> {
        let pending = self.gpu.submit(|encoder| self.loaded.player.encode_snapshot(encoder))?;
        self.gpu.wait()?;
        pending.try_take()?.ok_or_else(|| Diagnostic::new("the GPU gave no snapshot"))
    }

    /// It is the caller's to know that the snapshot is this graph's.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Diagnostic> {
        Ok(self.gpu.submit(|encoder| self.loaded.player.restore_state(encoder, snapshot))?)
    }
}

#[cfg(test)]
mod edit_tests;
#[cfg(test)]
mod tests;

/// The bytes that the process holds, and those that a device does. Either is 0 where the system does not tell.
#[cfg(test)]
pub(crate) fn memory_in_use(device: &wgpu::Device) -> [u64; 2] {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
    let kibibytes = line.map_or(0, |line| line.trim_end_matches("kB").trim().parse().unwrap());
    [1024 * kibibytes, device.generate_allocator_report().map_or(0, |report| report.total_allocated_bytes)]
}
