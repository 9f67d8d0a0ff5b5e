//! A graph that is running: the library's public face, and what the commands are built on.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::compile::{Compiler, Target};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::engine::{Engine, MAX_SECONDS, tick_at};
use crate::files::write_atomically;
use crate::formats::images::{is_linear, write_picture};
use crate::graph::Graph;
use crate::library::Library;
use crate::project::{Project, set_from_argument};

/// More points than this are sampled in batches.
const MAX_BATCH: usize = 1 << 18;

/// A graph, running on the GPU.
///
/// Each call names a time. Unless `set` is called, the answer is the same whichever times were asked for before: going
/// forwards runs on from the last, and going backwards runs again from the start.
///
/// ```no_run
/// let mut ocean = spume::Ocean::open("open_ocean", &[])?;
/// ocean.set("sea.wind_speed", "15")?;
/// let waves = ocean.sample("sea.waves", 2.5, &[[0.0, 0.0], [10.0, 0.0]])?;
/// println!("{:?}", waves.column("dy"));
/// # Ok::<(), spume::Error>(())
/// ```
pub struct Ocean {
    graph: Graph,
    compiler: Compiler,
    /// Made when first needed, so that a faulty graph is reported even where there is no GPU.
    engine: Option<Engine>,
    /// What the engine's plan is for, and whether the graph has changed since.
    target: Option<Target>,
    is_edited: bool,
    start: f64,
    must_restart: bool,
    /// Another thread sets it to end long work.
    pub(crate) is_cancelled: Arc<AtomicBool>,
}

impl std::fmt::Debug for Ocean {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Ocean").field("start", &self.start).finish_non_exhaustive()
    }
}

/// The values of an output at some points.
#[derive(Clone, Debug, PartialEq)]
pub struct Samples {
    pub(crate) columns: Vec<String>,
    /// Row by row.
    pub(crate) values: Vec<f32>,
    pub(crate) is_list: bool,
}

impl Samples {
    /// The names of the columns, as `spume sample` prints them after `time` and a point's `x,z`.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// One column's value at each point.
    pub fn column(&self, name: &str) -> Option<Vec<f32>> {
        let index = self.columns.iter().position(|column| column == name)?;
        Some(self.values.chunks(self.columns.len()).map(|row| row[index]).collect())
    }
}

impl Ocean {
    /// Opens a graph file, or a shipped graph by name. `libraries` are searched first, as with `--library`,
    /// and the user's own library comes before the built-in nodes here too.
    pub fn open(graph: impl AsRef<Path>, libraries: &[PathBuf]) -> Result<Self, Error> {
        let project = Project::new(graph.as_ref(), libraries.to_vec(), Vec::new());
        let library = project.library()?;
        let mut ocean = Self::new(project.read(&library)?, library);
        ocean.compiler.check(&ocean.graph)?;
        Ok(ocean)
    }

    /// Sets `NODE.INPUT` or a scene setting, as `--set` does. Simulations keep their state,
    /// unless the change makes any of them start afresh: then all run again from the start.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let mut graph = self.graph.clone();
        set_from_argument(&mut graph, self.compiler.library(), name, value)?;
        self.compiler.check(&graph)?;
        (self.graph, self.is_edited) = (graph, true);
        Ok(())
    }

    /// Throws all state away, to begin again at `seconds`, as `--start` does.
    pub fn restart(&mut self, seconds: f64) {
        (self.start, self.must_restart) = (seconds, true);
    }

    /// The values of `NODE.OUTPUT` at undisplaced (X, Z) points. A list, such as particles, gives a row for each item.
    ///
    /// Windows of state centre on the points, so asking at other points runs that state again from the start.
    pub fn sample(&mut self, output: &str, seconds: f64, points: &[[f32; 2]]) -> Result<Samples, Error> {
        self.sample_on(output, None, seconds, points, &mut |_, _| {})
    }

    /// The graph's picture as 8-bit sRGB with alpha, row by row from the top.
    pub fn render(&mut self, seconds: f64, width: u32, height: u32) -> Result<Vec<u8>, Error> {
        self.picture(seconds, [width, height], false, &mut |_, _| {})
    }
}

/// Told how many ticks are done, and of how many.
pub(crate) type Progress<'a> = &'a mut dyn FnMut(u64, u64);

impl Ocean {
    pub(crate) fn new(graph: Graph, library: Arc<Library>) -> Self {
        let compiler = Compiler::new(library);
        Self {
            graph,
            compiler,
            engine: None,
            target: None,
            is_edited: false,
            start: 0.0,
            must_restart: true,
            is_cancelled: Arc::default(),
        }
    }

