//! Asking for a file, and asking before edits are dropped.
//!
//! A path can always be typed, since the desktop's own picker is missing on many Linux machines.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};

use egui::{Key, Modal, TextEdit, Ui};

use super::document::Document;
use super::widgets;
use crate::fault::Error;

#[derive(Clone, Copy)]
pub(super) enum Intent {
    Open,
    Close,
}

pub(super) enum Dialog {
    File(FileDialog),
    Discard(Intent),
}

pub(super) struct FileDialog {
    is_saving: bool,
    path: String,
    shipped: Vec<String>,
    error: Option<Error>,
    picker: Option<Receiver<Option<PathBuf>>>,
    has_been_shown: bool,
}

pub(super) enum Answer {
    Cancel,
    Save,
    Proceed(Intent),
    Open(PathBuf),
    SaveAs(PathBuf),
}

impl Dialog {
    pub fn open(document: &Document) -> Self {
        Self::file(false, String::new(), document.library.graph_names())
    }

    pub fn save_as(document: &Document) -> Self {
        let path = document.file().unwrap_or_else(|| format!("{}.ron", document.project.title()).into());
        Self::file(true, std::path::absolute(&path).unwrap_or(path).display().to_string(), Vec::new())
    }

    fn file(is_saving: bool, path: String, shipped: Vec<String>) -> Self {
        Self::File(FileDialog { is_saving, path, shipped, error: None, picker: None, has_been_shown: false })
    }

    pub fn with_error(self, error: Error) -> Self {
        match self {
            Self::File(dialog) => Self::File(FileDialog { error: Some(error), ..dialog }),
            other => other,
        }
    }

    pub fn show(&mut self, context: &egui::Context) -> Option<Answer> {
        let modal = Modal::new("dialog".into()).show(context, |ui| match self {
            Self::File(dialog) => dialog.show(ui),
            Self::Discard(intent) => {
                ui.heading("There are unsaved edits");
                let choices = [
                    ("Save them", Answer::Save),
                    ("Discard them", Answer::Proceed(*intent)),
                    ("Cancel", Answer::Cancel),
                ];
                let ask = |ui: &mut Ui| {
                    choices.into_iter().fold(None, |chosen, (name, answer)| {
                        ui.button(name).clicked().then_some(answer).or(chosen)
                    })
                };
                ui.horizontal(ask).inner
            }
        });
        let is_dismissed = modal.should_close();
        modal.inner.or(is_dismissed.then_some(Answer::Cancel))
    }
}

impl FileDialog {
    fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        ui.set_width(560.0);
        ui.heading(if self.is_saving { "Save the graph" } else { "Open a graph" });
        let mut field = TextEdit::singleline(&mut self.path)
            .hint_text("The path of a .ron file")
            .desired_width(f32::INFINITY)
            .show(ui);
        if !std::mem::replace(&mut self.has_been_shown, true) {
            field.response.request_focus();
            field.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&field.galley)));
            field.state.store(ui.ctx(), field.response.id);
        }
        let is_entered = field.response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let mut chosen = self.picker.as_ref().and_then(|picker| picker.try_recv().ok()).flatten();

        let mut typed = PathBuf::from(self.path.trim());
        if self.is_saving && typed.extension().is_none() {
            typed.set_extension("ron");
        }
        let replaces = self.is_saving && typed.exists();
        let verb = if replaces {
            "Replace the file"
        } else if self.is_saving {
            "Save here"
        } else {
            "Open it"
        };
        let buttons = ui.horizontal(|ui| {
            // Enter alone never replaces a file.
            if (ui.button(verb).clicked() || (is_entered && !replaces)) && !self.path.trim().is_empty() {
                chosen = Some(typed);
            }
            if ui.button("Browse…").clicked() {
                self.browse(ui.ctx().clone());
            }
            ui.button("Cancel").clicked()
        });
        if !self.shipped.is_empty() {
            ui.separator();
            ui.horizontal_wrapped(|ui| {
                ui.label("Shipped graphs:");
                for name in &self.shipped {
                    if ui.button(name).clicked() {
                        chosen = Some(name.into());
                    }
                }
            });
        }
        if let Some(error) = &self.error {
            egui::ScrollArea::both()
                .max_height(240.0)
                .show(ui, |ui| error.faults.iter().for_each(|fault| widgets::fault(ui, fault)));
        }
        chosen
            .map(if self.is_saving { Answer::SaveAs } else { Answer::Open })
            .or(buttons.inner.then_some(Answer::Cancel))
    }

    /// The picker is made on this thread, as macOS requires, and awaited on another.
    fn browse(&mut self, context: egui::Context) {
        let picker = rfd::AsyncFileDialog::new().add_filter("Spume graph", &["ron"]);
        let picked: std::pin::Pin<Box<dyn Future<Output = _> + Send>> =
            if self.is_saving { Box::pin(picker.save_file()) } else { Box::pin(picker.pick_file()) };
        let (sender, receiver) = mpsc::channel();
        self.picker = Some(receiver);
        std::thread::spawn(move || {
            sender.send(pollster::block_on(picked).map(PathBuf::from)).unwrap_or_default();
            context.request_repaint();
        });
    }
}
