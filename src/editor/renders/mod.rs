//! The windows for baking, for saving a picture and for rendering a shot. The work runs on a thread of its own, as the commands would run it.

mod settings;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Instant;

use clap::ValueEnum;
use egui::Ui;

use self::settings::ShotSettings;
use super::keys::Track;
use super::preview::Preview;
use super::preview::wipe::Wipe;
use super::session::Session;
use super::theme;
use super::widgets::{self, Picking};
use crate::bake::{Bake, GameEngine, Quality};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{absolute, folder_of};
use crate::folder::Written;
use crate::graph::Graph;
use crate::ocean::Ocean;
use crate::shot::Frame;
use crate::text::megabytes;
use crate::threads::lock;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Render {
    Bake,
    Picture,
    Shot,
}

impl Render {
    fn title(self) -> &'static str {
        match self {
            Self::Bake => "Bake",
            Self::Picture => "Save a picture",
            Self::Shot => "Render",
        }
    }

    /// What follows the graph's name in the path that is offered.
    fn usual_ending(self) -> &'static str {
        match self {
            Self::Bake => "_bake",
            Self::Picture => ".png",
            Self::Shot => ".mp4",
        }
    }
}

fn time_in_words(seconds: f64) -> String {
    match seconds {
        ..100.0 => format!("{seconds:.0} s"),
        ..6000.0 => format!("{:.0} min", seconds / 60.0),
        _ => format!("{:.1} h", seconds / 3600.0),
    }
}

#[derive(Default)]
pub(super) struct Renders {
    shown: Option<Render>,
    path: String,
    engine: GameEngine,
    /// With none, a graph's bake nodes say what is baked, if it has any.
    quality: Option<Quality>,
    settings: ShotSettings,
    job: Option<Job>,
    /// What the last job had to say.
    said: Vec<Diagnostic>,
    /// The folder and the target of a bake that was refused, since it would have lost the files in `said`.
    refused: Option<(String, GameEngine)>,
}

enum Finished {
    Written(Written),
    /// A bake in a folder of its own, what it had to say, and the graph that plays it.
    Previewed(tempfile::TempDir, Vec<Diagnostic>, Box<Graph>),
}

struct Job {
    render: Render,
    thread: JoinHandle<Result<Finished>>,
    started: Instant,
    done: Arc<Mutex<f64>>,
    is_cancelled: Arc<AtomicBool>,
}

