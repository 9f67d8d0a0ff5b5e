//! The egui application: a canvas of nodes, an inspector and a live preview.

mod baking;
mod canvas;
mod dialogs;
mod document;
mod inspector;
mod lists;
mod preview;
mod reloader;
mod runner;
mod theme;
mod widgets;

use std::path::Path;

use egui::{Button, Key, KeyboardShortcut, Modifiers, Panel, Ui, ViewportCommand};

use crate::engine::Gpu;
use crate::fault::{Error, Fault, Result, Severity};
use crate::project::Project;
use canvas::Canvas;
use dialogs::{Answer, Dialog, Intent};
use document::Document;
use preview::Preview;
use reloader::Reloader;

const OPEN: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::O);
const SAVE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::S);
const SAVE_AS: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::S);

pub(crate) fn run(project: Project) -> Result<()> {
    let document = Document::open(project)?;
    // The window would fail too, but with less advice.
    Gpu::new()?;
    let viewport = egui::ViewportBuilder::default().with_inner_size([1500.0, 950.0]).with_app_id("spume");
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = Box::new(|creation: &eframe::CreationContext| {
        Ok(Box::new(Editor::new(&creation.egui_ctx, document)) as _)
    });
    eframe::run_native("Spume", options, create).map_err(|cause| {
        let help = "the editor needs a display; `spume render` and `spume sample` do not";
        Fault::new(format!("cannot open a window: {cause}")).help(help).into()
    })
}

struct Editor {
    document: Document,
    reloader: Reloader,
    baking: baking::Baking,
    canvas: Canvas,
    preview: Preview,
    dialog: Option<Dialog>,
    /// Why the last thing that was asked for was not done.
    refusal: Option<Error>,
    title: String,
    may_close: bool,
}

impl Editor {
    fn new(context: &egui::Context, document: Document) -> Self {
        theme::apply(context);
        Self {
            reloader: Reloader::new(context.clone(), document.library.clone()),
            document,
            baking: Default::default(),
            canvas: Canvas::default(),
            preview: Preview::new(context.clone()),
            dialog: None,
            refusal: None,
            title: String::new(),
            may_close: false,
        }
    }

    fn open(&mut self, graph: &Path) -> Result<()> {
        self.document = Document::open(self.document.project.with_graph(graph))?;
        self.reloader.follow(self.document.library.clone());
        self.canvas = Canvas::default();
        self.preview.start_over();
        Ok(())
    }

    fn save_as(&mut self, path: &Path) -> Result<()> {
        self.document.save_as(path)?;
        self.reloader.follow(self.document.library.clone());
        Ok(())
    }

    fn save(&mut self) {
        match self.document.file() {
            Some(path) => self.refusal = self.save_as(&path).err(),
            None => self.dialog = Some(Dialog::save_as(&self.document)),
        }
    }

    /// Asks first if it would drop unsaved edits.
    fn request(&mut self, intent: Intent, context: &egui::Context) {
        if self.document.is_modified() {
            self.dialog = Some(Dialog::Discard(intent));
        } else {
            self.carry_out(intent, context);
        }
    }

