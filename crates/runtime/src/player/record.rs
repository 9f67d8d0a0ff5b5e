//! Turns passes into wgpu commands, skipping derived passes that are up to date.

use super::Player;
use super::gpu::OFFSET_ALIGNMENT;
use super::pipelines::Kind;
use super::resources::attachment_view;
use crate::Error;
use crate::clock::{CLOCK_SLOTS, clock_words, seconds_at};
use crate::plan::Command;

/// Lets the tool put timestamps round passes, and submit one by itself.
pub trait Observer {
    /// Whether the open compute pass should end before this pass, and `at_break` be called.
    fn wants_break_before(&mut self, pass: usize) -> bool;
    /// It may replace the encoder.
    fn at_break(&mut self, encoder: &mut wgpu::CommandEncoder);
    /// The first of two queries for the compute or render pass that is about to begin.
    fn timestamps(&mut self) -> Option<(&wgpu::QuerySet, u32)>;
}

/// An encoder, and the compute pass that dispatches share until something else needs the encoder.
pub struct Recorder<'a> {
    compute: Option<wgpu::ComputePass<'static>>,
    encoder: &'a mut wgpu::CommandEncoder,
    observer: Option<&'a mut dyn Observer>,
}

impl<'a> Recorder<'a> {
    /// Its last pass ends when it is dropped.
    pub fn new(encoder: &'a mut wgpu::CommandEncoder, observer: Option<&'a mut dyn Observer>) -> Self {
        Self { compute: None, encoder, observer }
    }

    pub(super) fn encoder(&mut self) -> &mut wgpu::CommandEncoder {
        self.compute = None;
        self.encoder
    }

    fn begin(&mut self, pass: usize) {
        if let Some(observer) = &mut self.observer
            && observer.wants_break_before(pass)
        {
            self.compute = None;
            observer.at_break(self.encoder);
        }
    }

    fn compute(&mut self) -> &mut wgpu::ComputePass<'static> {
        self.compute.get_or_insert_with(|| {
            let queries = self.observer.as_mut().and_then(|observer| observer.timestamps());
            let timestamp_writes = queries.map(|(query_set, first)| wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(first),
                end_of_pass_write_index: Some(first + 1),
            });
            let descriptor = wgpu::ComputePassDescriptor { label: Some("spume"), timestamp_writes };
            self.encoder.begin_compute_pass(&descriptor).forget_lifetime()
        })
    }

    fn render(
        &mut self,
        label: &str,
        targets: &[wgpu::TextureView],
        depth: Option<&wgpu::TextureView>,
    ) -> wgpu::RenderPass<'static> {
        self.compute = None;
        let color = |view| {
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })
        };
        let queries = self.observer.as_mut().and_then(|observer| observer.timestamps());
        let descriptor = wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &targets.iter().map(color).collect::<Vec<_>>(),
            depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(Default::default()),
                stencil_ops: None,
            }),
            timestamp_writes: queries.map(|(query_set, first)| wgpu::RenderPassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(first),
                end_of_pass_write_index: Some(first + 1),
            }),
            ..Default::default()
        };
        self.encoder.begin_render_pass(&descriptor).forget_lifetime()
    }
}

/// The time that passes are being recorded for.
#[derive(Clone, Copy, Default)]
pub(super) struct Clock {
    pub seconds: f64,
    /// What its slot of the clock's buffer holds.
    pub words: Option<[u32; 4]>,
    pub slot: u32,
}

impl Player {
    /// Sets up the state that must start afresh, and then runs ticks.
    pub(super) fn simulate(&mut self, recorder: &mut Recorder, ticks: i64) -> Result<(), Error> {
        if ticks == 0 && self.uninitialised.is_empty() {
            return Ok(());
        }
        self.allocate(self.schedule.simulation.clone())?;
        self.upload_values(recorder);
        if !self.uninitialised.is_empty() {
            self.initialise(recorder);
        }
        let plan = self.plan.clone();
        for _ in 0..ticks {
            self.tick += 1;
            self.set_clock(seconds_at(self.tick));
            plan.tick.iter().for_each(|&pass| self.record_stateful(recorder, pass));
        }
        self.take_failure()
    }

    fn initialise(&mut self, recorder: &mut Recorder) {
        let (plan, nodes) = (self.plan.clone(), std::mem::take(&mut self.uninitialised));
        for resource in plan.state().into_iter().filter(|&it| nodes.contains(&plan.resources[it].node)) {
            self.resources[resource].clear(&self.gpu, recorder.encoder());
        }
        let is_wanted = |pass: &usize| nodes.contains(&plan.passes[*pass].node);
        for pass in plan.stateful_passes().filter(is_wanted) {
            self.schedule.invalidate_readers_of(pass);
            if let Some(alarms) =
                plan.passes[pass].command.program().and_then(|it| self.programs[it].alarms.as_ref())
            {
                recorder.encoder().clear_buffer(alarms, 0, None);
            }
        }
        self.set_clock(seconds_at(self.tick));
        plan.init.iter().copied().filter(is_wanted).for_each(|pass| self.record_stateful(recorder, pass));
    }

