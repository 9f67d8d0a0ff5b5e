//! Runs a `Plan` on wgpu.

mod alarms;
mod bind;
mod clock;
mod dx12;
mod gpu;
mod indirect;
mod pipelines;
mod record;
mod renames;
mod reports;
mod resources;
mod thumbnail;
mod timing;
mod watchdog;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub(crate) use clock::{MAX_SECONDS, seconds_at, tick_at};
pub(crate) use gpu::Gpu;
pub(crate) use pipelines::check_pipelines;
pub(crate) use reports::Plot;
pub(crate) use timing::{Spans, Timings, median};
pub(crate) use watchdog::has_left_work_running;

use crate::compile::Plan;
use crate::compile::plan::{Pass, Probe, ResourceId, Stage};
use crate::diagnostic::{Diagnostic, Result};
use alarms::Alarms;
use bind::{Bound, Common};
use pipelines::Pipelines;
use record::Recording;
use resources::{Object, Resources};

/// Long work is cut into submits of about this long, so that neither the UI nor a watchdog waits on it.
const SLICE: Duration = Duration::from_millis(50);
const MAX_TICKS_A_SLICE: i64 = 256;

pub(crate) struct Engine {
    pub gpu: Gpu,
    common: Common,
    pipelines: Pipelines,
    plan: Arc<Plan>,
    resources: Resources,
    /// For each pass that has a shader.
    bound: Vec<Option<Bound>>,
    /// For each derived pass: what it last ran with.
    stamps: Vec<Option<u64>>,
    /// The nodes whose state is yet to be set up.
    uninitialised: HashSet<Arc<str>>,
    tick: i64,
    ticks_a_slice: i64,
    clock_slot: u32,
    revisions: u64,
    passes_run: u64,
    /// The first file that could not be streamed in since this was last looked at.
    unreadable: Option<Diagnostic>,
}

impl Engine {
    pub fn new() -> Result<Self, Diagnostic> {
        let gpu = Gpu::new()?;
        Ok(Self {
            common: Common::new(&gpu),
            gpu,
            pipelines: Pipelines::default(),
            plan: Arc::default(),
            resources: Resources::new(),
            bound: Vec::new(),
            stamps: Vec::new(),
            uninitialised: HashSet::new(),
            tick: 0,
            ticks_a_slice: 1,
            clock_slot: 0,
            revisions: 0,
            passes_run: 0,
            unreadable: None,
        })
    }

    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    pub fn tick(&self) -> i64 {
        self.tick
    }

    /// Builds a plan's pipelines ahead of `load`, which is what reports their faults.
    pub fn prepare(&mut self, plan: &Plan) {
        let passes: Vec<_> =
            plan.passes.iter().filter_map(|pass| Some((pass, pass.command.program()?))).collect();
        drop(self.pipelines.get(&self.gpu, plan, &passes));
    }

    /// Swaps in a plan, keeping all state whose node and shape are the same. On failure nothing changes.
    pub fn load(&mut self, plan: Plan) -> Result<()> {
        let renames = renames::Renames::between(&self.plan, &plan);
        let kept = self.resources.iter().map(|(id, stored)| (renames.resource(id), stored.clone())).collect();
        let (resources, fresh) = resources::allocate(&self.gpu, &plan, &kept)?;
        self.pipelines.begin_plan();
        let bound = self.bind(&plan, &resources, |_| true)?;

        let keys: HashMap<_, _> =
            self.plan.reset_keys.iter().map(|(node, key)| (renames.node(node), key)).collect();
        let starts_afresh = plan.stateful_passes().filter(|pass| {
            pass.command.writes().any(|id| fresh.contains(id))
                || keys.get(&pass.node).copied() != plan.reset_keys.get(&pass.node)
        });
        let waiting = self.uninitialised.iter().map(|node| renames.node(node));
        self.uninitialised = waiting.chain(starts_afresh.map(|pass| pass.node.clone())).collect();
        self.stamps = self.stamps_for(&plan, &fresh);
        (self.plan, self.resources, self.bound) = (Arc::new(plan), resources, bound);
        Ok(())
    }

    /// Builds the passes that are `wanted`, by their numbers.
    fn bind(
        &mut self,
        plan: &Plan,
        resources: &Resources,
        wanted: impl Fn(usize) -> bool,
    ) -> Result<Vec<Option<Bound>>> {
        let numbered = plan.passes.iter().enumerate().filter(|(index, _)| wanted(*index));
        let (numbers, passes): (Vec<_>, Vec<_>) =
            numbered.filter_map(|(index, pass)| Some((index, (pass, pass.command.program()?)))).unzip();
        let pipelines = self.pipelines.get(&self.gpu, plan, &passes)?;
        let mut all: Vec<_> = plan.passes.iter().map(|_| None).collect();
        let in_use = self.bound.iter().flatten().filter_map(|bound| bound.alarms.clone());
        let mut known: HashMap<_, _> = in_use.map(|alarms| (alarms.key, alarms)).collect();
        for ((index, (pass, program)), pipeline) in numbers.into_iter().zip(passes).zip(pipelines) {
            let alarms = Alarms::of(&self.gpu, pass, |key| known.get(&key).cloned());
            known.extend(alarms.clone().map(|alarms| (alarms.key, alarms)));
            let bound = all[index].insert(Bound::new(&self.gpu, pass, program, pipeline, alarms)?);
            self.gpu
                .checked(|| bound.group(&self.gpu, &self.common, plan, resources, program))
                .map_err(|diagnostic| pass.locate(diagnostic))?;
        }
        Ok(all)
    }