    /// Starts afresh on another graph and library, keeping the device and its pipelines.
    pub(crate) fn replace(&mut self, graph: Graph, library: Arc<Library>) {
        *self = Self {
            engine: self.engine.take(),
            start: self.start,
            is_cancelled: self.is_cancelled.clone(),
            ..Self::new(graph, library)
        };
    }

    pub(crate) fn warnings(&mut self) -> Result<Vec<Diagnostic>, Diagnostic> {
        self.engine.as_mut().map_or(Ok(Vec::new()), Engine::warnings)
    }

    pub(crate) fn picture(
        &mut self,
        seconds: f64,
        size: [u32; 2],
        linear: bool,
        progress: Progress,
    ) -> Result<Vec<u8>> {
        Ok(self.run_to(Target::Picture { size, linear }, seconds, progress)?.result(seconds)?)
    }

    pub(crate) fn write_picture(
        &mut self,
        path: &Path,
        seconds: f64,
        size: [u32; 2],
        progress: Progress,
    ) -> Result<()> {
        let linear = is_linear(path)?;
        let pixels = self.picture(seconds, size, linear, progress)?;
        Ok(write_atomically(path, |sink| write_picture(sink, size, &pixels, linear))?)
    }

    pub(crate) fn sample_on(
        &mut self,
        output: &str,
        on: Option<&str>,
        seconds: f64,
        points: &[[f32; 2]],
        progress: Progress,
    ) -> Result<Samples> {
        if let Some(point) = points.iter().find(|point| !point.iter().all(|number| number.is_finite())) {
            return Err(Diagnostic::new(format!("the point {point:?} is not finite")).into());
        }
        let middle = |axis: usize| {
            let along = || points.iter().map(|point| point[axis]);
            f32::midpoint(along().reduce(f32::min).unwrap_or(0.0), along().reduce(f32::max).unwrap_or(0.0))
        };
        let target = Target::Samples {
            output: output.to_owned(),
            on: on.map(str::to_owned),
            capacity: points.len().clamp(1, MAX_BATCH) as u32,
            focus: [middle(0), middle(1)],
        };
        let engine = self.run_to(target, seconds, progress)?;
        let (values, probe) = (engine.sample(seconds, points)?, engine.probe()?);
        Ok(Samples { values, columns: probe.columns.clone(), is_list: probe.is_list })
    }

    /// The engine, with a plan for `target` and its state at `seconds`.
    pub(crate) fn run_to(&mut self, target: Target, seconds: f64, progress: Progress) -> Result<&mut Engine> {
        if let Some(time) =
            [seconds, self.start].iter().find(|time| !(-MAX_SECONDS..=MAX_SECONDS).contains(*time))
        {
            return Err(
                Diagnostic::new(format!("the time {time} is outside the limit of ±{MAX_SECONDS} s")).into()
            );
        }
        if self.engine.take_if(|engine| engine.gpu.is_lost()).is_some() {
            (self.target, self.must_restart) = (None, true);
        }
        let is_current = !self.is_edited && self.target.as_ref() == Some(&target);
        let plan = if is_current { None } else { Some(self.compiler.compile(&self.graph, &target)?) };
        let engine = match &mut self.engine {
            Some(engine) => engine,
            none => none.insert(Engine::new()?),
        };
        engine.gpu.watchdog.is_cancelled = self.is_cancelled.clone();
        if let Some(plan) = plan {
            engine.load(plan)?;
            let has_moved = self.target.as_ref().is_some_and(|last| last.focus() != target.focus());
            self.must_restart |= engine.has_new_state() || (has_moved && engine.plan().state_follows_view());
            (self.target, self.is_edited) = (Some(target), false);
        }

        let tick = tick_at(seconds);
        if std::mem::take(&mut self.must_restart) || tick < engine.tick() {
            engine.restart(self.start);
        }
        let first = engine.tick();
        if tick < first && engine.plan().stateful_passes().next().is_some() {
            let message =
                format!("the time {seconds} s is before the start, {} s, and its warm-up", self.start);
            return Err(Diagnostic::new(message).help("start earlier").into());
        }
        while !self.is_cancelled.load(Ordering::Relaxed) {
            if engine.advance(tick)? {
                return Ok(engine);
            }
            progress(engine.tick().abs_diff(first), tick.abs_diff(first));
        }
        Err(Diagnostic::new("cancelled").into())
    }
}
