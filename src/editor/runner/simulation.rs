//! The runner's loop: take up what has changed, move time on, and show a picture.
//!
//! A slider, a handle, a brush, an orbit or a new size is made in the plan that plays. Any other edit compiles a new plan.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::last_good::Running;
use super::thumbnails::Thumbnails;
use super::{Field, Picture, PreviewSettings, Reporter, Request};
use crate::compile::{self, Compiler, Laid, Target};
use crate::diagnostic::Diagnostic;
use crate::engine::{Engine, History, Spans, seconds_at, tick_at};
use crate::graph::{Graph, PortRef, Tier};
use crate::library::{PICTURE_SCALE, scene_numbers};

/// The preview's resolution drops until a picture takes no longer than this.
const PICTURE_BUDGET: Duration = Duration::from_millis(40);
/// Each step down has this many times fewer pixels.
const PIXELS_A_STEP: f64 = 2.0;
/// It does not drop below about this many rows.
const FEWEST_ROWS: f64 = 150.0;
/// A paused preview that has been left alone this long is drawn again at full resolution.
const REFINE_AFTER: Duration = Duration::from_millis(400);
/// Simulated time that falls further behind the clock than this is given up.
const MOST_LAG_SECONDS: f64 = 0.25;
/// A GPU is slow once it has spent this long simulating, at over this much a tick.
const TRIAL: Duration = Duration::from_secs(2);
const SLOW_TICK: Duration = Duration::from_millis(25);
/// How often reports are read and a frame is timed, and how often a seek shows where it has got to.
const REPORT_EVERY: Duration = Duration::from_millis(500);

struct Simulation<'a> {
    engine: Engine,
    reporter: &'a Reporter,
    request: Request,
    is_slow: bool,
    /// The time spent simulating since that was last judged, and the ticks that it gave.
    trial: (Duration, u32),
    running: Option<Running>,
    /// What is wrong with the graph as it was asked for.
    errors: Vec<Diagnostic>,
    thumbnails: Thumbnails,
    history: History,
    /// Whether the graph has changed, and whether something has that no parameter can stand for.
    is_edited: bool,
    must_compile: bool,
    /// Whether parameters have been set since the plan was made, so that its warnings and sizes may be out of date.
    is_plan_behind: bool,
    /// State that was running for an output which is no longer shown. It runs on until the graph is next rewired.
    kept_state: Vec<compile::Request>,
    must_restart: bool,
    must_seek: bool,
    /// The tick to reach as fast as can be.
    goal: Option<i64>,
    /// The size of the plan's picture, and when that was last shown.
    size: [u32; 2],
    shown: Option<Instant>,
    coarseness: i32,
    reports_read: Option<Instant>,
    /// The simulated time that the wall clock called for at some instant.
    pace: (f64, Instant),
}

