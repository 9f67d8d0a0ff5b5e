//! Brings the engine to where it can answer a question: with a plan that has the outputs, and its state at the time.

use super::{Ocean, Progress, Source};
use crate::compile::{Request, Target};
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::{Engine, Focus, MAX_SECONDS, tick_at};
use crate::export::set_parameter;
use crate::threads::require_wanted;

/// A plan keeps so many earlier requests running beside the present ones.
const MAX_KEPT_REQUESTS: usize = 12;

pub(crate) struct Question {
    pub requests: Vec<Request>,
    pub focus: Focus,
    /// `None` where the size of the picture does not matter.
    pub viewport: Option<[u32; 2]>,
}

impl Question {
    /// For samples and bakes: windows centre on a point, and no camera is looking.
    pub fn at(center: [f32; 2], requests: impl IntoIterator<Item = Request>) -> Self {
        let focus = Focus { center: Some(center), has_camera: false };
        Self { requests: requests.into_iter().collect(), focus, viewport: None }
    }
}

/// What the state behind a question's outputs depends on.
#[derive(Clone, Copy)]
pub(super) struct StateUse {
    exists: bool,
    reads_focus: bool,
    reads_has_camera: bool,
}

impl StateUse {
    fn of(engine: &Engine, requests: &[Request]) -> Result<Self, Diagnostic> {
        let mut used = Self { exists: false, reads_focus: false, reads_has_camera: false };
        for request in requests {
            if *request == Request::State {
                return Ok(Self { exists: true, reads_focus: true, reads_has_camera: true });
            }
            let output = engine.output(request)?;
            used.exists |= output.has_state;
            used.reads_focus |= output.state_reads_focus;
            used.reads_has_camera |= output.state_reads_has_camera;
        }
        Ok(used)
    }

    /// Whether that state comes out the same with either focus.
    pub fn is_alike(self, a: Focus, b: Focus) -> bool {
        (!self.reads_focus || a.center == b.center)
            && (!self.reads_has_camera || a.has_camera == b.has_camera)
    }
}

impl Ocean {
    pub(crate) fn run_to(
        &mut self,
        question: &Question,
        seconds: f64,
        progress: Progress,
    ) -> Result<&mut Engine> {
        require_wanted(&self.is_cancelled)?;
        if let Some(time) =
            [seconds, self.start].iter().find(|time| !(-MAX_SECONDS..=MAX_SECONDS).contains(*time))
        {
            return Err(
                Diagnostic::new(format!("the time {time} is outside the limit of ±{MAX_SECONDS} s")).into()
            );
        }
        if self.engine.take_if(|engine| engine.gpu.is_lost()).is_some() {
            self.is_loaded = false;
            self.must_restart = true;
        }
        let used = StateUse::of(self.load(question)?, &question.requests)?;
        if !used.is_alike(self.state_focus, question.focus) {
            // What was kept running has its windows elsewhere, so it would only have to run again too.
            self.must_restart = true;
            self.requests.clear();
            self.load(question)?;
        }
        if used.exists {
            self.advance(question.focus, used, seconds, progress)?;
        }
        let engine = self.engine.as_mut().expect("`load` made it");
        engine.player().replace_focus(question.focus);
        Ok(engine)
    }

    /// Gives the engine a plan with the question's outputs, and its viewport.
    fn load(&mut self, question: &Question) -> Result<&mut Engine> {
        let viewport =
            question.viewport.or(self.engine.as_mut().map(|it| it.player().screen().size)).unwrap_or([1, 1]);
        let resize = |engine: &mut Engine| engine.player().set_viewport(viewport[0], viewport[1]);
        match &mut self.source {
            Source::Export { export, settings } => {
                let engine = engine_of(&mut self.engine)?;
                if !self.is_loaded {
                    engine.play(export)?;
                    settings
                        .iter()
                        .try_for_each(|(name, value)| set_parameter(engine.player(), name, value))?;
                }
                resize(engine)?;
            }
            Source::Graph { graph, compiler } => {
                let mut requests = self.requests.clone();
                requests.drain(..requests.len().saturating_sub(MAX_KEPT_REQUESTS));
                for request in &question.requests {
                    if !requests.contains(request) {
                        requests.push(request.clone());
                    }
                }
                let has_them =
                    self.is_loaded && question.requests.iter().all(|it| self.requests.contains(it));
                let is_same = self.is_loaded && requests == self.planned;
                // A size that the player refuses goes through the compiler, which can say more of why.
                if !((has_them || is_same) && self.engine.as_mut().is_some_and(|it| resize(it).is_ok())) {
                    let mut load = |requests: &[Request]| {
                        let plan =
                            compiler.compile(graph, &Target { requests: requests.to_vec(), viewport })?;
                        engine_of(&mut self.engine)?.load(plan)
                    };
                    // An edit may have removed an earlier output, or together they may not fit.
                    if requests == question.requests || load(&requests).is_err() {
                        load(&question.requests)?;
                        requests.clone_from(&question.requests);
                    }
                    self.planned = requests;
                }
                self.requests.clone_from(&self.planned);
            }
        }
        self.is_loaded = true;
        let engine = engine_of(&mut self.engine)?;
        engine.gpu.watchdog.is_cancelled = self.is_cancelled.clone();
        self.must_restart |= engine.has_new_state();
        Ok(engine)
    }

    fn advance(&mut self, focus: Focus, used: StateUse, seconds: f64, progress: Progress) -> Result<()> {
        let (engine, tick) = (engine_of(&mut self.engine)?, tick_at(seconds));
        if std::mem::take(&mut self.must_restart) || tick < engine.tick() {
            engine.restart(self.start)?;
            self.state_focus = focus;
        }
        if let Some(snapshot) = self.snapshots.best(engine, self.start, tick, focus, used)? {
            engine.restore(&snapshot)?;
            self.state_focus = snapshot.header.focus;
        }
        let first = engine.tick();
        if tick < first {
            let message =
                format!("the time {seconds} s is before the start, {} s, and its warm-up", self.start);
            return Err(Diagnostic::new(message).help("start earlier").into());
        }
        engine.player().replace_focus(self.state_focus);
        while !engine.advance(tick)? {
            progress(engine.tick().abs_diff(first), tick.abs_diff(first));
            require_wanted(&self.is_cancelled)?;
        }
        Ok(())
    }
}

fn engine_of(engine: &mut Option<Engine>) -> Result<&mut Engine, Diagnostic> {
    match engine {
        Some(engine) => Ok(engine),
        none => Ok(none.insert(Engine::new()?)),
    }
}
