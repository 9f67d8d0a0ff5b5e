//! The thread that compiles and runs the graph, on a device of its own, so that the UI never waits.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::document::copy_camera;
use crate::compile::{Compiler, Target};
use crate::engine::{Engine, seconds_at, tick_at};
use crate::fault::{Fault, Result};
use crate::graph::Graph;
use crate::library::{Library, lock};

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
const REMARK_EVERY: Duration = Duration::from_millis(500);

/// All that the UI wants. Only the newest request counts.
#[derive(Clone)]
pub(super) struct Request {
    pub graph: Arc<Graph>,
    pub library: Arc<Library>,
    pub size: [u32; 2],
    pub is_playing: bool,
    /// As `Compiler::pointer`.
    pub pointer: [f32; 3],
    /// Counts the times that the simulation has been reset.
    pub resets: u64,
    /// Counts the graphs that have been opened.
    pub document: u64,
}

#[derive(Default)]
pub(super) struct Status {
    /// The newest picture, until the UI takes it.
    pub picture: Option<egui::ColorImage>,
    pub faults: Vec<Fault>,
    /// Below zero during the warm-up.
    pub seconds: f64,
    pub is_behind: bool,
    pub can_be_stirred: bool,
    pub adapter: String,
}

pub(super) struct Runner {
    /// Dropping the sender ends the thread.
    thread: Option<(Sender<Request>, JoinHandle<()>)>,
    pub status: Arc<Mutex<Status>>,
}

impl Runner {
    pub fn new(context: egui::Context) -> Self {
        let (sender, requests) = mpsc::channel();
        let status = Arc::new(Mutex::new(Status::default()));
        let reporter = Reporter { status: status.clone(), context };
        let thread = std::thread::spawn(move || {
            // A software driver's threads inherit this, and then give way to the UI's.
            #[cfg(target_os = "linux")]
            let _best_effort = rustix::process::nice(10);
            match (Engine::new(), requests.recv()) {
                (Ok(engine), Ok(request)) => Simulation::new(engine, request, reporter).run(&requests),
                (Err(fault), _) => reporter.report(|status| status.faults = vec![fault]),
                (Ok(_), Err(_)) => {}
            }
        });
        Self { thread: Some((sender, thread)), status }
    }

    /// With no GPU the thread has ended, and its status says why.
    pub fn send(&self, request: Request) {
        if let Some((sender, _)) = &self.thread {
            sender.send(request).unwrap_or_default();
        }
    }
}

/// Drivers crash if the process exits while another thread is inside them.
impl Drop for Runner {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            thread.join().unwrap_or_default();
        }
    }
}

struct Reporter {
    status: Arc<Mutex<Status>>,
    context: egui::Context,
}

impl Reporter {
    fn report(&self, change: impl FnOnce(&mut Status)) {
        change(&mut lock(&self.status));
        self.context.request_repaint();
    }
}

struct Simulation {
    engine: Engine,
    reporter: Reporter,
    request: Request,
    /// The last graph that compiled, with the library as it was then. It plays on while the newest is broken.
    good: Option<(Compiler, Graph)>,
    is_edited: bool,
    must_restart: bool,
    /// The size of the plan's picture, and whether that picture has been shown.
    size: [u32; 2],
    is_shown: bool,
    coarseness: i32,
    /// When the nodes' reports were last read. `None` while there are errors to show in their place.
    remarked: Option<Instant>,
    /// The simulated time that the wall clock called for at some instant.
    pace: (f64, Instant),
}

impl Simulation {
    fn new(engine: Engine, request: Request, reporter: Reporter) -> Self {
        reporter.report(|status| status.adapter = engine.gpu.name.clone());
        Self {
            coarseness: if engine.gpu.is_software { 4 } else { 0 },
            engine,
            reporter,
            request,
            good: None,
            is_edited: true,
            must_restart: true,
            size: [0; 2],
            is_shown: false,
            remarked: None,
            pace: (0.0, Instant::now()),
        }
    }