/// Ends when the UI has gone, or fails when the GPU has.
pub(super) fn run(reporter: &Reporter, requests: &Receiver<Request>) -> Result<(), Diagnostic> {
    let mut engine = Engine::new()?;
    let of_stalls = reporter.clone();
    engine.gpu.watchdog.is_cancelled = reporter.is_unwanted.clone();
    engine.gpu.watchdog.on_stall =
        Some(Box::new(move |warnings| of_stalls.report(|status| status.stall = warnings.to_vec())));
    reporter.report(|status| status.adapter.clone_from(&engine.gpu.name));
    reporter.report(|status| status.diagnostics.extend(engine.gpu.warning.clone()));
    #[cfg(test)]
    reporter.report(|status| status.device = Some(engine.gpu.handle()));
    let Ok(request) = requests.recv() else { return Ok(()) };
    let PreviewSettings { sought_tick, is_playing, .. } = request.settings;
    let mut simulation = Simulation {
        coarseness: if engine.gpu.is_software { 4 } else { 0 },
        is_slow: engine.gpu.is_software,
        trial: Default::default(),
        history: History::new(&engine),
        engine,
        reporter,
        request,
        running: None,
        errors: Vec::new(),
        thumbnails: Thumbnails::new(),
        is_edited: true,
        must_compile: true,
        is_plan_behind: false,
        kept_state: Vec::new(),
        must_seek: false,
        must_restart: true,
        goal: Some(sought_tick).filter(|_| !is_playing),
        size: [0; 2],
        shown: None,
        reports_read: None,
        pace: (0.0, Instant::now()),
    };
    let mut asked = Instant::now();
    loop {
        let outcome = simulation.step(asked + REFINE_AFTER <= Instant::now());
        if simulation.engine.gpu.is_lost() {
            return Err(Diagnostic::new("the GPU was lost"));
        }
        if let Err(diagnostic) = outcome {
            // Try again only when something changes.
            simulation.running = None;
            reporter.report(|status| status.diagnostics = vec![diagnostic]);
        }
        match requests.recv_timeout(simulation.rest(asked + REFINE_AFTER)) {
            Ok(first) => {
                if simulation.accept(requests.try_iter().last().unwrap_or(first)) {
                    asked = Instant::now();
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

impl Simulation<'_> {
    fn is_moving(&self) -> bool {
        self.goal.is_some() || self.request.settings.is_playing
    }

    fn due(&self) -> f64 {
        self.pace.0 + self.pace.1.elapsed().as_secs_f64()
    }

    fn set_pace(&mut self) {
        self.pace = (seconds_at(self.engine.tick()), Instant::now());
    }

    /// How long there is nothing to do.
    fn rest(&self, refines_at: Instant) -> Duration {
        let until = |then: Instant| then.saturating_duration_since(Instant::now());
        let settings = &self.request.settings;
        match self.running {
            None => Duration::MAX,
            Some(_) if self.goal.is_some() => Duration::ZERO,
            Some(_) if settings.is_playing => {
                Duration::from_secs_f64((seconds_at(self.engine.tick() + 1) - self.due()).max(0.0))
            }
            Some(_) if self.thumbnails.next(&settings.thumbnails, self.engine.tick()).is_some() => {
                until(self.thumbnails.due)
            }
            Some(_) if self.size != settings.size || self.is_plan_behind => until(refines_at),
            Some(_) => Duration::MAX,
        }
    }

    /// Says whether the picture is affected.
    fn accept(&mut self, request: Request) -> bool {
        let last = std::mem::replace(&mut self.request, request);
        let (old, new) = (&last.settings, &self.request.settings);
        if old.document != new.document {
            self.running = None;
        }
        self.is_edited |= !Arc::ptr_eq(&last.graph, &self.request.graph) || old.pointer != new.pointer;
        self.must_compile |= !Arc::ptr_eq(&last.library, &self.request.library) || self.running.is_none();
        self.must_compile |= old.tier != new.tier;
        if old.viewed != new.viewed {
            let state = self.engine.plan().stateful_passes().flat_map(|pass| pass.command.writes());
            self.kept_state =
                BTreeSet::from_iter(state).into_iter().cloned().map(compile::Request::Resource).collect();
            self.must_compile = true;
        }
        if (old.resets, old.document) != (new.resets, new.document) {
            self.must_restart = true;
            self.goal = None;
            self.must_compile |= !std::mem::take(&mut self.kept_state).is_empty();
        }
        if old.seeks != new.seeks {
            self.must_seek = true;
            self.goal = Some(new.sought_tick);
        }
        if old.figures != new.figures {
            self.shown = None;
        }
        let is_affected = self.is_edited || self.must_compile || self.is_moving() || old.size != new.size;
        if !old.is_playing {
            self.set_pace();
        }
        is_affected
    }

    fn tier(&self) -> Option<Tier> {
        let wanted = self.request.settings.tier.or(self.is_slow.then_some(Tier::Low));
        wanted.filter(|tier| self.request.graph.tiers.contains_key(tier))
    }

    /// The request's, at its tier. The preview chooses its own resolution.
    fn graph(&self) -> Graph {
        let mut graph = (*self.request.graph).clone();
        if let Some(tier) = self.tier() {
            graph.tiers.entry(tier).or_default().remove(PICTURE_SCALE);
            // `spume check` reports a node that is gone.
            graph.apply_tier(tier).unwrap_or_default();
        }
        graph
    }

    fn judge_speed(&mut self, spent: Duration, ticks: i64) {
        self.trial = (self.trial.0 + spent, self.trial.1 + ticks.max(0) as u32);
        if self.trial.0 > TRIAL {
            let ((spent, ticks), before) = (std::mem::take(&mut self.trial), self.tier());
            self.is_slow |= spent > SLOW_TICK * ticks;
            self.must_compile |= self.tier() != before;
        }
    }

    fn wanted_size(&self, coarseness: i32) -> [u32; 2] {
        let full = self.request.settings.size;
        let scale = PIXELS_A_STEP.sqrt().powi(-coarseness).max((FEWEST_ROWS / f64::from(full[1])).min(1.0));
        full.map(|side| ((f64::from(side) * scale).round() as u32).max(1))
    }

    /// Brings the engine into line with the request, at a size.
    fn update(&mut self, size: [u32; 2], is_untouched: bool) -> Result<(), Diagnostic> {
        let is_changed = self.is_edited || self.must_compile;
        let wants_plan = self.is_plan_behind && is_untouched && !is_changed && size == self.size;
        if !is_changed && !wants_plan && (size == self.size || self.running.is_none()) {
            return Ok(());
        }
        let is_set = !self.must_compile && !wants_plan && self.set_parameters(size);
        if !is_set {
            if self.is_edited {
                self.kept_state.clear();
            }
            self.compile(size);
        }
        let [x, z, radius] = self.request.settings.pointer;
        self.engine.player().set_pointer([x, z], radius)?;
        self.engine.player().take_over_camera(self.request.settings.is_camera_free);
        if is_changed {
            self.thumbnails = Thumbnails::new();
            self.history.forget_if_changed(&self.engine);
        }
        self.is_plan_behind = is_set && (is_changed || self.is_plan_behind || !self.is_moving());
        self.is_edited = false;
        self.must_compile = false;
        self.size = size;
        self.shown = None;
        if !is_set {
            self.reports_read = None;
        }
        let plan = self.engine.plan().clone();
        self.reporter.report(|status| {
            status.plan = plan;
            status.tier = self.tier();
            status.running = Some((self.request.graph.clone(), self.request.library.clone()));
            if self.running.is_none() {
                status.diagnostics.clone_from(&self.errors);
            }
        });
        Ok(())
    }

    /// Says whether that was all it took.
    fn set_parameters(&mut self, [width, height]: [u32; 2]) -> bool {
        if !self.errors.is_empty() {
            return false;
        }
        let graph = self.graph();
        let Some(running) = &mut self.running else { return false };
        if self.engine.player().set_viewport(width, height).is_err()
            || !self.engine.edit(&running.graph, &graph)
        {
            return false;
        }
        running.graph = graph;
        true
    }

    fn compile(&mut self, size: [u32; 2]) {
        let (graph, Request { library, settings, .. }) = (self.graph(), &self.request);
        let mut target = settings.viewed.clone().map_or(Target::picture(size), |of| Target::values(size, of));
        // A software driver's frames are too far apart to be blended.
        if settings.viewed.is_none() && !self.engine.gpu.is_software {
            target.requests.push(compile::Request::SteadyDisplay);
        }
        target.requests.push(compile::Request::Stage);
        target.requests.extend(self.kept_state.iter().cloned());
        let last = self.running.as_ref();
        let compiler = last.map_or_else(
            || Compiler::new(library.clone()),
            |last| last.compiler.with_library(library.clone()),
        );
        // The new plan may have no filter.
        self.engine.player().set_antialiasing(false);
        let (running, errors) =
            Running { compiler, graph: graph.clone(), target: target.clone() }.load(&mut self.engine, last);
        // Beyond mending, the last graph that ran plays on, through the newest camera if that is sound.
        let mut again = |scene| {
            let mut same = Running { target: target.clone(), ..last?.clone() };
            same.graph.scene = scene;
            same.load(&mut self.engine, None).0
        };
        let running =
            running.or_else(|| again(graph.scene.clone())).or_else(|| again(last?.graph.scene.clone()));
        self.running = running;
        self.errors = errors;
    }

    fn step(&mut self, is_untouched: bool) -> Result<(), Diagnostic> {
        let has_thumbnails_due =
            self.thumbnails.next(&self.request.settings.thumbnails, self.engine.tick()).is_some();
        let is_sharp = self.size == self.request.settings.size;
        let is_refined = is_untouched && !self.is_moving() && (is_sharp || !has_thumbnails_due);
        let size = self.wanted_size(if is_refined { 0 } else { self.coarseness });
        self.update(size, is_untouched)?;
        if self.running.is_none() {
            return Ok(());
        }
        let before = self.engine.tick();
        if std::mem::take(&mut self.must_restart) {
            self.history.restart(&mut self.engine)?;
            self.shown = None;
            self.goal.get_or_insert(0);
        }
        if let (true, Some(goal)) = (std::mem::take(&mut self.must_seek), self.goal) {
            self.history.seek(&mut self.engine, goal)?;
        }
        let (started, first) = (Instant::now(), self.engine.tick());
        let is_behind = self.advance()?;
        self.judge_speed(started.elapsed(), self.engine.tick() - first);
        self.history.record(&mut self.engine);
        let is_early = self.goal.is_some() && self.shown.is_some_and(|shown| shown.elapsed() < REPORT_EVERY);
        if self.shown.is_none() || (self.engine.tick() != before && !is_early) {
            self.read_reports()?;
            self.show(is_refined)?;
            let (tick, is_seeking) = (self.engine.tick(), self.goal.is_some());
            self.reporter.report(|status| {
                status.tick = tick;
                status.is_seeking = is_seeking;
                status.is_behind = is_behind;
            });
        }
        let settings = &self.request.settings;
        if let Some((of, running)) =
            self.thumbnails.next(&settings.thumbnails, self.engine.tick()).zip(self.running.as_mut())
            && self.thumbnails.due <= Instant::now()
        {
            let image = self.thumbnails.thumbnail(
                &mut self.engine,
                running,
                of,
                settings.is_playing || self.goal.is_some(),
            );
            self.reporter.report(|status| drop(status.thumbnails.insert(of.output.clone(), image)));
        }
        Ok(())
    }

    /// Says whether time is running slow.
    fn advance(&mut self) -> Result<bool, Diagnostic> {
        if let Some(goal) = self.goal {
            if self.engine.advance(goal)? {
                self.goal = None;
                self.shown = None;
                self.reports_read = None;
            }
            self.set_pace();
        } else if self.request.settings.is_playing {
            self.engine.advance(tick_at(self.due()))?;
            let now = seconds_at(self.engine.tick());
            if self.due() - now > MOST_LAG_SECONDS {
                self.pace = (now + MOST_LAG_SECONDS, Instant::now());
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn read_reports(&mut self) -> Result<(), Diagnostic> {
        if self.reports_read.is_some_and(|last| last.elapsed() < REPORT_EVERY) {
            return Ok(());
        }
        let settings = &self.request.settings;
        let is_timed =
            settings.is_timing && settings.is_playing && self.goal.is_none() && self.reports_read.is_some();
        let timings = is_timed.then(|| self.engine.time_frames(0, 1, Spans::Node, 0).ok()).flatten();
        let blank = self
            .engine
            .output(&compile::Request::Display)
            .err()
            .map(|diagnostic| Diagnostic { severity: crate::diagnostic::Severity::Warning, ..diagnostic });
        let blank =
            if settings.viewed.is_some() || self.request.graph.nodes.is_empty() { None } else { blank };
        let (diagnostics, plots) = (
            [self.errors.clone(), self.engine.warnings()?, Vec::from_iter(blank)].concat(),
            self.engine.plots()?,
        );
        self.reports_read = Some(Instant::now());
        self.reporter.report(|status| {
            status.diagnostics = diagnostics;
            status.plots = plots;
            status.timings = timings.or(status.timings.take());
        });
        Ok(())
    }

    /// It is filtered over frames while it plays. A still one is what `spume render` writes.
    fn read_picture(&mut self, seconds: f64) -> Result<Vec<u8>, Diagnostic> {
        let can_filter = self.engine.output_index(&compile::Request::SteadyDisplay).is_some();
        let is_steady = can_filter && self.request.settings.is_playing && self.goal.is_none();
        let player = self.engine.player();
        player.set_antialiasing(is_steady);
        player.begin_frame();
        let request = if is_steady { compile::Request::SteadyDisplay } else { compile::Request::Display };
        self.engine.read(&request, seconds)
    }

    fn show(&mut self, is_refined: bool) -> Result<(), Diagnostic> {
        let (started, seconds, plan) =
            (Instant::now(), seconds_at(self.engine.tick()), self.engine.plan().clone());
        let output_of = |of: &compile::Values| plan.output(&compile::Request::Values(of.clone()));
        let asked = self.request.settings.viewed.clone();
        let viewed = asked.as_ref().and_then(|of| Some((output_of(of)?, of)));
        let mut picture = None;
        if plan.output(&compile::Request::Display).is_some()
            && viewed.is_none_or(|(_, of)| of.laid == Laid::OnWater)
        {
            let pixels = self.read_picture(seconds)?;
            picture =
                Some(egui::ColorImage::from_rgba_premultiplied(self.size.map(|side| side as usize), &pixels));
        }
        let mut field = None;
        if let Some((output, of)) = viewed {
            let floats: Vec<f32> = bytemuck::pod_collect_to_vec(&self.engine.read(&output.request, seconds)?);
            picture = Some(
                field.insert(Field::new(&floats, self.size, &output.port_type, of)).image(picture.as_ref()),
            );
        }
        let taken = started.elapsed().div_duration_f64(PICTURE_BUDGET);
        if !is_refined && taken > 1.0 && self.wanted_size(self.coarseness + 1) != self.size {
            self.coarseness += 1;
        } else if taken < 0.7 / PIXELS_A_STEP {
            self.coarseness = (self.coarseness - 1).max(0);
        }
        let figure = |output: &PortRef| {
            Some((output.clone(), self.thumbnails.figure(&mut self.engine, self.running.as_mut()?, output)?))
        };
        let figures = self.request.settings.figures.iter().filter_map(figure).collect();
        let has_stage = plan.output(&compile::Request::Stage).is_some();
        let stage = has_stage.then(|| self.engine.stage(seconds)).transpose()?;
        let origin = match (&stage, &self.running) {
            (Some(stage), Some(Running { graph, .. }))
                if graph.followed().is_some() && graph.camera().is_none() =>
            {
                stage.camera.eye - glam::Vec3::from_slice(&scene_numbers(graph, "camera_position"))
            }
            _ => glam::Vec3::ZERO,
        };
        let image = picture.unwrap_or_else(|| egui::ColorImage::filled([1, 1], egui::Color32::BLACK));
        self.shown = Some(Instant::now());
        let picture = Picture {
            image,
            field,
            figures,
            stage,
            origin,
            #[cfg(test)]
            plan,
        };
        self.reporter.report(|status| status.picture = Some(picture));
        Ok(())
    }
}
