//! The messages that lie over the picture, so that an error does not resize it.

use egui::{Align2, Area, Frame, Rect, ScrollArea};

use super::{Editor, theme, widgets};
use crate::diagnostic::{Diagnostic, Result, Severity};

/// How long the answer to a command stays, in seconds.
const NOTICE_SECONDS: f64 = 8.0;
const MOST_SHOWN: usize = 20;

impl Editor {
    pub(super) fn tell(&mut self, diagnostic: Diagnostic, context: &egui::Context) {
        self.notices.retain(|(known, _)| *known != diagnostic);
        self.notices.push((diagnostic, context.input(|input| input.time) + NOTICE_SECONDS));
        context.request_repaint();
    }

    pub(super) fn tell_of(&mut self, outcome: Result<()>, context: &egui::Context) {
        outcome
            .err()
            .into_iter()
            .flat_map(|error| error.diagnostics)
            .for_each(|diagnostic| self.tell(diagnostic, context));
    }

    pub(super) fn gather_faults(&mut self) {
        let files = self
            .session
            .documents_in_use()
            .filter_map(|document| document.file_error.clone())
            .flat_map(|error| error.diagnostics);
        let own = files.chain(self.autosave.failure()).chain(self.preview.held.clone());
        let status = self.preview.status();
        self.diagnostics = own.chain(status.stall.iter().chain(&status.diagnostics).cloned()).collect();
    }

    pub(super) fn show_notices(&mut self, context: &egui::Context, over: Rect) {
        let now = context.input(|input| input.time);
        self.notices.retain(|(_, until)| *until > now);
        if let Some((_, until)) = self.notices.first() {
            context.request_repaint_after_secs((until - now) as f32);
        }
        let lasting = self.diagnostics.iter().filter(|diagnostic| diagnostic.severity != Severity::Note);
        let diagnostics: Vec<_> =
            self.notices.iter().map(|(diagnostic, _)| diagnostic).chain(lasting).take(MOST_SHOWN).collect();
        let conflict = self.session.all_documents_mut().find(|document| document.has_conflict());
        if diagnostics.is_empty() && conflict.is_none() {
            return;
        }
        Area::new("notices".into()).pivot(Align2::LEFT_BOTTOM).fixed_pos(over.left_bottom()).show(
            context,
            |ui| {
                Frame::NONE.fill(theme::CANVAS.gamma_multiply(0.94)).inner_margin(8).show(ui, |ui| {
                    ui.set_width((over.width() - 16.0).max(0.0));
                    if let Some(document) = conflict {
                        ui.horizontal(|ui| {
                            ui.colored_label(
                                theme::WARNING,
                                "The file has changed on disk, and there are unsaved edits here.",
                            );
                            for (label, takes_file) in [("Load the file", true), ("Keep my edits", false)] {
                                if ui.button(label).clicked() {
                                    document.resolve_conflict(takes_file);
                                }
                            }
                        });
                    }
                    let list = ScrollArea::both()
                        .max_height(170.0)
                        .min_scrolled_height(170.0)
                        .auto_shrink([false, true]);
                    list.show(ui, |ui| {
                        diagnostics.iter().for_each(|diagnostic| widgets::diagnostic(ui, diagnostic))
                    });
                });
            },
        );
    }
}
