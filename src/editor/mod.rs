//! The egui application: a canvas of nodes, an inspector and a live preview.

mod actions;
mod canvas;
mod commands;
mod dialogs;
mod edits;
mod exporter;
mod gallery;
mod inspector;
mod keys;
mod notices;
mod panels;
mod passes;
mod platform;
mod preview;
mod renders;
mod runner;
mod session;
mod settings;
mod text_editor;
mod theme;
mod tutorial;
mod widgets;

use egui::{Align, Layout, Panel, Rect, Ui, ViewportCommand};

use crate::diagnostic::{Diagnostic, Result};
use crate::engine::Gpu;
use crate::graph::Tier;
use crate::library::user_folder;
use crate::project::Project;
use canvas::Canvas;
use commands::Command;
use dialogs::Dialog;
use preview::Preview;
use session::{Abandoned, Autosave, Reloader, Session};
use settings::Settings;

/// `tier` is only previewed, so that saving keeps the graph's own values.
pub(crate) fn run(project: Project, tier: Tier) -> Result<()> {
    let home =
        user_folder().ok_or_else(|| Diagnostic::new("there is no home folder to keep unsaved work in"))?;
    let session = Session::open(project.at_tier(Tier::High), home)?;
    let viewport = egui::ViewportBuilder::default().with_inner_size([1500.0, 950.0]).with_app_id("spume");
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../packaging/icon.png"));
    let viewport = viewport.with_icon(icon.unwrap_or_default());
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = Box::new(|creation: &eframe::CreationContext| {
        #[cfg(windows)]
        platform::close_own_console();
        let mut editor = Editor::new(&creation.egui_ctx, creation.storage, session);
        if creation.storage.is_some_and(|kept| kept.get_string(eframe::APP_KEY).is_none()) {
            editor.welcome(&creation.egui_ctx);
        }
        editor.tier_of_command = Some(tier).filter(|&tier| tier != Tier::High);
        editor.system = Some(platform::Requests::listen(&creation.egui_ctx));
        Ok(Box::new(editor) as _)
    });
    eframe::run_native("Spume", options, create).map_err(|cause| {
        let help = "the editor needs a display; `spume render` and `spume sample` do not";
        // A missing GPU fails the window too, but with less advice.
        Gpu::new()
            .err()
            .unwrap_or_else(|| Diagnostic::new(format!("cannot open a window: {cause}")).help(help))
            .into()
    })
}

struct Editor {
    /// First, so that it writes before anything else is dropped.
    autosave: Autosave,
    session: Session,
    reloader: Reloader,
    settings: Settings,
    /// What `--tier` asked for. It takes the place of the setting until the menu is used, and is not remembered.
    tier_of_command: Option<Tier>,
    canvas: Canvas,
    /// Those of the graphs round the one that has been entered.
    outer_canvases: Vec<Canvas>,
    inspector: inspector::Inspector,
    preview: Preview,
    picture_rect: Option<Rect>,
    pass_in_code: String,
    renders: renders::Renders,
    exporter: exporter::Exporter,
    dialog: Option<Dialog>,
    /// What has been asked for during this frame.
    commands: Vec<Command>,
    diagnostics: Vec<Diagnostic>,
    /// Each with the time at which it goes.
    notices: Vec<(Diagnostic, f64)>,
    text_editor: text_editor::TextEditor,
    tutorial: tutorial::Tutorial,
    title: String,
    system: Option<&'static platform::Requests>,
    may_close: bool,
}

impl Editor {
    fn new(context: &egui::Context, storage: Option<&dyn eframe::Storage>, session: Session) -> Self {
        theme::apply(context);
        let mut settings: Settings =
            storage.and_then(|it| eframe::get_value(it, eframe::APP_KEY)).unwrap_or_default();
        settings.remember(session.file());
        let mut exporter = exporter::Exporter::default();
        exporter.begin(&session, &settings);
        Self {
            autosave: Autosave::new(&session.home),
            reloader: Reloader::new(context.clone(), session.files.clone()),
            dialog: Abandoned::find(&session.home).map(Dialog::Recover),
            session,
            settings,
            tier_of_command: None,
            canvas: Canvas::default(),
            outer_canvases: Vec::new(),
            inspector: Default::default(),
            preview: Preview::new(context.clone()),
            picture_rect: None,
            pass_in_code: String::new(),
            renders: Default::default(),
            exporter,
            commands: Vec::new(),
            diagnostics: Vec::new(),
            notices: Vec::new(),
            text_editor: Default::default(),
            tutorial: Default::default(),
            title: String::new(),
            system: None,
            may_close: false,
        }
    }

