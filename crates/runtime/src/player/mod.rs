//! The player: the one interpreter of plans, which Spume's editor and commands run on too.
//!
//! | File | Job |
//! |---|---|
//! | `inputs`, `screen` | What the host sets, and the values and sizes that follow from it |
//! | `schedule`, `record` | Which passes must run, and their commands |
//! | `gpu`, `resources`, `pipelines`, `bind`, `indirect` | The wgpu objects behind a plan |
//! | `pictures`, `queries`, `maps`, `state`, `readback` | What the host gets back |
//! | `tool` | What only Spume's own tool calls |

mod bind;
pub(crate) mod building;
pub(crate) mod gpu;
mod indirect;
mod inputs;
pub(crate) mod maps;
pub(crate) mod pictures;
pub(crate) mod pipelines;
pub(crate) mod queries;
mod readback;
pub(crate) mod record;
pub(crate) mod resources;
mod schedule;
mod screen;
pub(crate) mod state;
pub(crate) mod tool;

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::clock::{require_in_range, seconds_at, tick_at};
use crate::plan::{Binding, Command, Plan};
use crate::{Error, Export};
use bind::Bound;
use gpu::{Gpu, OFFSET_ALIGNMENT, Uploader};
use indirect::RangeCheck;
use inputs::{Parameters, Row, Values, World};
use pipelines::Pipeline;
use readback::Spares;
use record::{Clock, Recorder};
use resources::Stored;
use schedule::Schedule;
use screen::Extent;
use tool::{Data, Parts};

/// The most ticks, of 1/60 s each, that one call of [`Player::encode`] or [`Player::catch_up`] runs.
pub const MAX_TICKS_A_FRAME: u32 = 8;

/// The picture's size until the host sets one.
const FIRST_VIEWPORT: [u32; 2] = [1280, 720];

/// An export, playing on a device.
///
/// In each frame, set what has changed, call [`encode`](Self::encode) with the time, and then ask for a picture, maps
/// or queries. All of those are recorded into your encoder. The [crate's page](crate) has an example.
pub struct Player {
    gpu: Gpu,
    uploader: Uploader,
    spares: Spares,
    range_check: Option<RangeCheck>,

    plan: Arc<Plan>,
    data: Arc<dyn Data>,
    graph_key: String,
    programs: Vec<Bound>,
    resources: Vec<Stored>,
    extents: Vec<Extent>,
    schedule: Schedule,

    parameters: Parameters,
    world: World,
    values: Values,
    /// Whether anything has been set since `values` were worked out.
    are_values_outdated: bool,
    /// Whether that was a parameter, which may have mended what raised an alarm, or have set something moving.
    are_alarms_outdated: bool,

    /// The nodes whose state is yet to be set up.
    uninitialised: BTreeSet<Arc<str>>,
    /// The time at which the state began, after its warm-up.
    start: f64,
    /// The tick whose state it holds.
    tick: i64,
    /// The time that pictures, maps and queries are for.
    seconds: f64,
    clock: Clock,
    passes_run: u64,
    /// The first pass that could not be recorded in the present call, and why.
    failure: Option<(usize, Error)>,
}

/// What one call of [`Player::encode`] did to the simulations.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advance {
    /// How many ticks it ran.
    pub ticks: u32,
    /// The time that the simulations skipped, because the frame was too long. It is negative if the clock went back.
    pub dropped_seconds: f64,
}

impl std::fmt::Debug for Player {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Player").field("seconds", &self.seconds).finish_non_exhaustive()
    }
}

