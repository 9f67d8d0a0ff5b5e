//! What Spume's own tool does with a player and a game does not: it brings its own pipelines and data, moves state from
//! one plan to the next, and records with an observer. None of this is public API.

#![allow(missing_docs)]

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::inputs::World;
use super::pipelines::Pipeline;
use super::resources::Object;
use super::{Player, Recorder};
use crate::Error;
use crate::plan::{Plan, Screen, Slot};

/// Supplies what `Command::Load` fills a resource with.
pub trait Data: Send + Sync {
    fn bytes(&self, resource: usize, frame: u32) -> Result<Arc<Vec<u8>>, Error>;
}

/// Where windows centre, and whether anything fades by its distance from the camera.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Focus {
    /// `None` is the camera's target.
    pub center: Option<[f32; 2]>,
    pub has_camera: bool,
}

impl Focus {
    pub const CAMERA: Self = Self { center: None, has_camera: true };
}

/// What a player is made from.
pub struct Parts {
    pub plan: Arc<Plan>,
    /// For each program.
    pub pipelines: Vec<Option<Pipeline>>,
    pub data: Arc<dyn Data>,
    pub viewport: [u32; 2],
}

#[doc(hidden)]
impl Player {
    pub fn from_parts(device: &wgpu::Device, queue: &wgpu::Queue, parts: Parts) -> Result<Self, Error> {
        let world = World::new(parts.viewport);
        let mut player = Self::assemble(super::gpu::Gpu::new(device, queue), parts, world)?;
        player.prepare_range_check();
        Ok(player)
    }

    /// A player of another plan, at this one's time and in its world. It has none of its state yet.
    pub fn successor(&self, parts: Parts) -> Result<Self, Error> {
        let mut world = self.world.clone();
        world.screen.size = parts.viewport;
        let mut next = Self::assemble(self.gpu.clone(), parts, world)?;
        next.tick = self.tick;
        next.seconds = self.seconds;
        next.start = self.start;
        next.clock = self.clock;
        next.passes_run = self.passes_run;
        next.range_check = self.range_check.clone();
        next.prepare_range_check();
        Ok(next)
    }

    /// Uses another player's resource as one of its own, if that is there and has the same shape. Says whether it does.
    pub fn share_resource(&mut self, own: usize, other: &Self, theirs: usize) -> bool {
        let (wanted, offered) = (&self.resources[own], &other.resources[theirs]);
        let is_alike = wanted.shape == offered.shape
            && wanted.is_drawn == offered.is_drawn
            && self.plan.resources[own].copies() == offered.copies.len();
        if is_alike {
            self.resources[own] = offered.clone();
        }
        is_alike
    }

    /// For when a resource's contents are not what its derived passes left there.
    pub fn discard_contents(&mut self, resource: usize) {
        self.resources[resource].loaded_frame = None;
        for pass in 0..self.plan.passes.len() {
            if self.plan.writes(pass).contains(&resource) {
                self.schedule.invalidate(pass);
            }
        }
    }

    /// Changes the words among a pass's values, from the `first` slot on.
    pub fn replace_words(&mut self, pass: usize, first: usize, rows: &[[u32; 4]]) {
        let Some(program) = self.plan.passes[pass].command.program() else { return };
        let slots = &mut Arc::make_mut(&mut self.plan).programs[program].values[first..];
        slots.iter_mut().zip(rows).for_each(|(slot, &row)| *slot = Slot::Words(row));
        self.are_values_outdated = true;
        self.are_alarms_outdated = true;
    }

    /// What has been loaded stays until its contents are discarded.
    pub fn replace_data(&mut self, data: Arc<dyn Data>) {
        self.data = data;
    }

    /// Whether the parameters of the scene's camera hold as they are, as if a host had set them.
    pub fn take_over_camera(&mut self, is_taken: bool) {
        self.world_mut().camera_up = is_taken.then_some([0.0, 1.0, 0.0]);
    }

    pub fn alarms(&self, program: usize) -> Option<&wgpu::Buffer> {
        self.programs[program].alarms.as_ref()
    }

    pub fn share_alarms(&mut self, program: usize, alarms: &wgpu::Buffer) {
        self.programs[program].alarms = Some(alarms.clone());
    }

    /// Whether each derived pass must run again before it is read.
    pub fn staleness(&mut self) -> &mut [bool] {
        self.refresh_values();
        &mut self.schedule.is_stale
    }

    /// The nodes whose state is yet to be set up.
    pub fn uninitialised(&mut self) -> &mut BTreeSet<Arc<str>> {
        &mut self.uninitialised
    }

    /// Makes every resource and a bind group for every pass now, so that a refusal comes at once.
    pub fn allocate_all(&mut self, passes: &[usize]) -> Result<(), Error> {
        self.allocate(passes.iter().copied())?;
        for &pass in passes {
            if let Some(program) = self.plan.passes[pass].command.program()
                && !self.extents[pass].is_skipped
            {
                self.bind_group(pass, program)?;
            }
        }
        Ok(())
    }

    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    pub fn screen(&self) -> Screen {
        self.world.screen
    }

    pub fn tick(&self) -> i64 {
        self.tick
    }

    /// Of what has been allocated.
    pub fn memory_by_node(&self) -> BTreeMap<Arc<str>, u64> {
        let mut bytes = BTreeMap::new();
        for (resource, stored) in
            self.plan.resources.iter().zip(&self.resources).filter(|(_, it)| !it.copies.is_empty())
        {
            *bytes.entry(resource.node.clone()).or_default() +=
                stored.shape.bytes() * stored.copies.len() as u64;
        }
        bytes
    }

    pub fn passes_run(&self) -> u64 {
        self.passes_run
    }

    pub fn focus(&self) -> Focus {
        self.world.focus
    }

    pub fn replace_focus(&mut self, focus: Focus) {
        if focus != self.world.focus {
            self.world_mut().focus = focus;
        }
    }

    pub fn set_graph_key(&mut self, key: String) {
        self.graph_key = key;
    }

    /// As a snapshot's header holds them.
    pub fn parameter_values(&self) -> &[Option<[f64; 4]>] {
        &self.parameters.values
    }

    pub fn words(&self, slot: &Slot) -> [u32; 4] {
        self.row(slot)
    }

    /// `None` until a pass has needed it.
    pub fn object(&self, resource: usize) -> Option<&Object> {
        let stored = &self.resources[resource];
        (!stored.copies.is_empty()).then(|| stored.object(false))
    }

    /// Sets up new state and runs ticks, however many.
    pub fn record_ticks(&mut self, recorder: &mut Recorder, ticks: i64) -> Result<(), Error> {
        self.simulate(recorder, ticks)
    }

    /// For a plan with nothing to run in a tick.
    pub fn skip_to(&mut self, tick: i64) {
        self.tick = tick;
    }

    /// The time that derived passes are recorded for, which for those that read state must be within its tick.
    pub fn set_seconds(&mut self, seconds: f64) {
        self.seconds = seconds;
    }

    pub fn record_derived(&mut self, recorder: &mut Recorder, passes: &[usize]) -> Result<(), Error> {
        self.derive(recorder, passes)
    }
}