    /// For the first start on a machine, unless a graph has been asked for.
    fn welcome(&mut self, context: &egui::Context) {
        if self.dialog.is_none() && self.session.project.is_usual() {
            self.dialog = Some(Dialog::gallery(context, &self.session.files));
        }
    }

    fn take_input(&mut self, context: &egui::Context) {
        if let Some(files) = self.reloader.newer_than(&self.session.files) {
            self.session.reload(files);
        }
        for failure in self.text_editor.failures() {
            self.tell(failure, context);
        }
        if self.dialog.is_some() || self.canvas.is_busy() {
            return;
        }
        self.preview.take_flying_keys(context);
        self.commands.extend(commands::from_keys(context, std::mem::take(&mut self.canvas.is_hovered)));
        for (nth, file) in context.input(|input| input.raw.dropped_files.clone()).iter().enumerate() {
            let outcome = self.drop_file(file.path(), nth, context);
            self.tell_of(outcome, context);
        }
    }

    fn menu_bar(&mut self, ui: &mut Ui) {
        self.menus(ui);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let size =
                self.preview.image.as_ref().map(|image| format!("{} × {}", image.width(), image.height()));
            ui.colored_label(
                theme::FAINT_TEXT,
                format!("{}   {}", size.unwrap_or_default(), self.preview.status().adapter),
            );
            if let Some(tier) = self.preview.status().tier {
                let cause = if self.chosen_tier().is_none() { ", since this GPU is slow" } else { "" };
                ui.colored_label(theme::WARNING, format!("Previewing the {} tier{cause}", tier.name())).on_hover_text(
                    "The graph's tier overrides some inputs here, but not in renders, bakes or exports. See View > Quality of the preview",
                );
            }
        });
    }

    /// Hands this frame's edits on: to the history, the autosave, the watcher and the preview.
    fn settle(&mut self, context: &egui::Context) {
        let is_editing = self.canvas.is_busy()
            || context.input(|input| input.pointer.any_down())
            || context.text_edit_focused();
        self.session.settle(!is_editing);
        if !self.may_close {
            self.autosave.follow(&self.session);
        }
        if let Some(system) = self.system {
            system.set_has_work_to_lose(self.session.is_modified() || self.renders.is_running());
        }
        self.reloader.follow(&self.session.files);
        // The graph behind a question about recovery may be the one that hung.
        if !matches!(self.dialog, Some(Dialog::Recover(_))) {
            self.preview.send(context, &self.session, &self.canvas, self.settings.has_thumbnails);
        }
        let title = format!(
            "{}{} - Spume",
            self.session.project.title(),
            if self.session.is_modified() { "*" } else { "" }
        );
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for Editor {
    /// Unlike `ui`, this is called while the window is minimised, when it can still be closed from the task bar.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        if self.may_close {
            return;
        }
        if self.system.is_some_and(platform::Requests::must_stop) {
            // Nobody is there to ask, so the edits stay in the autosave, and the next start asks.
            self.may_close = true;
            context.send_viewport_cmd(ViewportCommand::Close);
            return;
        }
        let is_closing = context.input(|input| input.viewport().close_requested());
        if is_closing {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
        }
        if is_closing || self.system.is_some_and(platform::Requests::take_quit) {
            let outcome = self.request(Command::Quit, context);
            self.tell_of(outcome, context);
            if !self.may_close {
                context.send_viewport_cmd(ViewportCommand::Minimized(false));
                context.send_viewport_cmd(ViewportCommand::Focus);
            }
            context.request_repaint();
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = &ui.ctx().clone();
        self.take_input(context);
        self.preview.receive(context);
        self.gather_faults();
        self.preview.settings.is_timing = false;
        self.preview.settings.tier = self.chosen_tier();
        self.picture_rect = None;
        self.preview.is_hovered = false;

        Panel::top("menus").show(ui, |ui| egui::MenuBar::new().ui(ui, |ui| self.menu_bar(ui)));
        self.tutorial.show(ui);
        let mut panels = std::mem::replace(&mut self.settings.panels, egui_tiles::Tree::empty("panels"));
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0.0, theme::CANVAS);
        panels.ui(self, ui);
        self.settings.panels = panels;
        self.show_notices(context, self.picture_rect.unwrap_or(context.content_rect()));
        self.renders.show(context, &self.session, &mut self.preview);
        for diagnostic in self.exporter.show(context, &self.session, &mut self.settings) {
            self.tell(diagnostic, context);
        }
        let outcome = self.show_dialog(context);
        self.tell_of(outcome, context);

        for command in std::mem::take(&mut self.commands) {
            let outcome = self.request(command, context);
            self.tell_of(outcome, context);
            context.request_repaint();
        }
        self.settle(context);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, &self.settings);
    }
}

#[cfg(test)]
mod tests;
