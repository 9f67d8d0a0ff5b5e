//! The window that exports the graph for a game, and does so again at each save if it is asked to.
//!
//! A running Godot reloads a new export by itself, as does three.js with `watch`, so saving here is all it takes to see a change there.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;

use clap::ValueEnum;
use egui::Ui;
use serde::{Deserialize, Serialize};

use super::session::Session;
use super::settings::Settings;
use super::theme;
use super::widgets::{self, Picking};
use crate::diagnostic::{Diagnostic, Result};
use crate::export::{Export, Host};
use crate::files::{absolute, folder_of};
use crate::folder::Written;
use crate::graph::{Graph, PortRef};
use crate::library::{Library, PortType};

/// How often to look whether an export has finished, in seconds.
const POLL_SECONDS: f32 = 0.1;

/// Where and how a graph is exported. It is remembered for each graph's file.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Destination {
    folder: String,
    host: Host,
    outputs: BTreeSet<String>,
    repeats_at_each_save: bool,
}

#[derive(Default)]
pub(super) struct Exporter {
    is_shown: bool,
    /// What the window shows.
    draft: Destination,
    /// Where the last export that succeeded went. A save never writes anywhere else, such as to a half-typed path.
    last: Option<Destination>,
    /// The files as they were at the last export. A save of the graph or of a shader replaces them.
    seen_files: Option<Arc<Library>>,
    job: Option<Job>,
    /// What the last job had to say.
    said: Vec<Diagnostic>,
    /// The export that was refused, since it would have lost the files in `said`.
    refused: Option<Destination>,
}

struct Job {
    /// `None` once another graph has been opened.
    destination: Option<Destination>,
    thread: JoinHandle<Result<Written>>,
}

/// The outputs that a game could query.
fn queryable_outputs(graph: &Graph, library: &Library) -> Vec<String> {
    let has_columns = |port_type: &PortType| match port_type {
        PortType::Interface(name) => library.interface(name).is_ok_and(|it| !it.columns.is_empty()),
        _ => true,
    };
    let mut outputs = Vec::new();
    for (name, _) in graph.nodes.iter().filter(|(_, node)| !node.is_bypassed) {
        let Some(manifest) = library.manifest_of(graph, name).filter(|it| !it.is_relay()) else { continue };
        let ports = manifest.outputs.iter().filter(|port| !port.is_outline && has_columns(&port.port_type));
        outputs.extend(ports.map(|port| PortRef::new(name, &port.name).to_string()));
    }
    outputs
}

impl Exporter {
    /// For when a graph has been opened.
    pub fn begin(&mut self, session: &Session, settings: &Settings) {
        let file = session.file().map(|file| absolute(&file));
        self.last = file.and_then(|file| settings.exports.get(&file).cloned());
        self.draft = self.last.clone().unwrap_or_default();
        self.seen_files = Some(session.files.clone());
        self.is_shown = false;
        self.said.clear();
        self.refused = None;
        if let Some(job) = &mut self.job {
            job.destination = None;
        }
    }

    pub fn open(&mut self, session: &Session) {
        if self.draft.folder.is_empty() {
            let name = session.project.title() + "_export";
            let folder =
                session.file().map_or_else(|| PathBuf::from(&name), |file| folder_of(&file).join(&name));
            self.draft.folder = absolute(&folder).display().to_string();
        }
        self.is_shown = true;
    }

    /// Returns what the artist should be told, where the window is not there to say it.
    pub fn show(
        &mut self,
        context: &egui::Context,
        session: &Session,
        settings: &mut Settings,
    ) -> Vec<Diagnostic> {
        let has_finished = self.finish();
        self.repeat_if_saved(session);
        if self.job.is_some() {
            context.request_repaint_after_secs(POLL_SECONDS);
        }
        let mut is_shown = self.is_shown;
        let window =
            egui::Window::new("Export").collapsible(false).default_width(520.0).default_pos([80.0, 100.0]);
        window.open(&mut is_shown).show(context, |ui| self.contents(ui, session));
        self.is_shown = is_shown;

        if let Some(last) = &mut self.last {
            last.repeats_at_each_save = self.draft.repeats_at_each_save;
            if let Some(file) = session.file() {
                settings.exports.insert(absolute(&file), last.clone());
            }
        }
        if has_finished && !self.is_shown { self.said.clone() } else { Vec::new() }
    }

