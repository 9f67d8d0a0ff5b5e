//! Everything that a menu or a shortcut can ask for.

use std::path::PathBuf;

use egui::{Button, Event, Key, KeyboardShortcut, Modifiers, Ui};

use super::Editor;
use super::canvas::Scrolling;
use super::panels::Pane;
use crate::graph::Tier;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    New,
    AskToOpen,
    Open(PathBuf),
    /// Gives a file to a node, or else makes a node of it.
    Use(PathBuf, Option<String>),
    Gallery,
    Tutorial,
    Save,
    SaveAs,
    SavePicture,
    RenderShot,
    Bake,
    Export,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    AskToPaste,
    Paste(String),
    Duplicate,
    Delete,
    SelectAll,
    Select(String),
    Add,
    Rename,
    Bypass,
    Collapse,
    AddFrame,
    Arrange,
    Group,
    Ungroup,
    Enter,
    Leave,
    SaveToLibrary,
    EditShader,
    OpenInTextEditor(PathBuf),
    ViewSelected,
    FrameSelection,
    Play,
    Step,
    Reset,
    Reveal(Pane),
    ResetPanels,
}

use Command::*;

/// Each inner list is a part of a menu.
const FILE: &[&[Command]] =
    &[&[New, AskToOpen, Gallery], &[Save, SaveAs], &[SavePicture, RenderShot, Bake, Export], &[Quit]];
const EDIT: &[&[Command]] = &[&[Undo, Redo], &[Cut, Copy, AskToPaste, Duplicate, Delete], &[SelectAll]];
const NODE: &[&[Command]] = &[
    &[Add, ViewSelected],
    &[Rename, Bypass, Collapse, AddFrame, Arrange],
    &[Group, Ungroup, Enter, Leave, SaveToLibrary],
    &[EditShader],
];
const VIEW: &[&[Command]] = &[&[Play, Step, Reset], &[FrameSelection], &[ResetPanels]];

impl Command {
    fn described(&self) -> (&'static str, Option<KeyboardShortcut>) {
        let with = |modifiers, key| Some(KeyboardShortcut::new(modifiers, key));
        let (plain, command) = (|key| with(Modifiers::NONE, key), |key| with(Modifiers::COMMAND, key));
        let shifted = |key| with(Modifiers::COMMAND | Modifiers::SHIFT, key);
        match self {
            New => ("New", command(Key::N)),
            AskToOpen => ("Open…", command(Key::O)),
            Gallery => ("Gallery…", shifted(Key::O)),
            Tutorial => ("Tutorial: your first foam", None),
            Save => ("Save", command(Key::S)),
            SaveAs => ("Save as…", shifted(Key::S)),
            SavePicture => ("Save a picture…", command(Key::P)),
            RenderShot => ("Render…", command(Key::R)),
            Bake => ("Bake…", command(Key::B)),
            Export => ("Export…", command(Key::E)),
            Quit => ("Quit", command(Key::Q)),
            Undo => ("Undo", command(Key::Z)),
            Redo => ("Redo", shifted(Key::Z)),
            Cut => ("Cut", command(Key::X)),
            Copy => ("Copy", command(Key::C)),
            AskToPaste => ("Paste", command(Key::V)),
            Duplicate => ("Duplicate", command(Key::D)),
            Delete => ("Delete", plain(Key::Delete)),
            SelectAll => ("Select all", command(Key::A)),
            Add => ("Add a node…", plain(Key::Tab)),
            Rename => ("Rename", plain(Key::F2)),
            Bypass => ("Bypass", plain(Key::B)),
            Collapse => ("Collapse", plain(Key::H)),
            AddFrame => ("Put in a frame", plain(Key::J)),
            Arrange => ("Lay out", plain(Key::L)),
            Group => ("Group…", command(Key::G)),
            Ungroup => ("Ungroup", shifted(Key::G)),
            Enter => ("Enter the group", plain(Key::I)),
            Leave => ("Leave the group", plain(Key::U)),
            SaveToLibrary => ("Save to my library", None),
            EditShader => ("Edit shader", plain(Key::E)),
            ViewSelected => ("Show in the preview", plain(Key::V)),
            FrameSelection => ("Frame the selection", plain(Key::F)),
            Play => ("Play or pause", plain(Key::Space)),
            Step => ("Step a tick", plain(Key::Period)),
            Reset => ("Reset time", plain(Key::Home)),
            ResetPanels => ("Reset the panels", None),
            Open(_) | Use(..) | Paste(_) | Select(_) | OpenInTextEditor(_) | Reveal(_) => ("", None),
        }
    }

    pub fn keys(&self, context: &egui::Context) -> String {
        self.described().1.map(|shortcut| context.format_shortcut(&shortcut)).unwrap_or_default()
    }