impl Player {
    /// Builds an export's pipelines on every core, which takes a driver some seconds the first time, so do it while loading.
    ///
    /// The state begins at time 0, less the graph's warm-up, which [`catch_up`](Self::catch_up) runs. An export that
    /// starts warm begins at its snapshot's [`seconds`](Self::seconds), and submits the upload of that to `queue`.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, export: &Export) -> Result<Self, Error> {
        let plan = export.0.index.plan.clone();
        let pipelines = building::build_pipelines(device, &plan, &export.0.shaders)?;
        let parts = Parts { plan, pipelines, data: export.0.clone(), viewport: FIRST_VIEWPORT };
        let mut player = Self::from_parts(device, queue, parts)?;
        player.graph_key.clone_from(&export.0.index.graph_key);
        if let Some(snapshot) = &export.0.start {
            let label = Some("spume: warm start");
            let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label });
            player.restore_state(&mut encoder, snapshot)?;
            queue.submit([encoder.finish()]);
        }
        Ok(player)
    }

    fn assemble(gpu: Gpu, Parts { plan, pipelines, data, .. }: Parts, world: World) -> Result<Self, Error> {
        let is_drawn = |resource: &usize| {
            plan.passes.iter().any(
                |pass| matches!(&pass.command, Command::Draw { targets, .. } if targets.contains(resource)),
            )
        };
        let shapes = screen::shapes(&plan, world.screen, &gpu.device.limits())?;
        let resources =
            shapes.into_iter().enumerate().map(|(index, shape)| Stored::new(shape, is_drawn(&index)));
        let (programs, row_count) = bind_programs(&gpu, &plan, pipelines);
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST;
        let buffer = gpu.buffer("spume: values", (row_count * size_of::<Row>()) as u64, usage);
        let mut player = Self {
            uploader: Uploader::default(),
            spares: Spares::default(),
            range_check: None,
            graph_key: String::new(),
            programs,
            resources: resources.collect(),
            extents: screen::extents(&plan, world.screen)?,
            schedule: Schedule::new(&plan),
            parameters: Parameters::new(&plan)?,
            values: Values { buffer, rows: vec![[0; 4]; row_count], changed: None },
            are_values_outdated: true,
            are_alarms_outdated: false,
            uninitialised: BTreeSet::new(),
            start: 0.0,
            tick: 0,
            seconds: 0.0,
            clock: Clock::default(),
            passes_run: 0,
            failure: None,
            gpu,
            plan,
            data,
            world,
        };
        player.refresh_values();
        player.find_moving_passes();
        player.restart(0.0)?;
        Ok(player)
    }

    fn prepare_range_check(&mut self) {
        let is_checked = |pass: &crate::plan::Pass| {
            matches!(pass.command, Command::DispatchIndirect { is_checked: true, .. })
        };
        if self.range_check.is_none() && self.plan.passes.iter().any(is_checked) {
            self.range_check = Some(RangeCheck::new(&self.gpu));
        }
    }

    /// The time that pictures, maps and queries are now for.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Throws all state away. It begins again at `seconds`, less the graph's warm-up.
    pub fn restart(&mut self, seconds: f64) -> Result<(), Error> {
        require_in_range(seconds)?;
        self.start = seconds;
        self.seconds = seconds;
        self.tick = tick_at(seconds - self.scene_seconds("warm_up"));
        self.uninitialised =
            self.plan.stateful_passes().map(|pass| self.plan.passes[pass].node.clone()).collect();
        Ok(())
    }

    /// Moves the water to a time on the host's clock. Call it once in each frame.
    ///
    /// Simulations move in ticks of 1/60 s, so the frame rate does not change them. If more than
    /// [`MAX_TICKS_A_FRAME`] are due, the earlier ones are skipped and reported, so that one slow frame does not cause
    /// another. Waves are a function of the time alone, and are always exact.
    pub fn encode(&mut self, encoder: &mut wgpu::CommandEncoder, seconds: f64) -> Result<Advance, Error> {
        require_in_range(seconds)?;
        let due = tick_at(seconds) - self.tick;
        let ticks = due.clamp(0, MAX_TICKS_A_FRAME.into());
        self.tick += due - ticks;
        self.seconds = seconds;
        self.begin_frame();
        self.simulate(&mut Recorder::new(encoder, None), ticks)?;
        let dropped_seconds = if self.plan.tick.is_empty() { 0.0 } else { seconds_at(due - ticks) };
        Ok(Advance { ticks: ticks as u32, dropped_seconds })
    }

    /// Moves the water towards a later time and skips nothing. Returns whether it is there.
    ///
    /// ```no_run
    /// # fn run(player: &mut spume_runtime::Player, device: wgpu::Device, queue: wgpu::Queue) -> Result<(), spume_runtime::Error> {
    /// // Behind a loading screen: run the graph's warm-up, so that the first frame has foam trails.
    /// let mut is_warm = false;
    /// while !is_warm {
    ///     let mut encoder = device.create_command_encoder(&Default::default());
    ///     is_warm = player.catch_up(&mut encoder, player.seconds())?;
    ///     queue.submit([encoder.finish()]);
    /// }
    /// # Ok(()) }
    /// ```
    pub fn catch_up(&mut self, encoder: &mut wgpu::CommandEncoder, seconds: f64) -> Result<bool, Error> {
        require_in_range(seconds)?;
        if self.plan.tick.is_empty() {
            self.tick = tick_at(seconds);
        }
        let due = tick_at(seconds) - self.tick;
        if due < 0 {
            let cause = format!(
                "{seconds} s is before the state's {} s: restart, or restore a snapshot",
                seconds_at(self.tick)
            );
            return Err(Error::invalid("the time", cause));
        }
        self.seconds = seconds;
        self.simulate(&mut Recorder::new(encoder, None), due.min(MAX_TICKS_A_FRAME.into()))?;
        Ok(self.tick == tick_at(seconds))
    }

    /// The GPU memory that its textures and buffers take now. Each is made when it is first needed.
    pub fn memory_bytes(&self) -> u64 {
        self.resources.iter().map(|stored| stored.shape.bytes() * stored.copies.len() as u64).sum()
    }
}

/// Also returns how many rows of values they take together.
fn bind_programs(gpu: &Gpu, plan: &Plan, pipelines: Vec<Option<Pipeline>>) -> (Vec<Bound>, usize) {
    const ROW_ALIGNMENT: usize = OFFSET_ALIGNMENT / size_of::<Row>();
    let mut alarm_counts: Vec<_> = plan.programs.iter().map(|program| program.guarded_inputs.len()).collect();
    for pass in &plan.passes {
        if let Command::DispatchIndirect { program, is_checked: true, .. } = pass.command {
            alarm_counts[program] = plan.programs[program].guarded_inputs.len() + 1;
        }
    }
    let (mut programs, mut row_count) = (Vec::new(), 0);
    for ((program, pipeline), alarm_count) in plan.programs.iter().zip(pipelines).zip(alarm_counts) {
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST;
        let alarm_bytes = (alarm_count * size_of::<u32>()) as u64;
        let bound = program.bindings.iter().filter_map(Binding::resource).map(|(&resource, _)| resource);
        programs.push(Bound {
            pipeline,
            first_row: row_count,
            reads_clock: program.bindings.contains(&Binding::Clock),
            alarms: (alarm_count > 0).then(|| gpu.buffer("spume: alarms", alarm_bytes, usage)),
            must_clear_alarms: false,
            paired: bound.filter(|&resource| plan.resources[resource].is_paired).collect(),
            groups: Vec::new(),
        });
        row_count += program.rows().next_multiple_of(ROW_ALIGNMENT);
    }
    (programs, row_count)
}
