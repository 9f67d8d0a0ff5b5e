//! The questions that must be answered before work goes on.
//!
//! A path can always be typed, since the desktop's own picker is missing on many Linux machines.

use std::path::PathBuf;

use egui::{Key, Modal, TextEdit, Ui};

use super::commands::Command;
use super::gallery::Gallery;
use super::session::{Abandoned, Session};
use super::widgets::{self, Picking};
use crate::diagnostic::{Error, Result};
use crate::files::{absolute, extension_of};
use crate::library::Library;

pub(super) enum Dialog {
    Text(TextDialog),
    /// With the command that would drop the edits.
    Unsaved(Command),
    /// A doubt, the button that overrules it, and what that answers.
    Confirm(String, &'static str, Answer),
    /// A file, and a node that could take it.
    Dropped(PathBuf, String),
    Gallery(Gallery),
    Recover(Abandoned),
}

enum Purpose {
    Open,
    /// With what is waiting for the save.
    SaveAs(Option<Command>),
    Group,
}

pub(super) struct TextDialog {
    purpose: Purpose,
    text: String,
    error: Option<Error>,
    is_new: bool,
}

#[derive(Clone)]
pub(super) enum Answer {
    Cancel,
    Request(Command),
    /// These two deal with the unsaved edits, and go on to the command that was waiting.
    Save(Command),
    Discard(Command),
    /// These two overrule a doubt.
    Insist(Command),
    InsistOnSaving(Command),
    SaveAs(PathBuf, Option<Command>),
    Group(String),
    Recover(Abandoned),
    Forget(Abandoned),
}

/// Enter takes the first.
fn choose<const N: usize>(ui: &mut Ui, choices: [(&str, Answer); N]) -> Option<Answer> {
    let mut is_entered = ui.memory(|memory| memory.focused().is_none())
        && ui.input(|input| {
            input.events.iter().any(|it| {
                matches!(it, egui::Event::Key { key: Key::Enter, pressed: true, repeat: false, .. })
            })
        });
    let mut is_chosen = |ui: &mut Ui, name| ui.button(name).clicked() | std::mem::take(&mut is_entered);
    let ask = |ui: &mut Ui| {
        choices
            .into_iter()
            .fold(None, |chosen, (name, answer)| is_chosen(ui, name).then_some(answer).or(chosen))
    };
    ui.add_space(8.0);
    ui.horizontal(ask).inner
}

impl Dialog {
    pub fn open() -> Self {
        Self::text(Purpose::Open, String::new())
    }

    pub fn save_as(session: &Session, then: Option<Command>) -> Self {
        let path = session.file().unwrap_or_else(|| format!("{}.ron", session.project.title()).into());
        Self::text(Purpose::SaveAs(then), absolute(&path).display().to_string())
    }

    pub fn group(kind: String) -> Self {
        Self::text(Purpose::Group, kind)
    }

    pub fn gallery(context: &egui::Context, library: &Library) -> Self {
        Self::Gallery(Gallery::new(context, library))
    }

    fn text(purpose: Purpose, text: String) -> Self {
        Self::Text(TextDialog { purpose, text, error: None, is_new: true })
    }

    /// Gives the error back if nothing typed here could mend it.
    pub fn with_error(self, error: Error) -> Result<Self> {
        match self {
            Self::Text(dialog) => Ok(Self::Text(TextDialog { error: Some(error), is_new: true, ..dialog })),
            _ => Err(error),
        }
    }

    pub fn show(&mut self, context: &egui::Context) -> Option<Answer> {
        let modal = Modal::new(egui::Id::new(std::mem::discriminant(self)))
            .frame(egui::Frame::popup(&context.global_style()).inner_margin(16))
            .show(context, |ui| match self {
                Self::Text(dialog) => dialog.show(ui),
                Self::Gallery(gallery) => gallery.show(ui),
                Self::Unsaved(then) => {
                    ui.heading("There are unsaved edits");
                    choose(
                        ui,
                        [
                            ("Save them", Answer::Save(then.clone())),
                            ("Discard them", Answer::Discard(then.clone())),
                            ("Cancel", Answer::Cancel),
                        ],
                    )
                }
                Self::Confirm(doubt, verb, then) => {
                    ui.heading(&*doubt);
                    choose(ui, [("Cancel", Answer::Cancel), (verb, then.clone())])
                }
                Self::Dropped(file, node) => {
                    ui.heading(file.file_name().unwrap_or_default().to_string_lossy());
                    let answer = |node| Answer::Request(Command::Use(file.clone(), node));
                    choose(
                        ui,
                        [
                            (&format!("Use it in {node}"), answer(Some(node.clone()))),
                            ("Add a node for it", answer(None)),
                            ("Cancel", Answer::Cancel),
                        ],
                    )
                }
                Self::Recover(abandoned) => {
                    ui.heading(format!("Spume closed with unsaved edits to {}", abandoned.title()));
                    let (recover, forget) =
                        (Answer::Recover(abandoned.clone()), Answer::Forget(abandoned.clone()));
                    choose(
                        ui,
                        [
                            ("Recover them", recover),
                            ("Discard them", forget),
                            ("Ask me next time", Answer::Cancel),
                        ],
                    )
                }
            });
        let is_dismissed = modal.should_close();
        modal.inner.or(is_dismissed.then_some(Answer::Cancel))
    }
}

impl TextDialog {
    fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        let (title, verb, picking) = match self.purpose {
            Purpose::Open => ("Open a graph", "Open it", Some(Picking::File)),
            Purpose::SaveAs(_) => ("Save the graph", "Save here", Some(Picking::NewFile)),
            Purpose::Group => ("Name the group", "Make the group", None),
        };
        ui.set_width(if picking.is_some() { 560.0 } else { 320.0 });
        ui.heading(title);
        let mut field = TextEdit::singleline(&mut self.text).desired_width(f32::INFINITY).show(ui);
        if std::mem::take(&mut self.is_new) {
            widgets::select_all(ui, &mut field);
        }
        let (mut path, is_saving) =
            (widgets::typed_path(&self.text), matches!(self.purpose, Purpose::SaveAs(_)));
        if is_saving && extension_of(&path) != "ron" {
            path.add_extension("ron");
        }
        let replaces = is_saving && path.exists();
        let verb = if replaces { "Replace the file" } else { verb };
        // Enter alone never replaces a file.
        let is_entered =
            field.response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !replaces;
        let (mut chosen, mut is_cancelled) = (None, false);
        ui.horizontal(|ui| {
            if (ui.button(verb).clicked() || is_entered) && !self.text.trim().is_empty() {
                chosen = Some(path);
            }
            if let Some(picking) = picking {
                widgets::browse(ui, &mut self.text, picking);
            }
            is_cancelled = ui.button("Cancel").clicked();
        });
        if let Some(error) = &self.error {
            egui::ScrollArea::both().max_height(240.0).show(ui, |ui| {
                error.diagnostics.iter().for_each(|diagnostic| widgets::diagnostic(ui, diagnostic))
            });
        }
        let answer = chosen.map(|path| match &self.purpose {
            Purpose::Open => Answer::Request(Command::Open(path)),
            Purpose::SaveAs(then) => Answer::SaveAs(path, then.clone()),
            Purpose::Group => Answer::Group(self.text.clone()),
        });
        answer.or(is_cancelled.then_some(Answer::Cancel))
    }
}
