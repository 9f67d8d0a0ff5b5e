//! A graph that is running: the library's public face, and what the commands are built on.

mod run;
mod snapshots;
#[cfg(test)]
mod soak;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use spume_runtime::Export;
use spume_runtime::plan::OutputKind;

use crate::compile::{Compiler, Request};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::engine::{Engine, Focus};
use crate::graph::Graph;
use crate::library::Library;
use crate::project::{Project, set_from_argument};
pub(crate) use run::Question;
pub(crate) use snapshots::Snapshots;

/// The type of output that points can ride on.
pub(crate) const WAVES: &str = "Waves";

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
    source: Source,
    /// Made when first needed, so that a faulty graph is reported even where there is no GPU.
    engine: Option<Engine>,
    /// Whether the engine has the source as it now is.
    is_loaded: bool,
    /// What the engine's plan delivers.
    planned: Vec<Request>,
    /// Those of them whose state is to be kept running when another is asked for.
    requests: Vec<Request>,
    start: f64,
    must_restart: bool,
    fixed_focus: Option<[f32; 2]>,
    /// The focus that the state runs with.
    state_focus: Focus,
    pub(crate) snapshots: Snapshots,
    /// Another thread sets it to end long work.
    pub(crate) is_cancelled: Arc<AtomicBool>,
}

/// What an ocean plays.
pub(crate) enum Source {
    Graph {
        graph: Box<Graph>,
        compiler: Compiler,
    },
    /// With the parameters to set, as `--set` gives them.
    Export {
        export: Export,
        settings: Vec<(String, String)>,
    },
}

impl Source {
    pub fn graph(graph: Graph, library: Arc<Library>) -> Self {
        Self::Graph { graph: Box::new(graph), compiler: Compiler::new(library) }
    }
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
        let (graph, mut compiler) = (Box::new(project.read(&library)?), Compiler::new(library));
        compiler.check(&graph)?;
        Ok(Self::of(Source::Graph { graph, compiler }))
    }

    /// Sets `NODE.INPUT`, a scene setting or a Graph Input, as `--set` does. Simulations keep their state,
    /// unless the change makes any of them start afresh: then all run again from the start.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let Source::Graph { graph, compiler } = &mut self.source else {
            unreachable!("`open` takes a graph")
        };
        let mut edited = graph.clone();
        set_from_argument(&mut edited, compiler.library(), name, value)?;
        let is_set = self.is_loaded && self.engine.as_mut().is_some_and(|it| it.edit(graph, &edited));
        if !is_set {
            compiler.check(&edited)?;
            self.is_loaded = false;
        }
        *graph = edited;
        Ok(())
    }

    /// Centres the windows of foam and ripples on an X and Z, whatever is sampled and wherever the camera looks.
    ///
    /// A program that samples a moving boat in each frame should set this, and may move it along with the boat: windows
    /// scroll, and keep their state. With `None`, as at first, they centre on the points asked for.
    pub fn set_focus(&mut self, focus: Option<[f32; 2]>) -> Result<(), Error> {
        require_finite(focus.as_slice())?;
        if self.fixed_focus.is_some() && focus.is_some() {
            self.state_focus.center = focus;
        }
        self.fixed_focus = focus;
        Ok(())
    }

    /// Throws all state away, to begin again at `seconds`, as `--start` does.
    pub fn restart(&mut self, seconds: f64) {
        self.start = seconds;
        self.must_restart = true;
        self.requests.clear();
    }

    /// The values of `NODE.OUTPUT` at undisplaced (X, Z) points. A list, such as particles, gives a row for each item.
    ///
    /// Unless [`set_focus`](Self::set_focus) has fixed them, windows of state centre on the points, so asking at other
    /// points runs that state again from the start.
    pub fn sample(&mut self, output: &str, seconds: f64, points: &[[f32; 2]]) -> Result<Samples, Error> {
        self.sample_on(output, None, seconds, points, &mut |_, _| {})
    }

    /// The graph's picture as 8-bit sRGB with alpha, row by row from the top.
    pub fn render(&mut self, seconds: f64, width: u32, height: u32) -> Result<Vec<u8>, Error> {
        let question = self.seen(vec![Request::Display], [width, height]);
        Ok(self.run_to(&question, seconds, &mut |_, _| {})?.read(&Request::Display, seconds)?)
    }
}

