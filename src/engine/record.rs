//! Turns passes into wgpu commands, skipping derived passes that are up to date.

use std::sync::Arc;

use super::bind::{CLOCK_SLOTS, CLOCK_STRIDE};
use super::clock::{clock_words, seconds_at};
use super::indirect::RangeCheck;
use super::pipelines::Kind;
use super::resources::Object;
use super::timing::{Spans, Stopwatch};
use super::watchdog::stall_warnings;
use super::{Engine, Gpu};
use crate::compile::plan::{Command, Pass, ResourceId, Stage};
use crate::diagnostic::Diagnostic;
use crate::hash::hash_of;

pub(super) struct Recording {
    /// An open compute pass and its node. It is declared first because it must end before the encoder does.
    compute: Option<(wgpu::ComputePass<'static>, Arc<str>)>,
    encoder: wgpu::CommandEncoder,
    /// What came before the encoder's commands, with what to say of each part that may never end.
    earlier: Vec<(wgpu::CommandBuffer, Vec<Diagnostic>)>,
    clock: [u32; 4],
    seconds: f64,
    stopwatch: Option<Stopwatch>,
}

impl Recording {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            compute: None,
            encoder: gpu.device.create_command_encoder(&Default::default()),
            earlier: Vec::new(),
            clock: [0; 4],
            seconds: 0.0,
            stopwatch: None,
        }
    }

    /// Ends the commands so far, which become a submit of their own.
    pub fn cut(&mut self, gpu: &Gpu, stall_warnings: Vec<Diagnostic>) {
        self.compute = None;
        let next = gpu.device.create_command_encoder(&Default::default());
        self.earlier.push((std::mem::replace(&mut self.encoder, next).finish(), stall_warnings));
    }

    pub fn submit(mut self, gpu: &Gpu) -> Result<(), Diagnostic> {
        self.compute = None;
        self.earlier.push((self.encoder.finish(), Vec::new()));
        for (commands, stall_warnings) in self.earlier {
            if gpu.watchdog.has_given_up() {
                return Err(Diagnostic::new("cancelled"));
            } else if stall_warnings.is_empty() {
                gpu.queue.submit([commands]);
            } else {
                gpu.watchdog.run(gpu, commands, &stall_warnings)?;
            }
        }
        Ok(())
    }

    /// Returns the stopwatch that was running.
    pub fn restart_stopwatch(&mut self, next: Option<Stopwatch>) -> Option<Stopwatch> {
        self.compute = None;
        std::mem::replace(&mut self.stopwatch, next)
    }

    fn encoder(&mut self) -> &mut wgpu::CommandEncoder {
        self.compute = None;
        &mut self.encoder
    }

    /// Dispatches share one pass, unless each node is being timed.
    fn compute(&mut self, node: &Arc<str>) -> &mut wgpu::ComputePass<'static> {
        self.compute.take_if(|(_, open)| self.stopwatch.is_some() && open != node);
        let begin = || {
            let span = self.stopwatch.as_mut().and_then(|stopwatch| stopwatch.span(node));
            let timestamp_writes = span.map(|(query_set, first)| wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(first),
                end_of_pass_write_index: Some(first + 1),
            });
            let pass = self
                .encoder
                .begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes });
            (pass.forget_lifetime(), node.clone())
        };
        &mut self.compute.get_or_insert_with(begin).0
    }

    fn render(
        &mut self,
        node: &Arc<str>,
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
        let span = self.stopwatch.as_mut().and_then(|stopwatch| stopwatch.span(node));
        let descriptor = wgpu::RenderPassDescriptor {
            color_attachments: &targets.iter().map(color).collect::<Vec<_>>(),
            depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(Default::default()),
                stencil_ops: None,
            }),
            timestamp_writes: span.map(|(query_set, first)| wgpu::RenderPassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(first),
                end_of_pass_write_index: Some(first + 1),
            }),
            ..Default::default()
        };
        self.encoder.begin_render_pass(&descriptor).forget_lifetime()
    }
}

impl Engine {
    /// Zeroes the state of the nodes that must start afresh, and runs their `init` steps.
    pub(super) fn record_init(&mut self, recording: &mut Recording) {
        let (plan, nodes) = (self.plan.clone(), std::mem::take(&mut self.uninitialised));
        let stateful = plan.stateful_passes().filter(|pass| nodes.contains(&pass.node));
        for id in stateful.flat_map(|pass| pass.command.writes()) {
            self.resources[id].clear(recording.encoder());
            self.touch(id);
        }
        for (pass, bound) in plan.passes.iter().zip(&self.bound) {
            if let Some(alarms) = bound.as_ref().and_then(|bound| bound.alarms.as_ref())
                && pass.stage != Stage::Derive
                && nodes.contains(&pass.node)
            {
                recording.encoder().clear_buffer(&alarms.buffer, 0, None);
            }
        }
        self.set_time(recording, seconds_at(self.tick));
        let steps = plan.passes_of(Stage::Init).chain(plan.passes_of(Stage::AfterTick));
        for (index, _) in steps.filter(|(_, pass)| nodes.contains(&pass.node)) {
            self.record_stateful(recording, index);
        }
    }

    pub(super) fn record_tick(&mut self, recording: &mut Recording) {
        self.tick += 1;
        self.set_time(recording, seconds_at(self.tick));
        let plan = self.plan.clone();
        for (index, _) in plan.passes_of(Stage::Tick).chain(plan.passes_of(Stage::AfterTick)) {
            self.record_stateful(recording, index);
        }
    }