    fn run(mut self, requests: &Receiver<Request>) {
        let mut is_refining = false;
        loop {
            if let Err(error) = self.step(is_refining) {
                // The GPU itself has failed. Try again only when something changes.
                self.good = None;
                self.reporter.report(|status| status.faults = error.faults);
            }
            let wait = match self.good {
                Some(_) if self.is_moving() => {
                    Duration::from_secs_f64((seconds_at(self.engine.tick() + 1) - self.due()).max(0.0))
                }
                Some(_) if self.size != self.request.size && !is_refining => REFINE_AFTER,
                _ => Duration::MAX,
            };
            let received = requests.recv_timeout(wait);
            is_refining = received.is_err() && !self.is_moving();
            match received {
                Ok(first) => self.accept(requests.try_iter().last().unwrap_or(first)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn is_warming_up(&self) -> bool {
        self.engine.tick() < 0
    }

    fn is_moving(&self) -> bool {
        self.request.is_playing && self.engine.probe().is_ok()
    }

    fn due(&self) -> f64 {
        self.pace.0 + self.pace.1.elapsed().as_secs_f64()
    }

    fn set_pace(&mut self) {
        self.pace = (seconds_at(self.engine.tick().max(0)), Instant::now());
    }

    fn accept(&mut self, request: Request) {
        let last = std::mem::replace(&mut self.request, request);
        let is_same = Arc::ptr_eq(&last.graph, &self.request.graph)
            && Arc::ptr_eq(&last.library, &self.request.library);
        self.is_edited |= !is_same || last.pointer != self.request.pointer || self.good.is_none();
        self.must_restart |= (last.resets, last.document) != (self.request.resets, self.request.document);
        self.good.take_if(|_| last.document != self.request.document);
        if !last.is_playing {
            self.set_pace();
        }
    }

    fn wanted_size(&self, coarseness: i32) -> [u32; 2] {
        let least = (FEWEST_ROWS / f64::from(self.request.size[1])).min(1.0);
        let scale = PIXELS_A_STEP.sqrt().powi(-coarseness).max(least);
        self.request.size.map(|side| ((f64::from(side) * scale).round() as u32).max(1))
    }

    /// Swaps in the newest graph if all of it compiles, and otherwise keeps the last good one up to size.
    fn compile(&mut self, size: [u32; 2]) -> Result<()> {
        let target = Target::Picture { size, linear: false };
        let Request { graph, library, .. } = &self.request;
        let is_edited = std::mem::take(&mut self.is_edited);
        if is_edited {
            let same_library = self
                .good
                .as_ref()
                .map(|(compiler, _)| compiler)
                .filter(|old| Arc::ptr_eq(old.library(), library));
            let mut compiler = same_library.cloned().unwrap_or_else(|| Compiler::new(library.clone()));
            compiler.pointer = self.request.pointer;
            match compiler.compile(graph, &target).and_then(|plan| self.engine.load(plan)) {
                Ok(()) => {
                    self.remarked = Some(Instant::now() - REMARK_EVERY);
                    let faults = self.engine.plan().warnings.iter().cloned().chain(self.engine.probe().err());
                    let can_be_stirred = self.engine.plan().reads_pointer;
                    self.reporter.report(|status| {
                        (status.faults, status.can_be_stirred) = (faults.collect(), can_be_stirred)
                    });
                    (self.good, self.size, self.is_shown) =
                        (Some((compiler, (**graph).clone())), size, false);
                    return Ok(());
                }
                Err(error) => {
                    self.remarked = None;
                    self.reporter.report(|status| status.faults = error.faults);
                }
            }
        }
        if let Some((compiler, good)) = self.good.as_mut().filter(|_| is_edited || size != self.size) {
            let mut moved = good.clone();
            copy_camera(graph, &mut moved);
            self.engine
                .load(compiler.compile(&moved, &target).or_else(|_| compiler.compile(good, &target))?)?;
            (self.size, self.is_shown) = (size, false);
        }
        Ok(())
    }

    fn step(&mut self, is_refining: bool) -> Result<()> {
        self.compile(self.wanted_size(if is_refining { 0 } else { self.coarseness }))?;
        if self.good.is_none() || self.engine.probe().is_err() {
            return Ok(());
        }
        let before = self.engine.tick();
        if std::mem::take(&mut self.must_restart) {
            self.engine.restart(0.0);
            self.is_shown = false;
            self.set_pace();
        }
        let mut is_behind = false;
        if self.request.is_playing && self.is_warming_up() {
            self.engine.advance(0)?;
            self.set_pace();
            // No waiting between slices.
            self.pace.0 = seconds_at(self.engine.tick().min(0) + 1);
        } else if self.request.is_playing {
            self.engine.advance(tick_at(self.due()))?;
            is_behind = self.due() - seconds_at(self.engine.tick()) > MOST_LAG_SECONDS;
            if is_behind {
                self.pace = (seconds_at(self.engine.tick()) + MOST_LAG_SECONDS, Instant::now());
            }
        }
        if !self.is_shown || self.engine.tick() != before {
            self.show(is_behind, is_refining)?;
        }
        Ok(())
    }

    fn show(&mut self, is_behind: bool, is_refining: bool) -> Result<(), Fault> {
        let (started, seconds) = (Instant::now(), seconds_at(self.engine.tick()));
        let pixels = self.engine.result(seconds)?;
        let taken = started.elapsed().div_duration_f64(PICTURE_BUDGET);
        if !is_refining && taken > 1.0 && self.wanted_size(self.coarseness + 1) != self.size {
            self.coarseness += 1;
        } else if taken < 0.7 / PIXELS_A_STEP {
            self.coarseness = (self.coarseness - 1).max(0);
        }
        self.is_shown = true;
        if self.remarked.is_some_and(|last| last.elapsed() >= REMARK_EVERY) {
            let remarks = self.engine.remarks()?;
            self.remarked = Some(Instant::now());
            self.reporter.report(|status| status.faults = remarks);
        }
        let picture = egui::ColorImage::from_rgba_premultiplied(self.size.map(|side| side as usize), &pixels);
        self.reporter.report(|status| {
            (status.picture, status.seconds, status.is_behind) = (Some(picture), seconds, is_behind)
        });
        Ok(())
    }
}