    /// A derived pass that another plan has too is up to date there if it is here, unless it writes what is `fresh`.
    fn stamps_for(&self, plan: &Plan, fresh: &[ResourceId]) -> Vec<Option<u64>> {
        let identity = |pass: &Pass| (pass.node.clone(), pass.name.clone(), pass.dependencies.fingerprint);
        let stamps: HashMap<_, _> = self.plan.passes.iter().map(identity).zip(&self.stamps).collect();
        let is_kept = |pass: &Pass| !pass.command.writes().any(|id| fresh.contains(id));
        plan.passes.iter().map(|pass| stamps.get(&identity(pass))?.filter(|_| is_kept(pass))).collect()
    }

    /// Whether some of the plan's state has no history yet.
    pub fn has_new_state(&self) -> bool {
        !self.uninitialised.is_empty()
    }

    /// Throws all state away. It begins again at `start`, less the scene's warm-up.
    pub fn restart(&mut self, start: f64) {
        self.tick = tick_at(start - self.plan.warm_up_seconds);
        self.uninitialised = self.plan.stateful_passes().map(|pass| pass.node.clone()).collect();
    }

    /// Moves the state towards a tick by one slice of work, and says whether it is there.
    pub fn advance(&mut self, tick: i64) -> Result<bool, Diagnostic> {
        let mut recording = Recording::new(&self.gpu);
        let is_first = self.has_new_state();
        if is_first {
            self.record_init(&mut recording);
        }
        if self.plan.stateful_passes().all(|pass| pass.stage == Stage::Init) {
            self.tick = self.tick.max(tick);
        }
        let ticks = (tick - self.tick).clamp(0, if is_first { 1 } else { self.ticks_a_slice });
        if ticks > 0 || is_first {
            let started = Instant::now();
            (0..ticks).for_each(|_| self.record_tick(&mut recording));
            recording.submit(&self.gpu)?;
            self.gpu.wait()?;
            let fitting = SLICE.div_duration_f64(started.elapsed()) * ticks as f64;
            self.ticks_a_slice = (fitting as i64).clamp(1, MAX_TICKS_A_SLICE);
        }
        self.unreadable.take().map_or(Ok(self.tick >= tick), Err)
    }

    /// The probe's result for a time within the current tick, as raw bytes.
    pub fn result(&mut self, seconds: f64) -> Result<Vec<u8>, Diagnostic> {
        let id = self.probe()?.result.clone();
        self.resource(&id, seconds)
    }

    /// The same for any resource that the plan was made for.
    pub fn resource(&mut self, id: &ResourceId, seconds: f64) -> Result<Vec<u8>, Diagnostic> {
        let plan = self.plan.clone();
        let writer = plan.passes.iter().rfind(|pass| pass.command.writes().any(|written| written == id));
        self.read(
            id,
            &writer.ok_or_else(|| Diagnostic::new(format!("no step writes `{id}`")))?.prerequisites,
            seconds,
        )
    }

    fn read(
        &mut self,
        id: &ResourceId,
        prerequisites: &[usize],
        seconds: f64,
    ) -> Result<Vec<u8>, Diagnostic> {
        self.advance(self.tick)?;
        let mut recording = Recording::new(&self.gpu);
        self.record_derived(&mut recording, prerequisites, seconds);
        recording.submit(&self.gpu)?;
        self.unreadable.take().map_or_else(|| self.resources[id].download(&self.gpu), Err)
    }

    /// The sampled columns at each point, row by row.
    pub fn sample(&mut self, seconds: f64, points: &[[f32; 2]]) -> Result<Vec<f32>, Diagnostic> {
        let (id, columns) = self.probe().map(|probe| (probe.points.clone(), probe.columns.len()))?;
        let Some(Object::Buffer(buffer)) = self.resources.get(&id).map(|stored| stored.object(false).clone())
        else {
            return Err(Diagnostic::new("this plan samples nothing"));
        };
        if self.probe()?.is_list {
            return self.list(seconds, (&id, &buffer), columns);
        }
        let mut rows = Vec::with_capacity(points.len() * columns);
        for batch in points.chunks(buffer.size() as usize / size_of::<[f32; 2]>()) {
            self.gpu.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(batch));
            self.touch(&id);
            let values: Vec<f32> = bytemuck::pod_collect_to_vec(&self.result(seconds)?);
            rows.extend_from_slice(&values[..batch.len() * columns]);
        }
        Ok(rows)
    }

    /// Sorted from the last column back, since the order in which a GPU keeps a list differs from run to run.
    fn list(
        &mut self,
        seconds: f64,
        (id, start): (&ResourceId, &wgpu::Buffer),
        columns: usize,
    ) -> Result<Vec<f32>, Diagnostic> {
        let (mut values, mut length) = (Vec::new(), usize::MAX);
        while values.len() < length {
            self.gpu.queue.write_buffer(start, 0, bytemuck::bytes_of(&((values.len() / columns) as u32)));
            self.touch(id);
            values.extend(bytemuck::pod_collect_to_vec::<_, f32>(&self.result(seconds)?));
            length = columns * values.pop().unwrap_or_default() as usize;
        }
        let mut rows: Vec<_> = values[..length].chunks(columns).collect();
        let order = |a: &[f32], b: &[f32]| {
            a.iter().zip(b).rev().map(|(a, b)| a.total_cmp(b)).find(|order| order.is_ne())
        };
        rows.sort_unstable_by(|a, b| order(a, b).unwrap_or(std::cmp::Ordering::Equal));
        Ok(rows.concat())
    }

    pub fn probe(&self) -> Result<&Probe, Diagnostic> {
        self.plan.probe.as_ref().ok_or_else(|| {
            Diagnostic::new("the graph has nothing to show")
                .help("add a Material node, or name a node as the graph's `output`")
        })
    }
}

#[cfg(test)]
mod edit_tests;
#[cfg(test)]
mod tests;
