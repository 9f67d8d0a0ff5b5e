//! The thread that compiles and runs the graph, on a device of its own, so that the UI never waits.

mod colors;
mod last_good;
mod simulation;
mod thumbnails;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

pub(super) use colors::{Field, Meaning};

use crate::compile::{Plan, Values};
use crate::diagnostic::Diagnostic;
use crate::engine::{Plot, Stage, Timings};
use crate::graph::{Graph, PortRef, Tier};
use crate::library::Library;
use crate::threads::{Worker, lock};

/// All that the UI wants. Only the newest request counts.
#[derive(Clone)]
pub(super) struct Request {
    pub graph: Arc<Graph>,
    pub library: Arc<Library>,
    pub settings: PreviewSettings,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct PreviewSettings {
    pub size: [u32; 2],
    pub is_playing: bool,
    /// Where the artist is stirring the water: X, Z and a radius, which is 0 when they are not.
    pub pointer: [f32; 3],
    /// Whether the scene's own camera is looked through, though the graph names a camera node.
    pub is_camera_free: bool,
    /// Counts the graphs that have been opened, the resets and the seeks.
    pub document: u64,
    pub resets: u64,
    pub seeks: u64,
    pub sought_tick: i64,
    /// What to show in place of the graph's picture, or over it.
    pub viewed: Option<Values>,
    pub thumbnails: Vec<Values>,
    /// The outputs to read at one point with each picture.
    pub figures: Vec<PortRef>,
    pub is_timing: bool,
    /// With none, a slow GPU gets the low one.
    pub tier: Option<Tier>,
}

pub(super) struct Picture {
    pub image: egui::ColorImage,
    /// The numbers behind it, when an output is viewed.
    pub field: Option<Field>,
    pub figures: BTreeMap<PortRef, [f32; 4]>,
    pub stage: Option<Stage>,
    /// What the scene's own camera is measured from.
    pub origin: glam::Vec3,
    #[cfg(test)]
    pub plan: Arc<Plan>,
}

#[derive(Default)]
pub(super) struct Status {
    /// These two are there until the UI takes them. A thumbnail is `None` where its simulation is not running.
    pub picture: Option<Picture>,
    pub thumbnails: BTreeMap<PortRef, Option<egui::ColorImage>>,
    pub diagnostics: Vec<Diagnostic>,
    /// What there is to say of a pass that the thread has long been waiting for.
    pub stall: Vec<Diagnostic>,
    /// What the thread was last asked to compile.
    pub running: Option<(Arc<Graph>, Arc<Library>)>,
    pub plots: Vec<Plot>,
    pub plan: Arc<Plan>,
    pub timings: Option<Timings>,
    /// Below zero during the warm-up.
    pub tick: i64,
    pub is_seeking: bool,
    pub is_behind: bool,
    pub adapter: String,
    /// The tier that the preview has, if that is not the graph as it stands.
    pub tier: Option<Tier>,
    /// Why the thread has ended.
    pub stopped: Option<Diagnostic>,
    #[cfg(test)]
    pub device: Option<wgpu::Device>,
}

pub(super) struct Runner {
    /// Joined when dropped: drivers crash if the process exits while another thread is inside them.
    thread: Worker<Request>,
    pub status: Arc<Mutex<Status>>,
    is_dropped: Arc<AtomicBool>,
}

impl Drop for Runner {
    /// Lets the thread leave a pass that never ends.
    fn drop(&mut self) {
        self.is_dropped.store(true, Ordering::Relaxed);
    }
}

impl Runner {
    pub fn new(context: egui::Context) -> Self {
        let status = Arc::new(Mutex::new(Status::default()));
        let is_dropped = Arc::new(AtomicBool::new(false));
        let reporter = Reporter { status: status.clone(), context, is_unwanted: is_dropped.clone() };
        let thread = Worker::spawn(move |requests| {
            // A software driver's threads inherit this, and then give way to the UI's.
            #[cfg(target_os = "linux")]
            let _best_effort = rustix::process::nice(10);
            // wgpu panics at some uses of a lost device.
            let run = std::panic::AssertUnwindSafe(|| simulation::run(&reporter, &requests));
            let outcome =
                std::panic::catch_unwind(run).unwrap_or_else(|_| Err(Diagnostic::new("the GPU has failed")));
            reporter.report(|status| status.stopped = outcome.err());
        });
        Self { thread, status, is_dropped }
    }

    pub fn has_stopped(&self) -> bool {
        self.thread.is_finished() && lock(&self.status).stopped.is_none()
    }

    pub fn send(&self, request: Request) {
        self.thread.send(request);
    }
}

#[derive(Clone)]
struct Reporter {
    status: Arc<Mutex<Status>>,
    is_unwanted: Arc<AtomicBool>,
    context: egui::Context,
}

impl Reporter {
    fn report(&self, change: impl FnOnce(&mut Status)) {
        change(&mut lock(&self.status));
        self.context.request_repaint();
    }
}
