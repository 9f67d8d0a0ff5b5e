//! The windows for baking and for saving a picture. The work runs on a thread of its own, as the commands would run it.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use clap::ValueEnum;
use egui::{DragValue, Ui};

use super::preview::Preview;
use super::session::Session;
use super::theme;
use super::widgets::{self, Picking};
use crate::bake::{Bake, GameEngine};
use crate::compile::LIMITS;
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::seconds_at;
use crate::files::{absolute, folder_of};
use crate::folder::Written;
use crate::ocean::Ocean;
use crate::threads::lock;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Render {
    Bake,
    Picture,
}

pub(super) struct Renders {
    shown: Option<Render>,
    path: String,
    engine: GameEngine,
    size: [u32; 2],
    job: Option<Job>,
    /// What the last job had to say.
    said: Vec<Diagnostic>,
    /// The folder and the target of a bake that was refused, since it would have lost the files in `said`.
    refused: Option<(String, GameEngine)>,
}

struct Job {
    render: Render,
    thread: JoinHandle<Result<Written>>,
    done: Arc<Mutex<f64>>,
    is_cancelled: Arc<AtomicBool>,
}

impl Default for Renders {
    fn default() -> Self {
        Self {
            shown: None,
            path: String::new(),
            engine: GameEngine::default(),
            size: [1920, 1080],
            job: None,
            said: Vec::new(),
            refused: None,
        }
    }
}

impl Renders {
    /// While a job runs, it is that which is shown.
    pub fn open(&mut self, render: Render, session: &Session) {
        if self.job.is_none() {
            let name = session.project.title() + if render == Render::Bake { "_bake" } else { ".png" };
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

    pub fn show(&mut self, context: &egui::Context, session: &Session, preview: &Preview) {
        if let Some(job) = self.job.take_if(|job| job.thread.is_finished()) {
            self.said = match job.thread.join() {
                Ok(Ok(Written::Done(warnings))) => {
                    [vec![Diagnostic::note(format!("written to {}", self.path))], warnings].concat()
                }
                Ok(Ok(Written::Refused(conflicts))) => {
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
        let window = egui::Window::new(if render == Render::Bake { "Bake" } else { "Save a picture" })
            .collapsible(false);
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
            ui.add(egui::ProgressBar::new(*lock(&job.done) as f32).show_percentage());
            job.is_cancelled.fetch_or(ui.button("Cancel").clicked(), Ordering::Relaxed);
            return;
        }
        let seconds = seconds_at(preview.status().tick.max(0));
        ui.horizontal(|ui| {
            if render == Render::Bake {
                GameEngine::value_variants().iter().for_each(|&engine| {
                    drop(ui.selectable_value(&mut self.engine, engine, format!("{engine:?}")))
                });
            } else {
                for (side, name) in self.size.iter_mut().zip(["Width", "Height"]) {
                    let label = ui.label(name);
                    ui.add(DragValue::new(side).range(1..=LIMITS.texture_side)).labelled_by(label.id);
                }
                ui.label(format!("at {seconds:.2} s, as .png or as linear .exr"));
            }
        });
        ui.add(egui::TextEdit::singleline(&mut self.path).desired_width(f32::INFINITY));
        ui.horizontal(|ui| {
            let (verb, picking) = match render {
                Render::Bake => ("Start baking", Picking::Folder),
                Render::Picture if widgets::typed_path(&self.path).exists() => {
                    ("Replace the picture", Picking::NewFile)
                }
                Render::Picture => ("Save the picture", Picking::NewFile),
            };
            if ui.add_enabled(!self.path.trim().is_empty(), egui::Button::new(verb)).clicked() {
                self.start(render, session, preview, seconds, false);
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
                    self.start(render, session, preview, seconds, true);
                }
            });
        }
        egui::ScrollArea::both()
            .max_height(260.0)
            .show(ui, |ui| self.said.iter().for_each(|diagnostic| widgets::diagnostic(ui, diagnostic)));
    }

    fn start(&mut self, render: Render, session: &Session, preview: &Preview, seconds: f64, is_forced: bool) {
        self.refused = None;
        let graph = if render == Render::Bake {
            session.documents[0].graph.clone()
        } else {
            preview.framed_graph(session)
        };
        let (library, path, engine, size) =
            (session.library.clone(), widgets::typed_path(&self.path), self.engine, self.size);
        let (done, is_cancelled) = (Arc::new(Mutex::new(0.0)), Arc::<AtomicBool>::default());
        let (share, stop) = (done.clone(), is_cancelled.clone());
        let thread = std::thread::spawn(move || {
            if render == Render::Bake {
                let bake = Bake { engine, is_forced, is_cancelled: stop, ..Bake::new(graph, library, path) };
                return bake.run(&mut |part| *lock(&share) = part);
            }
            let mut ocean = Ocean::new(graph, library);
            ocean.is_cancelled = stop;
            ocean.write_picture(&path, seconds, size, &mut |ticks, of| {
                *lock(&share) = ticks as f64 / of.max(1) as f64
            })?;
            Ok(Written::Done(Vec::new()))
        });
        self.job = Some(Job { render, thread, done, is_cancelled });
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
