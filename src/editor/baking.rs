//! The Bake window. The work runs on a thread of its own, on the graph as it was when asked for.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use clap::ValueEnum;
use egui::Ui;

use super::document::Document;
use super::widgets;
use crate::bake::{Bake, Engine};
use crate::fault::{Fault, Result};
use crate::library::lock;

#[derive(Default)]
pub(super) struct Baking {
    is_open: bool,
    folder: String,
    engine: Engine,
    running: Option<Running>,
    /// What the last bake had to say.
    said: Vec<Fault>,
}

struct Running {
    thread: JoinHandle<Result<Vec<Fault>>>,
    done: Arc<Mutex<f64>>,
    is_cancelled: Arc<AtomicBool>,
}

impl Baking {
    pub fn open(&mut self, document: &Document) {
        if self.folder.is_empty() {
            let folder = document.graph.folder.join(format!("{}_bake", document.project.title()));
            let folder = if document.file().is_some() {
                folder
            } else {
                folder.file_name().unwrap_or_default().into()
            };
            self.folder = std::path::absolute(&folder).unwrap_or(folder).display().to_string();
        }
        self.is_open = true;
    }

    pub fn show(&mut self, context: &egui::Context, document: &Document) {
        if let Some(finished) = self.running.take_if(|running| running.thread.is_finished()) {
            self.said = match finished.thread.join() {
                Ok(Ok(remarks)) => {
                    [Fault::note(format!("baked into {}", self.folder))].into_iter().chain(remarks).collect()
                }
                Ok(Err(error)) => error.faults,
                Err(_) => vec![Fault::new("the bake stopped unexpectedly")],
            };
            self.is_open = true;
        }
        let mut is_open = self.is_open;
        egui::Window::new("Bake")
            .open(&mut is_open)
            .default_width(520.0)
            .show(context, |ui| self.contents(ui, document));
        self.is_open = is_open;
        if self.running.is_some() {
            context.request_repaint_after_secs(0.1);
        }
    }

    fn contents(&mut self, ui: &mut Ui, document: &Document) {
        if let Some(running) = &self.running {
            ui.add(egui::ProgressBar::new(*lock(&running.done) as f32).show_percentage());
            if ui.button("Cancel").clicked() {
                running.is_cancelled.store(true, Ordering::Relaxed);
            }
            return;
        }
        ui.horizontal(|ui| {
            for &engine in Engine::value_variants() {
                ui.selectable_value(&mut self.engine, engine, format!("{engine:?}"));
            }
        });
        ui.add(
            egui::TextEdit::singleline(&mut self.folder)
                .hint_text("The folder to write into")
                .desired_width(f32::INFINITY),
        );
        if ui.add_enabled(!self.folder.trim().is_empty(), egui::Button::new("Start baking")).clicked() {
            let (graph, library, folder) =
                (document.graph.clone(), document.library.clone(), self.folder.trim().into());
            let bake = Bake {
                graph,
                library,
                engine: self.engine,
                folder,
                range: None,
                is_cancelled: Arc::default(),
            };
            let (done, is_cancelled) = (Arc::new(Mutex::new(0.0)), bake.is_cancelled.clone());
            let shared = done.clone();
            self.running = Some(Running {
                thread: std::thread::spawn(move || bake.run(&mut |share| *lock(&shared) = share)),
                done,
                is_cancelled,
            });
        }
        egui::ScrollArea::both()
            .max_height(260.0)
            .show(ui, |ui| self.said.iter().for_each(|fault| widgets::fault(ui, fault)));
    }
}

/// Drivers crash if the process exits while another thread is inside them.
impl Drop for Baking {
    fn drop(&mut self) {
        if let Some(running) = self.running.take() {
            running.is_cancelled.store(true, Ordering::Relaxed);
            drop(running.thread.join());
        }
    }
}