impl Renders {
    /// While a job runs, it is that which is shown.
    pub fn open(&mut self, render: Render, session: &Session) {
        if self.job.is_none() {
            let name = session.project.title() + render.usual_ending();
            let tracks = session
                .graph()
                .nodes
                .keys()
                .filter_map(|name| Track::of(session.graph(), &session.library, name));
            if let Some(last_key) =
                tracks.filter_map(|track| track.times().pop()).filter(|key| *key > 0.0).reduce(f32::max)
            {
                self.settings.seconds = last_key.into();
            }
            let path =
                session.file().map_or_else(|| PathBuf::from(&name), |file| folder_of(&file).join(&name));
            self.path = absolute(&path).display().to_string();
            self.said = Vec::new();
            self.refused = None;
        }
        self.shown = Some(self.job.as_ref().map_or(render, |job| job.render));
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn show(&mut self, context: &egui::Context, session: &Session, preview: &mut Preview) {
        if let Some(job) = self.job.take_if(|job| job.thread.is_finished()) {
            self.said = match job.thread.join() {
                Ok(Ok(Finished::Previewed(folder, notes, graph))) => {
                    preview.wipe = Some(Wipe::of_bake(context, session, *graph, folder));
                    notes
                }
                Ok(Ok(Finished::Written(Written::Done(warnings)))) => {
                    [vec![Diagnostic::note(format!("written to {}", self.path))], warnings].concat()
                }
                Ok(Ok(Finished::Written(Written::Refused(conflicts)))) => {
                    self.refused = Some((self.path.clone(), self.engine));
                    conflicts
                }
                Ok(Err(error)) => error.diagnostics,
                Err(_) => vec![Diagnostic::new("the work stopped unexpectedly")],
            };
            self.shown = Some(job.render);
        }
        if self.job.is_some() {
            context.request_repaint_after_secs(0.1);
        }
        let Some(render) = self.shown else { return };
        let mut is_open = true;
        let window = egui::Window::new(render.title()).collapsible(false);
        window
            .open(&mut is_open)
            .default_width(520.0)
            .default_pos([80.0, 100.0])
            .show(context, |ui| self.contents(ui, render, session, preview));
        if !is_open {
            self.shown = None;
        }
    }

    fn contents(&mut self, ui: &mut Ui, render: Render, session: &Session, preview: &Preview) {
        if let Some(job) = &self.job {
            let (done, taken) = (*lock(&job.done), job.started.elapsed().as_secs_f64());
            let left = if done > 0.0 {
                format!(", about {} left", time_in_words(taken * (1.0 - done) / done))
            } else {
                String::new()
            };
            ui.add(egui::ProgressBar::new(done as f32).text(format!("{:.0}%{left}", 100.0 * done)));
            job.is_cancelled.fetch_or(ui.button("Cancel").clicked(), Ordering::Relaxed);
            return;
        }
        let (still, path) =
            ((render == Render::Picture).then(|| preview.seconds()), widgets::typed_path(&self.path));
        if render == Render::Bake {
            ui.horizontal(|ui| {
                for &engine in GameEngine::value_variants() {
                    let name = if engine == GameEngine::Usd { "USD".into() } else { format!("{engine:?}") };
                    ui.selectable_value(&mut self.engine, engine, name);
                }
            });
            ui.add_enabled_ui(self.engine != GameEngine::Usd, |ui| {
                ui.horizontal(|ui| self.picture_choices(ui, session))
            });
        } else {
            self.settings.show(ui, still, &path);
        }
        ui.add(egui::TextEdit::singleline(&mut self.path).desired_width(f32::INFINITY));
        ui.horizontal(|ui| {
            let (verb, picking) = match render {
                Render::Bake => ("Start baking", Picking::Folder),
                Render::Picture if path.exists() => ("Replace the picture", Picking::NewFile),
                Render::Picture => ("Save the picture", Picking::NewFile),
                Render::Shot if Frame { number: 0, seconds: 0.0 }.path(&path).exists() => {
                    ("Replace the shot", Picking::NewFile)
                }
                Render::Shot => ("Render the shot", Picking::NewFile),
            };
            if ui.add_enabled(!self.path.trim().is_empty(), egui::Button::new(verb)).clicked() {
                self.start(render, session, preview, still, false);
            }
            widgets::browse(ui, &mut self.path, picking);
        });
        if self.refused.as_ref().is_some_and(|(path, engine)| *path == self.path && *engine == self.engine) {
            ui.colored_label(theme::WARNING, "Nothing was written, since these files would be lost.");
            ui.horizontal(|ui| {
                if ui.button("Keep them").clicked() {
                    self.refused = None;
                    self.said.clear();
                }
                if ui.button("Bake, and let them go").clicked() {
                    self.start(render, session, preview, still, true);
                }
            });
        }
        egui::ScrollArea::both()
            .max_height(260.0)
            .show(ui, |ui| self.said.iter().for_each(|diagnostic| widgets::diagnostic(ui, diagnostic)));
    }

    fn picture_choices(&mut self, ui: &mut Ui, session: &Session) {
        ui.selectable_value(&mut self.quality, None, "Automatic").on_hover_text(
            "What the graph's bake nodes ask for, or with none of those, its picture for a desktop",
        );
        for &quality in Quality::value_variants() {
            let budget = format!("The picture, in at most {}", megabytes(quality.budget()));
            ui.selectable_value(&mut self.quality, Some(quality), format!("{quality:?}"))
                .on_hover_text(budget);
        }
        if ui
            .button("Preview the bake")
            .on_hover_text("Shows what the engine will, beside the live graph")
            .clicked()
        {
            let (graph, library) = (session.documents[0].graph.clone(), session.library.clone());
            let (engine, quality) = (self.engine, self.quality);
            self.spawn(Render::Bake, move |is_cancelled, progress| {
                let folder = tempfile::tempdir()
                    .map_err(|cause| Diagnostic::new(format!("cannot make a temporary folder: {cause}")))?;
                let bake =
                    Bake { engine, quality, is_cancelled, ..Bake::new(graph, library, folder.path().into()) };
                let (Written::Done(notes) | Written::Refused(notes), graph) = bake.run_picture(progress)?;
                Ok(Finished::Previewed(folder, notes, Box::new(graph)))
            });
        }
    }

    /// `work` is given what cancels it, and what to tell the share that is done.
    fn spawn(
        &mut self,
        render: Render,
        work: impl FnOnce(Arc<AtomicBool>, &mut dyn FnMut(f64)) -> Result<Finished> + Send + 'static,
    ) {
        self.refused = None;
        let (done, is_cancelled) = (Arc::new(Mutex::new(0.0)), Arc::<AtomicBool>::default());
        let (share, stop) = (done.clone(), is_cancelled.clone());
        let thread = std::thread::spawn(move || work(stop, &mut |part| *lock(&share) = part));
        self.job = Some(Job { render, thread, started: Instant::now(), done, is_cancelled });
    }

    fn start(
        &mut self,
        render: Render,
        session: &Session,
        preview: &Preview,
        still: Option<f64>,
        is_forced: bool,
    ) {
        // A shot is seen through its camera node, wherever the view has been moved to.
        let own = &session.documents[0].graph;
        let is_framed = render == Render::Picture || (render == Render::Shot && own.camera().is_none());
        let graph = if is_framed { preview.framed_graph(session) } else { own.clone() };
        let (library, path, engine) = (session.library.clone(), widgets::typed_path(&self.path), self.engine);
        let shot = self.settings.shot(path.clone(), still);
        let quality = self.quality.filter(|_| engine != GameEngine::Usd);
        self.spawn(render, move |is_cancelled, progress| {
            if render == Render::Bake {
                let bake =
                    Bake { engine, quality, is_forced, is_cancelled, ..Bake::new(graph, library, path) };
                return bake.run(progress).map(Finished::Written);
            }
            let mut ocean = Ocean::new(graph, library);
            ocean.is_cancelled = is_cancelled;
            let notes = shot.write(&mut ocean, &mut |frames| progress(frames / shot.frames.len() as f64))?;
            Ok(Finished::Written(Written::Done(notes)))
        });
    }
}

/// Drivers crash if the process exits while another thread is inside them.
impl Drop for Renders {
    fn drop(&mut self) {
        if let Some(job) = self.job.take() {
            job.is_cancelled.store(true, Ordering::Relaxed);
            drop(job.thread.join());
        }
    }
}
