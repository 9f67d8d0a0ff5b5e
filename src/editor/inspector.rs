//! The values of the selected node, or else of the scene.

use std::collections::BTreeMap;

use egui::{Button, RichText, Ui};

use super::document::Document;
use super::{theme, widgets};
use crate::compile::output_node;
use crate::graph::Value;
use crate::library::{Input, SCENE_SETTINGS};

const NAME_WIDTH: f32 = 128.0;
/// What a row needs beside its name and its slider: the number and the reset button.
const NUMBER_WIDTH: f32 = 124.0;

pub(super) fn show(ui: &mut Ui, document: &mut Document, selection: &[String]) {
    ui.spacing_mut().slider_width = (ui.available_width() - NAME_WIDTH - NUMBER_WIDTH).max(40.0);
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.add_space(6.0);
        match selection {
            [name] if document.graph.nodes.contains_key(name) => {
                drop(ui.push_id(name, |ui| node(ui, document, name)))
            }
            _ => scene(ui, document),
        }
    });
}

fn scene(ui: &mut Ui, document: &mut Document) {
    ui.heading("Scene");
    ui.colored_label(theme::FAINT_TEXT, "Select a node to edit its inputs.");
    match rows(ui, &SCENE_SETTINGS, &document.graph.scene, &BTreeMap::new()) {
        Some((name, Some(value))) => document.graph.set_scene(&name, value),
        Some((name, None)) => drop(document.graph.scene.remove(&name)),
        None => {}
    }
    ui.add_space(16.0);
    ui.colored_label(
        theme::FAINT_TEXT,
        "Preview: drag to orbit, Shift-drag to slide, scroll to zoom. With an Interaction node, drag to stir and right-drag to orbit.\n\n\
         Canvas: right-click to add a node, drag between ports to wire, middle-drag to pan, scroll to zoom, F to frame.",
    );
}

fn node(ui: &mut Ui, document: &mut Document, name: &str) {
    let Document { graph, library, .. } = document;
    let node = &graph.nodes[name];
    ui.heading(name);
    let manifest = match library.manifest(&node.kind) {
        Ok(manifest) => manifest,
        Err(fault) => {
            ui.colored_label(theme::ERROR, fault.message);
            ui.label("Its values and wires are kept, and saved as they are.");
            return;
        }
    };
    ui.label(RichText::new(&manifest.title).strong());
    ui.colored_label(theme::FAINT_TEXT, &manifest.doc);
    let is_shown = output_node(graph, library).is_some_and(|output| output == name);
    let is_chosen = ui
        .add_enabled(!is_shown, Button::new("Show in preview"))
        .on_hover_text("Makes it the graph's output")
        .clicked();

    let mut preset = None;
    if !manifest.presets.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.label("Presets:");
            for offered in &manifest.presets {
                let holds = |(name, value): (&String, &Value)| {
                    let input = manifest.input(name).map(|index| &manifest.inputs[index]);
                    input.is_some_and(|input| input.accept(value) == Ok(input.setting_in(&node.values)))
                };
                if ui.selectable_label(offered.values.0.iter().all(holds), &offered.name).clicked() {
                    preset = Some(&offered.values.0);
                }
            }
        });
    }

    match rows(ui, &manifest.inputs, &node.values, &node.wires) {
        Some((input, Some(value))) => graph.set_value(name, &input, value),
        Some((input, None)) => drop(graph.nodes.get_mut(name).map(|node| node.values.remove(&input))),
        None => {}
    }
    preset.into_iter().flatten().for_each(|(input, value)| graph.set_value(name, input, value.clone()));
    if is_chosen {
        graph.output = Some(name.to_owned());
    }
}

/// Returns an input's new value, or `None` for one that goes back to its default.
fn rows(
    ui: &mut Ui,
    inputs: &[Input],
    values: &BTreeMap<String, Value>,
    wires: &BTreeMap<String, String>,
) -> Option<(String, Option<Value>)> {
    let mut change = None;
    let mut group = None;
    for input in inputs {
        if group.replace(&input.group) != Some(&input.group) {
            ui.separator();
            if !input.group.is_empty() {
                ui.label(RichText::new(&input.group).strong());
            }
        }
        ui.horizontal(|ui| {
            let (rect, name) = ui
                .allocate_exact_size([NAME_WIDTH, ui.spacing().interact_size.y].into(), egui::Sense::hover());
            let font = egui::TextStyle::Body.resolve(ui.style());
            let words = crate::library::in_words(&input.name);
            ui.painter_at(rect).text(rect.left_center(), egui::Align2::LEFT_CENTER, words, font, theme::TEXT);
            name.on_hover_text(widgets::tooltip(input));
            if let Some(source) = wires.get(&input.name) {
                ui.add(
                    egui::Label::new(RichText::new(format!("from {source}")).color(theme::FAINT_TEXT))
                        .truncate(),
                );
                return;
            }
            let is_default = values.get(&input.name).is_none_or(|value| {
                input.follows.is_none() && input.accept(value) == Ok(input.default_setting())
            });
            if let Some(setting) = input.follows.as_ref().filter(|_| is_default) {
                if ui
                    .button(format!("The scene's {setting}"))
                    .on_hover_text("Click to give it a value of its own")
                    .clicked()
                {
                    change = Some((input.name.clone(), input.default_value()));
                }
                return;
            }
            let reset = ui.add_visible(!is_default, Button::new("⟲").small().frame(false));
            if reset.on_hover_text("Back to the default").clicked() {
                change = Some((input.name.clone(), None));
            }
            if let Some(value) = widgets::edit(ui, input, input.setting_in(values)) {
                change = Some((input.name.clone(), Some(value)));
            }
        });
    }
    for stray in values.keys().filter(|name| !inputs.iter().any(|input| input.name == **name)) {
        if ui.button(RichText::new(format!("Remove the unknown `{stray}`")).color(theme::ERROR)).clicked() {
            change = Some((stray.clone(), None));
        }
    }
    change
}