    pub fn button(&self, ui: &mut Ui, commands: &mut Vec<Self>) {
        if ui.add(Button::new(self.described().0).shortcut_text(self.keys(ui.ctx()))).clicked() {
            commands.push(self.clone());
        }
    }
}

/// While text is being typed, only the File menu's shortcuts hold. Over the canvas so does Tab, since the name of a
/// node will follow it, and those letters would otherwise be taken for shortcuts.
pub(super) fn from_keys(context: &egui::Context, is_over_canvas: bool) -> Vec<Command> {
    let is_typing = context.text_edit_focused();
    let menus: &[_] = match (is_typing, is_over_canvas) {
        (true, true) => &[FILE, &[&[Add]]],
        (true, false) => &[FILE],
        (false, _) => &[FILE, EDIT, NODE, VIEW],
    };
    let known = || menus.iter().copied().flatten().copied().flatten();
    let command_of = |event: &Event| match *event {
        Event::Copy | Event::Cut | Event::Paste(_) if is_typing => None,
        Event::Copy => Some(Copy),
        Event::Cut => Some(Cut),
        Event::Paste(ref text) => Some(Paste(text.clone())),
        Event::Key { key, modifiers, pressed: true, .. } => {
            let (key, modifiers) = match key {
                Key::Backspace => (Key::Delete, modifiers),
                Key::Y if modifiers.command => (Key::Z, modifiers | Modifiers::SHIFT),
                _ => (key, modifiers),
            };
            let fits = |it: &&Command| {
                it.described()
                    .1
                    .is_some_and(|it| it.logical_key == key && modifiers.matches_exact(it.modifiers))
            };
            known().find(fits).cloned()
        }
        _ => None,
    };
    let mut commands = Vec::new();
    context.input_mut(|input| {
        input.events.retain(|event| command_of(event).map(|command| commands.push(command)).is_none())
    });
    if commands.contains(&Add) {
        context.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    }
    commands
}

pub(super) fn node_menu(ui: &mut Ui, commands: &mut Vec<Command>) {
    for command in [
        ViewSelected,
        Rename,
        Bypass,
        Collapse,
        Duplicate,
        Delete,
        AddFrame,
        Group,
        Ungroup,
        EditShader,
        SaveToLibrary,
    ] {
        command.button(ui, commands);
    }
}

impl Editor {
    pub(super) fn menus(&mut self, ui: &mut Ui) {
        for (title, parts) in
            [("File", FILE), ("Edit", EDIT), ("Node", NODE), ("View", VIEW), ("Help", &[&[Tutorial]])]
        {
            ui.menu_button(title, |ui| {
                for (index, part) in parts.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    for command in *part {
                        ui.add_enabled_ui(self.can(command), |ui| command.button(ui, &mut self.commands));
                        match command {
                            Gallery => self.recent_menu(ui),
                            FrameSelection => self.view_settings(ui),
                            _ => {}
                        }
                    }
                }
            });
        }
    }

    fn recent_menu(&mut self, ui: &mut Ui) {
        let list = |ui: &mut Ui| {
            for file in &self.settings.recent {
                if ui
                    .add(Button::new(file.display().to_string()).wrap_mode(egui::TextWrapMode::Extend))
                    .clicked()
                {
                    self.commands.push(Open(file.clone()));
                }
            }
        };
        ui.add_enabled_ui(!self.settings.recent.is_empty(), |ui| ui.menu_button("Recent", list));
    }

    /// With none, the preview follows the GPU's speed.
    pub(super) fn chosen_tier(&self) -> Option<Tier> {
        self.tier_of_command.or(self.settings.tier)
    }

    fn view_settings(&mut self, ui: &mut Ui) {
        ui.checkbox(&mut self.settings.has_thumbnails, "Thumbnails");
        ui.menu_button("Quality of the preview", |ui| {
            for tier in [None, Some(Tier::Low), Some(Tier::Medium), Some(Tier::High)] {
                let label = tier.map_or("Low if the GPU is slow".into(), |tier| format!("{tier:?}"));
                if ui.radio(self.chosen_tier() == tier, label).clicked() {
                    (self.settings.tier, self.tier_of_command) = (tier, None);
                }
            }
        });
        ui.menu_button("Scrolling on the canvas", |ui| {
            ui.radio_value(&mut self.settings.scrolling, Scrolling::Auto, "A wheel zooms, a trackpad pans");
            ui.radio_value(&mut self.settings.scrolling, Scrolling::Zooms, "Always zooms");
            ui.radio_value(&mut self.settings.scrolling, Scrolling::Pans, "Always pans");
        });
        ui.menu_button("Size of the interface", egui::gui_zoom::zoom_menu_buttons);
    }
}
