//! All that there is to set on the selected node or frame, or else on the graph and its scene.

mod presets;
mod rows;

use std::collections::BTreeMap;

use egui::{Button, RichText, TextEdit, TextStyle, Ui};

use super::commands::Command;
use super::keys::Inputs;
use super::preview::Viewed;
use super::{Editor, edits, theme, widgets};
use crate::compile::output_node;
use crate::diagnostic::{Result, Severity};
use crate::graph::{CAMERA, PortRef, Value};
use crate::library::{Handle, Manifest, Role, SCENE_SETTINGS};
use rows::{Change, Rows};

#[derive(Default)]
pub(super) struct Inspector {
    pub wants_name: bool,
    /// The node whose name is being typed, and that so far.
    draft: Option<(String, String)>,
    /// That of a new preset, while it is being typed.
    preset_name: Option<String>,
}

impl Editor {
    pub(super) fn show_inspector(&mut self, ui: &mut Ui) -> Result<()> {
        let selected = self
            .canvas
            .selection
            .first()
            .filter(|name| self.canvas.selection.len() == 1 && self.session.graph().nodes.contains_key(*name))
            .cloned();
        let area = egui::ScrollArea::vertical().id_salt(&selected).auto_shrink(false);
        let shown = area.show(ui, |ui| {
            match (&selected, self.canvas.selected_frame) {
                (Some(name), _) => ui.push_id(name, |ui| self.inspect_node(ui, name)).inner?,
                (None, Some(frame)) => self.inspect_frame(ui, frame),
                (None, None) if self.canvas.selection.len() > 1 => self.inspect_selection(ui),
                (None, None) => self.inspect_graph(ui),
            }
            Ok(())
        });
        // A name is taken when its field is left, even if that was by selecting another node.
        if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            self.inspector.draft = None;
        }
        if !ui.memory(|memory| memory.has_focus("name".into())) {
            self.finish_renaming()?;
        }
        shown.inner
    }

    fn heading_field(&mut self, ui: &mut Ui, text: &mut String) -> egui::Response {
        let mut field = TextEdit::singleline(text)
            .id("name".into())
            .font(TextStyle::Heading)
            .desired_width(f32::INFINITY)
            .show(ui);
        if std::mem::take(&mut self.inspector.wants_name) {
            widgets::select_all(ui, &mut field);
        }
        field.response.response
    }

    pub(super) fn finish_renaming(&mut self) -> Result<()> {
        let Some((old, new)) = self.inspector.draft.take() else { return Ok(()) };
        self.session.document_mut().graph.rename_node(&old, new.trim())?;
        if self.canvas.selection.remove(&old) {
            self.canvas.selection.insert(new.trim().to_owned());
        }
        Ok(())
    }

    fn inspect_frame(&mut self, ui: &mut Ui, index: usize) {
        let Some(mut label) = self.session.graph().frames.get(index).map(|frame| frame.label.clone()) else {
            return;
        };
        self.heading_field(ui, &mut label);
        self.session.document_mut().graph.frames[index].label = label;
        ui.colored_label(
            theme::FAINT_TEXT,
            "Drag a frame by its label to move its nodes with it, and by its lower right corner to size it.",
        );
    }

    fn inspect_selection(&mut self, ui: &mut Ui) {
        ui.heading(format!("{} nodes", self.canvas.selection.len()));
        ui.vertical_centered_justified(|ui| {
            for command in [
                Command::Group,
                Command::AddFrame,
                Command::Arrange,
                Command::Bypass,
                Command::Duplicate,
                Command::Delete,
            ] {
                command.button(ui, &mut self.commands);
            }
        });
    }

    fn inspect_graph(&mut self, ui: &mut Ui) {
        let (is_inside, name) = (self.session.is_inside(), self.session.project.title());
        let graph = &mut self.session.document_mut().graph;
        ui.add(
            TextEdit::singleline(&mut graph.about.title)
                .hint_text(name)
                .font(TextStyle::Heading)
                .desired_width(f32::INFINITY),
        );
        ui.add(
            TextEdit::multiline(&mut graph.about.doc)
                .hint_text("What it is for")
                .desired_rows(2)
                .desired_width(f32::INFINITY),
        );
        if is_inside {
            ui.add(
                TextEdit::singleline(&mut graph.about.category)
                    .hint_text("Its category in the search")
                    .desired_width(f32::INFINITY),
            );
            ui.colored_label(
                theme::FAINT_TEXT,
                "Select a node, and tick the inputs that the group should have.",
            );
            Command::SaveToLibrary.button(ui, &mut self.commands);
            return;
        }
        match (Rows { graph, values: &graph.scene, wires: &BTreeMap::new(), is_exposed: None, keyed: None })
            .show(ui, &SCENE_SETTINGS)
        {
            Some((name, Change::Set(value))) => graph.set_scene(&name, value),
            Some((name, _)) => drop(graph.scene.remove(&name)),
            None => {}
        }
        ui.separator();
        let help = "Graph: Tab or right-click adds a node. Scroll to zoom; drag with the right button or with Alt to pan. \
                    Double-click a node to see it in the preview, or a group to enter it.\n\n\
                    Preview: drag to orbit, Shift-drag to slide and scroll to zoom. With an Interaction node, drag to stir and right-drag to orbit. \
                    With the pointer over it, W, A, S, D, Q and E fly, and F frames the selection.";
        ui.colored_label(theme::FAINT_TEXT, help);
    }

    fn inspect_node(&mut self, ui: &mut Ui, name: &str) -> Result<()> {
        let mut text = self
            .inspector
            .draft
            .clone()
            .filter(|(old, _)| old == name)
            .map_or_else(|| name.to_owned(), |(_, new)| new);
        if self.heading_field(ui, &mut text).changed() {
            self.inspector.draft = Some((name.to_owned(), text));
        }
        let manifest = match self.session.manifest(name) {
            Ok(manifest) => manifest,
            Err(diagnostic) => {
                ui.colored_label(theme::ERROR, diagnostic.message);
                ui.label("Its values and wires are kept, and saved as they are.");
                return Ok(());
            }
        };
        ui.label(RichText::new(&manifest.title).strong());
        ui.colored_label(theme::FAINT_TEXT, &manifest.doc);
        self.show_outputs(ui, name, &manifest);
        self.show_files(ui, &manifest);
        self.show_presets(ui, name, &manifest)?;

        let is_subgraph = self.session.is_inside();
        let (graph, library) = self.session.editing();
        let mut inputs = Inputs::new(graph, library, name, self.preview.seconds());
        let graph = &*inputs.graph;
        let has_role = |node: &str, is: fn(&Role) -> bool| {
            library.manifest_of(graph, node).is_some_and(|it| is(&it.role))
        };
        let is_exposed = |source: &PortRef| {
            source.node().is_some_and(|node| has_role(node, |role| matches!(role, Role::Inlet)))
        };
        let has_ports = !manifest.is_relay()
            && (is_subgraph
                || graph.nodes.keys().any(|node| has_role(node, |role| matches!(role, Role::Outlet))));
        let node = &graph.nodes[name];
        let rows = Rows {
            graph,
            values: &node.values,
            wires: &node.wires,
            is_exposed: has_ports.then_some(&is_exposed),
            keyed: (!manifest.is_relay()).then_some(&inputs),
        };
        match rows.show(ui, &manifest.inputs) {
            Some((input, Change::Set(value))) => inputs.set(&input, value),
            Some((input, Change::Reset)) => {
                drop(inputs.graph.nodes.get_mut(name).map(|node| node.values.remove(&input)))
            }
            Some((input, Change::Unwire)) => inputs.unwire(&input),
            Some((input, Change::Expose(true))) => edits::expose(inputs.graph, library, name, &input)?,
            Some((input, Change::Expose(false))) => edits::conceal(inputs.graph, name, &input),
            Some((input, Change::ToggleKey)) => inputs.toggle_key(&input)?,
            None => {}
        }
        self.preview.stay_if_keyed(&inputs);
        Ok(())
    }

    /// Buttons that view each output, and what the node has to say of itself.
    fn show_outputs(&mut self, ui: &mut Ui, name: &str, manifest: &Manifest) {
        ui.horizontal_wrapped(|ui| {
            ui.label("Show:");
            for port in manifest.outputs.iter().filter(|output| !output.is_outline) {
                let (output, viewed) = (PortRef::new(name, &port.name), &mut self.preview.viewed);
                let is_shown = viewed.as_ref().is_some_and(|viewed| viewed.output == output);
                if ui.add(Button::new(&port.name).selected(is_shown)).on_hover_text(&port.doc).clicked() {
                    let is_on_water = viewed.as_ref().is_none_or(|viewed| viewed.is_on_water);
                    *viewed = (!is_shown).then_some(Viewed { output, is_on_water, column: None });
                }
            }
        });
        let is_ours = |node: &str| self.session.owner_of(node) == Some(name);
        for plot in self.preview.status().plots.iter().filter(|plot| is_ours(&plot.node)) {
            widgets::plot(ui, plot);
        }
        // Errors are left to the canvas, since here they would move the rows from under the pointer.
        for note in self
            .diagnostics
            .iter()
            .filter(|it| it.severity == Severity::Note && it.node.as_deref().is_some_and(is_ours))
        {
            ui.colored_label(theme::TEXT, note.without_node());
        }
        ui.horizontal_wrapped(|ui| {
            let is_group = matches!(manifest.role, Role::Group(_));
            if ui.button(if is_group { "Enter" } else { "Edit shader" }).clicked() {
                self.commands.push(if is_group { Command::Enter } else { Command::EditShader });
            }
            if manifest.handles.iter().any(|handle| matches!(handle, Handle::Camera { .. }))
                && !self.session.is_inside()
            {
                let is_used = self.session.graph().camera() == Some(name);
                if ui.add(Button::new("Look through it").selected(is_used)).clicked() {
                    let named = if is_used { String::new() } else { name.to_owned() };
                    self.session.document_mut().graph.set_scene(CAMERA, Value::Text(named));
                }
            }
            let is_output = self.session.is_inside()
                || output_node(self.session.graph(), &self.session.library)
                    .is_some_and(|output| output == name);
            if !is_output && ui.button("Make it the output").on_hover_text("What the graph renders").clicked()
            {
                self.session.document_mut().graph.output = Some(name.to_owned());
            }
        });
    }

    /// Those of a kind that is the artist's own.
    fn show_files(&mut self, ui: &mut Ui, manifest: &Manifest) {
        if self.session.library.is_built_in(manifest) || matches!(manifest.role, Role::Group(_)) {
            return;
        }
        ui.collapsing("Files", |ui| {
            let modules = self.session.library.own_modules(manifest).unwrap_or_default();
            for file in manifest
                .sources()
                .chain(modules.values().map(|module| &module.source))
                .map(|it| std::path::Path::new(&it.name))
            {
                if ui
                    .link(file.file_name().unwrap_or_default().to_string_lossy())
                    .on_hover_text(file.to_string_lossy())
                    .clicked()
                {
                    self.commands.push(Command::OpenInTextEditor(file.to_owned()));
                }
            }
            ui.add(
                TextEdit::singleline(&mut self.settings.text_editor)
                    .hint_text("Your text editor's program, such as code"),
            );
        });
    }
}