    /// Brings some derived passes up to date for a time within the current tick.
    pub(super) fn record_derived(&mut self, recording: &mut Recording, passes: &[usize], seconds: f64) {
        self.set_time(recording, seconds);
        for &index in passes {
            self.record_if_stale(recording, index);
        }
    }

    pub(super) fn touch(&mut self, id: &ResourceId) {
        self.revisions += 1;
        if let Some(stored) = self.resources.get_mut(id) {
            stored.revision = self.revisions;
        }
    }

    fn set_time(&mut self, recording: &mut Recording, seconds: f64) {
        recording.seconds = seconds;
        recording.clock = clock_words(seconds, self.plan.loop_seconds);
        self.clock_slot = (self.clock_slot + 1) % CLOCK_SLOTS;
        let offset = u64::from(self.clock_slot * CLOCK_STRIDE);
        self.gpu.queue.write_buffer(&self.common.clocks, offset, bytemuck::bytes_of(&recording.clock));
    }

    fn record_stateful(&mut self, recording: &mut Recording, index: usize) {
        let plan = self.plan.clone();
        for &needed in &plan.passes[index].prerequisites {
            self.record_if_stale(recording, needed);
        }
        self.record(recording, index);
        plan.passes[index].command.writes().for_each(|id| self.touch(id));
    }

    fn record_if_stale(&mut self, recording: &mut Recording, index: usize) {
        let dependencies = &self.plan.passes[index].dependencies;
        let revisions: Vec<_> = dependencies.state.iter().map(|id| self.resources[id].revision).collect();
        let stamp = Some(hash_of((dependencies.reads_clock.then_some(recording.clock), revisions)));
        if std::mem::replace(&mut self.stamps[index], stamp) != stamp {
            self.record(recording, index);
        }
    }

    /// A submit costs a real GPU more than a small pass does, so there only a pass's first run is watched.
    fn record(&mut self, recording: &mut Recording, index: usize) {
        let has_run =
            self.bound[index].as_mut().is_some_and(|bound| std::mem::replace(&mut bound.has_run, true));
        let may_not_end =
            self.plan.passes[index].command.program().is_some_and(|it| !it.shader.user_loops.is_empty());
        if may_not_end && (self.gpu.is_software || !has_run) {
            recording.cut(&self.gpu, Vec::new());
            self.record_work(recording, index);
            recording.cut(&self.gpu, stall_warnings(&self.plan.passes[index]));
        } else {
            self.record_work(recording, index);
        }
    }

    fn record_work(&mut self, recording: &mut Recording, index: usize) {
        let Pass { command, node, .. } = &self.plan.passes[index];
        self.passes_run += 1;
        let span = &match recording.stopwatch.as_ref().map(|stopwatch| stopwatch.by) {
            Some(Spans::Pass) => format!("{node}: {}", self.plan.passes[index].name).into(),
            Some(Spans::Batch) => Arc::default(),
            _ => node.clone(),
        };
        let (Some(program), Some(bound)) = (command.program(), &mut self.bound[index]) else {
            for id in command.writes() {
                match (command, self.resources.get_mut(id)) {
                    (Command::Swap(_), Some(stored)) => stored.swap(),
                    (Command::Upload(_, image), Some(stored)) => stored.upload(&self.gpu, image),
                    (Command::Fill(_, fill), Some(stored)) => {
                        let seconds = recording.seconds;
                        if let Err(diagnostic) = stored.fill(&self.gpu, recording.encoder(), fill, seconds) {
                            self.stamps[index] = None;
                            self.unreadable.get_or_insert(diagnostic.about_node(node));
                        }
                    }
                    (_, Some(stored)) => stored.clear(recording.encoder()),
                    (_, None) => {}
                }
            }
            return;
        };
        let group = bound.group(&self.gpu, &self.common, &self.plan, &self.resources, program);
        let clock_offset = command.reads_clock().then_some(self.clock_slot * CLOCK_STRIDE);
        match (&bound.pipeline.kind, command) {
            (Kind::Render(pipeline), Command::Draw { vertices, instances, targets, depth, .. }) => {
                let top_level =
                    wgpu::TextureViewDescriptor { mip_level_count: Some(1), ..Default::default() };
                let view = |id: &ResourceId| match self.resources[id].object(true) {
                    Object::Texture(texture) => Some(texture.create_view(&top_level)),
                    Object::Buffer(_) => None,
                };
                let targets: Vec<_> = targets.iter().filter_map(view).collect();
                let mut pass = recording.render(span, &targets, depth.as_ref().and_then(view).as_ref());
                pass.set_pipeline(pipeline);
                pass.set_bind_group(0, &group, clock_offset.as_slice());
                pass.draw(0..*vertices, 0..*instances);
            }
            (Kind::Compute { pipeline, .. }, _) => {
                let (pass, [x, y, z]) = (recording.compute(span), bound.workgroups);
                let mut counts = None;
                if let Command::Dispatch { groups: Some(id), is_in_range, .. } = command
                    && let Object::Buffer(asked) = self.resources[id].object(false)
                {
                    counts = Some(match &bound.alarms {
                        Some(alarms) if !is_in_range => {
                            let check = self.common.range_check.get_or_init(|| RangeCheck::new(&self.gpu));
                            check.record(&self.gpu, pass, asked, &alarms.buffer)
                        }
                        _ => asked,
                    });
                }
                pass.set_pipeline(pipeline);
                pass.set_bind_group(0, &group, clock_offset.as_slice());
                match counts {
                    Some(counts) => pass.dispatch_workgroups_indirect(counts, 0),
                    None => pass.dispatch_workgroups(x, y, z),
                }
            }
            (Kind::Render(_), _) => unreachable!("only a Draw has a render pipeline"),
        }
    }
}