    /// Takes the outcome of a job that has just ended, and says whether there was one.
    fn finish(&mut self) -> bool {
        let Some(job) = self.job.take_if(|job| job.thread.is_finished()) else { return false };
        let outcome = job
            .thread
            .join()
            .unwrap_or_else(|_| Err(Diagnostic::new("the export stopped unexpectedly").into()));
        let Some(destination) = job.destination else { return false };
        match outcome {
            Ok(Written::Done(warnings)) => {
                self.said = vec![Diagnostic::note(format!("exported to {}", destination.folder))];
                self.said.extend(warnings);
                self.last = Some(destination);
            }
            Ok(Written::Refused(conflicts)) => {
                self.said = conflicts;
                self.refused = Some(destination);
            }
            Err(error) => self.said = error.diagnostics,
        }
        true
    }

    /// It exports what is on disk, so edits that have not been saved stay out of the game.
    fn repeat_if_saved(&mut self, session: &Session) {
        if self.job.is_some()
            || self.seen_files.as_ref().is_some_and(|seen| Arc::ptr_eq(seen, &session.files))
        {
            return;
        }
        self.seen_files = Some(session.files.clone());
        // A file that cannot be read is reported by the session.
        if let Some(last) = self.last.clone().filter(|last| last.repeats_at_each_save)
            && let Ok(saved) = session.project.read(&session.files)
        {
            self.start(last, saved, session.files.clone(), false);
        }
    }

    fn contents(&mut self, ui: &mut Ui, session: &Session) {
        let (graph, library) = (&session.documents[0].graph, &session.library);
        ui.horizontal(|ui| {
            for &host in Host::value_variants() {
                let help =
                    host.to_possible_value().and_then(|value| value.get_help().map(ToString::to_string));
                ui.selectable_value(&mut self.draft.host, host, format!("{host:?}"))
                    .on_hover_text(help.unwrap_or_default());
            }
        });
        ui.add(egui::TextEdit::singleline(&mut self.draft.folder).desired_width(f32::INFINITY));
        self.choose_outputs(ui, queryable_outputs(graph, library));
        ui.checkbox(&mut self.draft.repeats_at_each_save, "Export again at each save").on_hover_text(
            "Of the graph, or of a shader or an image that it uses. It begins after the first export.",
        );
        ui.horizontal(|ui| {
            let is_ready = self.job.is_none() && !self.draft.folder.trim().is_empty();
            if ui.add_enabled(is_ready, egui::Button::new("Export now")).clicked() {
                self.start(self.draft.clone(), graph.clone(), library.clone(), false);
            }
            widgets::browse(ui, &mut self.draft.folder, Picking::Folder);
            if self.job.is_some() {
                ui.spinner();
            }
        });
        if self.refused.as_ref() == Some(&self.draft) {
            ui.colored_label(theme::WARNING, "Nothing was written, since these files would be lost.");
            ui.horizontal(|ui| {
                if ui.button("Keep them").clicked() {
                    self.refused = None;
                    self.said.clear();
                }
                if ui.button("Export, and let them go").clicked() {
                    self.start(self.draft.clone(), graph.clone(), library.clone(), true);
                }
            });
        }
        egui::ScrollArea::both().id_salt("said").max_height(260.0).show(ui, |ui| {
            for diagnostic in &self.said {
                widgets::diagnostic(ui, diagnostic);
            }
        });
    }

    fn choose_outputs(&mut self, ui: &mut Ui, offered: Vec<String>) {
        self.draft.outputs.retain(|output| offered.contains(output));
        let title = format!("Further outputs for the game to query ({})", self.draft.outputs.len());
        egui::CollapsingHeader::new(title).id_salt("outputs").show(ui, |ui| {
            egui::ScrollArea::vertical().max_height(200.0).auto_shrink([false, true]).show(ui, |ui| {
                for output in offered {
                    let mut is_chosen = self.draft.outputs.remove(&output);
                    ui.checkbox(&mut is_chosen, &output);
                    if is_chosen {
                        self.draft.outputs.insert(output);
                    }
                }
            });
        });
    }

    fn start(&mut self, destination: Destination, graph: Graph, library: Arc<Library>, is_forced: bool) {
        let export = Export {
            graph,
            library,
            folder: widgets::typed_path(&destination.folder),
            host: destination.host,
            outputs: destination.outputs.iter().map(|output| output.as_str().into()).collect(),
            snapshots: Vec::new(),
            is_forced,
        };
        self.refused = None;
        self.said.clear();
        self.job =
            Some(Job { destination: Some(destination), thread: std::thread::spawn(move || export.run()) });
    }
}

/// An export takes a moment, and one that a last save began should reach the game.
impl Drop for Exporter {
    fn drop(&mut self) {
        if let Some(job) = self.job.take() {
            drop(job.thread.join());
        }
    }
}
