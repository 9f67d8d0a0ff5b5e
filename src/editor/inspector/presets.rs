//! A node's presets: those of its manifest, and the artist's own.

use egui::{Button, Key, TextEdit, Ui};

use crate::diagnostic::{Diagnostic, Result};
use crate::editor::keys::Inputs;
use crate::editor::{Editor, widgets};
use crate::graph::ron_text::Table;
use crate::library::{Manifest, Preset};

/// Every value but files, which would not be found from another graph, and the node's place in the world.
fn preset_of(inputs: &Inputs, manifest: &Manifest, name: &str) -> Preset {
    let is_place = |input: &String| {
        manifest
            .places()
            .any(|place| [&place.position, &place.rotation].iter().any(|it| it.as_ref() == Some(input)))
    };
    let node = &inputs.graph.nodes[inputs.node];
    let kept = manifest
        .inputs
        .iter()
        .filter(|it| !it.port_type.is_path() && !is_place(&it.name) && !node.wires.contains_key(&it.name));
    let values = kept.filter_map(|input| {
        let default = input.default_value().filter(|_| input.follows.is_none());
        Some((
            input.name.clone(),
            node.values.get(&input.name).filter(|it| input.accept(it).is_ok()).cloned().or(default)?,
        ))
    });
    Preset { name: name.to_owned(), values: Table(values.collect()) }
}

fn preset_button(ui: &mut Ui, inputs: &mut Inputs, manifest: &Manifest, preset: &Preset) -> egui::Response {
    let holds = preset.values.0.iter().all(|(input, value)| {
        manifest.input_named(input).and_then(|port| port.accept(value).ok()) == inputs.setting(input)
    });
    let response = ui.add(Button::new(&preset.name).selected(holds));
    if response.clicked() {
        preset.values.0.iter().for_each(|(input, value)| inputs.set(input, value.clone()));
    }
    response
}

impl Editor {
    pub(super) fn show_presets(&mut self, ui: &mut Ui, name: &str, manifest: &Manifest) -> Result<()> {
        if manifest.is_relay() || manifest.inputs.is_empty() {
            return Ok(());
        }
        let (own, home) = (self.session.files.own_presets(manifest), self.session.home.clone());
        let (graph, library) = self.session.editing();
        let mut inputs = Inputs::new(graph, library, name, self.preview.seconds());
        let mut written = None;
        ui.horizontal_wrapped(|ui| {
            ui.label("Presets:");
            manifest.presets.iter().for_each(|preset| drop(preset_button(ui, &mut inputs, manifest, preset)));
            for (file, preset) in own.iter().filter_map(|(file, preset)| Some((file, preset.as_ref().ok()?)))
            {
                preset_button(ui, &mut inputs, manifest, preset).context_menu(|ui| {
                    if ui.button("Delete this preset").clicked() {
                        let cannot =
                            |cause| Diagnostic::new(format!("cannot remove {}: {cause}", file.display()));
                        written = Some(std::fs::remove_file(file).map_err(cannot));
                    }
                });
            }
            let Some(typed) = &mut self.inspector.preset_name else {
                let button =
                    ui.button("New…").on_hover_text("Keeps these values in your library, under a name");
                self.inspector.preset_name = button.clicked().then(String::new);
                return;
            };
            let field = ui.add(TextEdit::singleline(typed).hint_text("Its name").desired_width(120.0));
            if !field.lost_focus() {
                return field.request_focus();
            }
            if ui.input(|input| input.key_pressed(Key::Enter)) && !typed.trim().is_empty() {
                written = Some(preset_of(&inputs, manifest, typed.trim()).save(&home, &manifest.kind));
            }
            self.inspector.preset_name = None;
        });
        own.iter().filter_map(|(_, preset)| preset.as_ref().err()).for_each(|it| widgets::diagnostic(ui, it));
        self.preview.stay_if_keyed(&inputs);
        if written.transpose()?.is_some() {
            self.session.catch_up();
        }
        Ok(())
    }
}
