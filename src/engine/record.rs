//! Has a player record its passes, and submits them: in one piece, or cut round a pass that may never end.

use std::sync::Arc;

use spume_runtime::Player;
use spume_runtime::tool::{Observer, Recorder};

use super::Gpu;
use super::edits::Repainted;
use super::timing::{Spans, Stopwatch};
use super::watchdog::stall_warnings;
use crate::compile::{Plan, Request};
use crate::diagnostic::Diagnostic;

/// A player, and the compiler's plan that it was made from.
pub(super) struct Loaded {
    /// It is empty for an export.
    pub plan: Arc<Plan>,
    pub player: Player,
    pub repainted: Repainted,
    /// For each of that plan's passes.
    has_run: Vec<bool>,
}

pub(super) struct Recording<'a> {
    pub player: &'a mut Player,
    encoder: wgpu::CommandEncoder,
    watcher: Watcher<'a>,
}

/// Sees each pass before it is recorded.
struct Watcher<'a> {
    gpu: &'a Gpu,
    plan: &'a Plan,
    played: Arc<spume_runtime::plan::Plan>,
    has_run: &'a mut [bool],
    /// What came before the encoder's commands, with what to say of each part that may never end.
    earlier: Vec<(wgpu::CommandBuffer, Vec<Diagnostic>)>,
    /// That for the encoder's own commands, and for the pass that is about to be recorded.
    warnings: Vec<Diagnostic>,
    next_warnings: Vec<Diagnostic>,
    stopwatch: Option<Stopwatch>,
    /// What the open compute pass is timed as.
    span: Arc<str>,
}

impl Loaded {
    pub fn new(plan: Arc<Plan>, player: Player) -> Self {
        Self { has_run: vec![false; plan.passes.len()], plan, player, repainted: Repainted::new() }
    }

    pub fn output_index(&self, request: &Request) -> Option<usize> {
        let (kinds, name) = (request.kinds(), request.name());
        self.player
            .plan()
            .outputs
            .iter()
            .position(|output| kinds.contains(&output.kind) && output.name == name)
    }

    pub fn recording<'a>(&'a mut self, gpu: &'a Gpu) -> Recording<'a> {
        let watcher = Watcher {
            gpu,
            plan: &self.plan,
            played: self.player.plan().clone(),
            has_run: &mut self.has_run,
            earlier: Vec::new(),
            warnings: Vec::new(),
            next_warnings: Vec::new(),
            stopwatch: None,
            span: Arc::default(),
        };
        Recording { player: &mut self.player, encoder: gpu.encoder(), watcher }
    }

    /// What was recorded is submitted even after a failure, since the player counts it as done.
    pub fn record<T>(
        &mut self,
        gpu: &Gpu,
        record: impl FnOnce(&mut Player, &mut Recorder) -> Result<T, spume_runtime::Error>,
    ) -> Result<T, Diagnostic> {
        let mut recording = self.recording(gpu);
        let recorded = recording.record(record);
        recording.submit()?;
        Ok(recorded?)
    }
}

impl Recording<'_> {
    pub fn record<T>(&mut self, record: impl FnOnce(&mut Player, &mut Recorder) -> T) -> T {
        record(self.player, &mut Recorder::new(&mut self.encoder, Some(&mut self.watcher)))
    }

    /// Ends the commands so far, which become a submit of their own.
    pub fn cut(&mut self) {
        self.watcher.cut(&mut self.encoder);
    }

    /// Returns the stopwatch that was running.
    pub fn restart_stopwatch(&mut self, next: Option<Stopwatch>) -> Option<Stopwatch> {
        std::mem::replace(&mut self.watcher.stopwatch, next)
    }

    pub fn submit(self) -> Result<(), Diagnostic> {
        let Watcher { gpu, earlier, warnings, .. } = self.watcher;
        for (commands, stall_warnings) in earlier.into_iter().chain([(self.encoder.finish(), warnings)]) {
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
}

impl Watcher<'_> {
    fn cut(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let commands = std::mem::replace(encoder, self.gpu.encoder()).finish();
        let warnings = std::mem::replace(&mut self.warnings, std::mem::take(&mut self.next_warnings));
        self.earlier.push((commands, warnings));
    }

    fn must_cut(&self) -> bool {
        !self.warnings.is_empty() || !self.next_warnings.is_empty()
    }

    /// Says whether a pass is timed under another name than the last.
    fn begins_span(&mut self, index: usize) -> bool {
        let pass = &self.played.passes[index];
        let (Some(stopwatch), Some(_)) = (&self.stopwatch, pass.command.program()) else { return false };
        let span = match stopwatch.by {
            Spans::Pass => format!("{}: {}", pass.node, pass.name).into(),
            Spans::Node => pass.node.clone(),
            Spans::Batch => Arc::default(),
        };
        std::mem::replace(&mut self.span, span) != self.span
    }
}

impl Observer for Watcher<'_> {
    /// A submit costs a real GPU more than a small pass does, so there only a pass's first run is watched.
    fn wants_break_before(&mut self, index: usize) -> bool {
        if let Some(pass) = self.plan.passes.get(index) {
            let has_run = std::mem::replace(&mut self.has_run[index], true);
            let may_not_end = pass.command.program().is_some_and(|it| !it.shader.user_loops.is_empty());
            if may_not_end && (self.gpu.is_software || !has_run) {
                self.next_warnings = stall_warnings(pass);
            }
        }
        self.begins_span(index) || self.must_cut()
    }

    fn at_break(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if self.must_cut() {
            self.cut(encoder);
        }
    }

    fn timestamps(&mut self) -> Option<(&wgpu::QuerySet, u32)> {
        self.stopwatch.as_mut()?.span(&self.span)
    }
}