/// Told how many ticks are done, and of how many.
pub(crate) type Progress<'a> = &'a mut dyn FnMut(u64, u64);

impl Ocean {
    pub(crate) fn new(graph: Graph, library: Arc<Library>) -> Self {
        Self::of(Source::graph(graph, library))
    }

    pub(crate) fn of(source: Source) -> Self {
        Self {
            source,
            engine: None,
            is_loaded: false,
            planned: Vec::new(),
            requests: Vec::new(),
            start: 0.0,
            must_restart: true,
            fixed_focus: None,
            state_focus: Focus::CAMERA,
            snapshots: Snapshots::default(),
            is_cancelled: Arc::default(),
        }
    }

    /// Starts afresh on another source, keeping the device and its pipelines.
    pub(crate) fn replace(&mut self, source: Source) {
        *self = Self {
            engine: self.engine.take(),
            start: self.start,
            is_cancelled: self.is_cancelled.clone(),
            ..Self::of(source)
        };
    }

    pub(crate) fn warnings(&mut self) -> Result<Vec<Diagnostic>, Diagnostic> {
        let mut warnings = self.engine.as_mut().map_or(Ok(Vec::new()), Engine::warnings)?;
        warnings.extend(self.snapshots.note.take());
        Ok(warnings)
    }

    /// For what is seen through the scene's camera.
    pub(crate) fn seen(&self, requests: Vec<Request>, size: [u32; 2]) -> Question {
        Question {
            requests,
            focus: Focus { center: self.fixed_focus, has_camera: true },
            viewport: Some(size),
        }
    }

    pub(crate) fn sample_on(
        &mut self,
        output: &str,
        on: Option<&str>,
        seconds: f64,
        points: &[[f32; 2]],
        progress: Progress,
    ) -> Result<Samples> {
        require_finite(points)?;
        let middle = |axis: usize| {
            let along = || points.iter().map(|point| point[axis]);
            f32::midpoint(along().reduce(f32::min).unwrap_or(0.0), along().reduce(f32::max).unwrap_or(0.0))
        };
        let requests = [Some(output), on].into_iter().flatten().map(|name| Request::Samples(name.into()));
        let question = Question::at(self.fixed_focus.unwrap_or([middle(0), middle(1)]), requests);
        let engine = self.run_to(&question, seconds, progress)?;

        let at_rest = || points.iter().map(|&[x, z]| [x, z, 0.0, 0.0, 0.0]);
        let request = &question.requests[0];
        let values = match question.requests.get(1) {
            None => engine.sample(request, seconds, at_rest())?,
            Some(waves) => {
                let (given, columns) =
                    engine.output(waves).map(|it| (it.port_type.clone(), it.columns.len()))?;
                if given != WAVES {
                    let name = waves.name();
                    return Err(Diagnostic::new(format!(
                        "points can ride on {WAVES}, but `{name}` is {given}"
                    ))
                    .into());
                }
                // The first three columns of waves are their displacement.
                let rows = engine.sample(waves, seconds, at_rest())?;
                let moved = points
                    .iter()
                    .zip(rows.chunks(columns))
                    .map(|(&[x, z], row)| [x, z, row[0], row[1], row[2]]);
                engine.sample(
                    request,
                    seconds,
                    moved.map(|point| point.map(|it| if it.is_finite() { it } else { 0.0 })),
                )?
            }
        };
        let output = engine.output(request)?;
        Ok(Samples { values, columns: output.columns.clone(), is_list: output.kind == OutputKind::List })
    }
}

fn require_finite(points: &[[f32; 2]]) -> Result<(), Diagnostic> {
    match points.iter().find(|point| !point.iter().all(|number| number.is_finite())) {
        Some(point) => Err(Diagnostic::new(format!("the point {point:?} is not finite"))),
        None => Ok(()),
    }
}