    fn carry_out(&mut self, intent: Intent, context: &egui::Context) {
        match intent {
            Intent::Open => self.dialog = Some(Dialog::open(&self.document)),
            Intent::Close => {
                self.may_close = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    fn show_dialog(&mut self, context: &egui::Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let outcome = match dialog.show(context) {
            None => return self.dialog = Some(dialog),
            Some(Answer::Cancel) => return,
            Some(Answer::Proceed(intent)) => return self.carry_out(intent, context),
            Some(Answer::Save) => return self.save(),
            Some(Answer::Open(path)) => self.open(&path),
            Some(Answer::SaveAs(path)) => self.save_as(&path),
        };
        self.dialog = outcome.err().map(|error| dialog.with_error(error));
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        let command = |ui: &mut Ui, name: &str, shortcut: &KeyboardShortcut| {
            let button = ui.button(name).on_hover_text(ui.ctx().format_shortcut(shortcut));
            button.clicked()
                || ui.input_mut(|input| {
                    input.modifiers.shift == shortcut.modifiers.shift && input.consume_shortcut(shortcut)
                })
        };
        if command(ui, "Open", &OPEN) {
            self.request(Intent::Open, &ui.ctx().clone());
        }
        if command(ui, "Save", &SAVE) {
            self.save();
        }
        if command(ui, "Save as", &SAVE_AS) {
            self.dialog = Some(Dialog::save_as(&self.document));
        }
        if ui.button("Bake…").clicked() {
            self.baking.open(&self.document);
        }
        ui.separator();
        ui.menu_button("Add node", |ui| self.canvas.add_menu(ui, &mut self.document));
        if ui
            .add_enabled(!self.canvas.selection().is_empty(), Button::new("Delete"))
            .on_hover_text("Delete")
            .clicked()
        {
            self.canvas.delete_selection(&mut self.document.graph);
        }
        ui.separator();
        self.preview.controls(ui);
    }

    fn notices(&mut self, ui: &mut Ui, faults: &[Fault]) {
        if self.document.has_conflict() {
            ui.horizontal(|ui| {
                ui.colored_label(
                    theme::WARNING,
                    "The file has changed on disk, and there are unsaved edits here.",
                );
                if ui.button("Load the file").clicked() {
                    self.document.resolve_conflict(true);
                }
                if ui.button("Keep my edits").clicked() {
                    self.document.resolve_conflict(false);
                }
            });
        }
        if self.refusal.is_some() && ui.button("Dismiss").clicked() {
            self.refusal = None;
        }
        egui::ScrollArea::both().max_height(190.0).auto_shrink([false, true]).show(ui, |ui| {
            faults.iter().take(20).for_each(|fault| widgets::fault(ui, fault));
        });
    }

    fn update_title(&mut self, context: &egui::Context) {
        let mark = if self.document.is_modified() { "*" } else { "" };
        let title = format!("{}{mark} - Spume", self.document.project.title());
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = &ui.ctx().clone();
        self.document.reload(self.reloader.library());
        if ui.input(|input| input.viewport().close_requested())
            && self.document.is_modified()
            && !self.may_close
        {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.request(Intent::Close, context);
        }
        let own = self.refusal.iter().chain(&self.document.file_error).flat_map(|error| error.faults.clone());
        let faults: Vec<_> = own.chain(self.preview.faults()).collect();

        Panel::top("toolbar").show(ui, |ui| ui.horizontal(|ui| self.toolbar(ui)));
        Panel::right("inspector").default_size(350.0).size_range(300.0..=600.0).show(ui, |ui| {
            inspector::show(ui, &mut self.document, self.canvas.selection());
        });
        let canvas = Panel::bottom("canvas")
            .resizable(true)
            .default_size(0.47 * ui.available_height())
            .min_size(120.0);
        canvas.frame(egui::Frame::NONE.fill(theme::CANVAS)).show(ui, |ui| {
            if let Err(refusal) = self.canvas.show(ui, &mut self.document, &faults) {
                self.refusal = Some(refusal.into());
            }
        });
        let picture = ui.available_rect_before_wrap();
        self.preview.show(ui, &mut self.document);
        // Over the picture, so that an error does not resize it.
        let faults: Vec<_> = faults.into_iter().filter(|fault| fault.severity != Severity::Note).collect();
        if !faults.is_empty() || self.document.has_conflict() {
            let area = egui::Area::new("notices".into())
                .pivot(egui::Align2::LEFT_BOTTOM)
                .fixed_pos(picture.left_bottom());
            area.show(context, |ui| {
                egui::Frame::NONE.fill(theme::CANVAS.gamma_multiply(0.94)).inner_margin(8).show(ui, |ui| {
                    ui.set_width((picture.width() - 16.0).max(0.0));
                    self.notices(ui, &faults);
                });
            });
        }
        self.baking.show(context, &self.document);
        self.show_dialog(context);
        self.update_title(context);
    }
}

#[cfg(test)]
mod tests;