    /// Brings some derived passes up to date for the player's time.
    pub(super) fn derive(&mut self, recorder: &mut Recorder, passes: &[usize]) -> Result<(), Error> {
        let reads_new_state = |pass: &usize| {
            let mut used = self.schedule.resources[*pass].iter();
            used.any(|&resource| self.uninitialised.contains(&self.plan.resources[resource].node))
        };
        if !self.uninitialised.is_empty() && passes.iter().any(reads_new_state) {
            self.simulate(recorder, 0)?;
        }
        self.allocate(passes.iter().copied())?;
        self.upload_values(recorder);
        self.set_clock(self.seconds);
        passes.iter().for_each(|&pass| self.record_if_stale(recorder, pass));
        self.take_failure()
    }

    fn take_failure(&mut self) -> Result<(), Error> {
        let Some((pass, error)) = self.failure.take() else { return Ok(()) };
        self.schedule.invalidate(pass);
        Err(error)
    }

    fn set_clock(&mut self, seconds: f64) {
        let words = clock_words(seconds, self.scene_seconds("loop_seconds"));
        self.clock.seconds = seconds;
        if self.clock.words.replace(words) != Some(words) {
            self.clock.slot = (self.clock.slot + 1) % CLOCK_SLOTS;
            self.gpu.queue.write_buffer(
                &self.gpu.clocks,
                self.clock_offset().into(),
                bytemuck::bytes_of(&words),
            );
            self.schedule.invalidate_moving();
        }
    }

    fn clock_offset(&self) -> u32 {
        self.clock.slot * OFFSET_ALIGNMENT as u32
    }

    fn record_stateful(&mut self, recorder: &mut Recorder, pass: usize) {
        for index in 0..self.plan.passes[pass].prerequisites.len() {
            self.record_if_stale(recorder, self.plan.passes[pass].prerequisites[index]);
        }
        self.record(recorder, pass);
        self.schedule.invalidate_readers_of(pass);
    }

    fn record_if_stale(&mut self, recorder: &mut Recorder, pass: usize) {
        if std::mem::take(&mut self.schedule.is_stale[pass]) {
            self.record(recorder, pass);
        }
    }

    /// A pass that fails is left out and reported afterwards, so that a tick is never left half done.
    fn record(&mut self, recorder: &mut Recorder, pass: usize) {
        if self.extents[pass].is_skipped {
            return;
        }
        recorder.begin(pass);
        self.passes_run += 1;
        let outcome = match self.plan.passes[pass].command {
            Command::Dispatch { program, .. }
            | Command::DispatchIndirect { program, .. }
            | Command::Draw { program, .. } => self
                .bind_group(pass, program)
                .map(|group| self.record_program(recorder, pass, program, group)),
            Command::Load { resource, frames } => self.load(recorder, resource, frames),
            Command::Clear(resource) => {
                self.resources[resource].clear(&self.gpu, recorder.encoder());
                Ok(())
            }
            Command::Swap(resource) => {
                self.resources[resource].swap();
                Ok(())
            }
        };
        if let Err(error) = outcome {
            self.failure.get_or_insert((pass, error));
        }
    }

    fn record_program(&self, recorder: &mut Recorder, pass: usize, program: usize, group: usize) {
        let bound = &self.programs[program];
        let Some(pipeline) = &bound.pipeline else { return };
        let (group, [x, y, z]) = (&bound.groups[group].1, self.extents[pass].counts);
        let clock_offset = bound.reads_clock.then_some(self.clock_offset());
        match (&pipeline.kind, &self.plan.passes[pass].command) {
            (Kind::Render(pipeline), Command::Draw { targets, depth, .. }) => {
                let view = |&resource: &usize| self.resources[resource].texture(true).map(attachment_view);
                let targets: Vec<_> = targets.iter().filter_map(view).collect();
                let label = &self.plan.passes[pass].name;
                let mut render = recorder.render(label, &targets, depth.as_ref().and_then(view).as_ref());
                render.set_pipeline(pipeline);
                render.set_bind_group(0, group, clock_offset.as_slice());
                render.draw(0..x, 0..y);
            }
            (Kind::Compute(pipeline), command) => {
                let compute = recorder.compute();
                let mut counts = None;
                if let Command::DispatchIndirect { groups, is_checked, .. } = *command {
                    counts = self.resources[groups].buffer();
                    if is_checked
                        && let (Some(asked), Some(check), Some(alarms)) =
                            (counts, &self.range_check, &bound.alarms)
                    {
                        counts = Some(check.record(&self.gpu, compute, asked, alarms));
                    }
                }
                compute.set_pipeline(pipeline);
                compute.set_bind_group(0, group, clock_offset.as_slice());
                match counts {
                    Some(counts) => compute.dispatch_workgroups_indirect(counts, 0),
                    None => compute.dispatch_workgroups(x, y, z),
                }
            }
            // A program's entry points tell its kind, and those were checked against each of its passes.
            (Kind::Render(_), _) => {}
        }
    }
}
