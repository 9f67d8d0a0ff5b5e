//! A row for each input, under the headings of their groups.

use std::collections::BTreeMap;

use egui::{Button, CollapsingHeader, RichText, Sense, TextStyle, Ui, WidgetInfo, WidgetType};

use crate::editor::{theme, widgets};
use crate::graph::{Graph, PortRef, Value};
use crate::library::Input;
use crate::text::in_words;

const NAME_WIDTH: f32 = 124.0;
/// What a row needs beside its name and its slider: the number and the buttons.
const NUMBER_WIDTH: f32 = 122.0;
const EXPOSE_WIDTH: f32 = 22.0;

pub(super) enum Change {
    Set(Value),
    Reset,
    Unwire,
    Expose(bool),
}

pub(super) struct Rows<'a> {
    pub graph: &'a Graph,
    pub values: &'a BTreeMap<String, Value>,
    pub wires: &'a BTreeMap<String, PortRef>,
    /// Where the graph is used as a node: whether a wire comes from one of its own inputs.
    pub is_exposed: Option<&'a dyn Fn(&PortRef) -> bool>,
}

impl Rows<'_> {
    pub fn show(&self, ui: &mut Ui, inputs: &[Input]) -> Option<(String, Change)> {
        let mut change = None;
        for (index, group) in inputs.chunk_by(|a, b| a.group == b.group).enumerate() {
            let mut rows = |ui: &mut Ui| {
                let taken = NAME_WIDTH + NUMBER_WIDTH + EXPOSE_WIDTH * f32::from(self.is_exposed.is_some());
                ui.spacing_mut().slider_width = (ui.available_width() - taken).max(30.0);
                for input in group {
                    // An id of its own, so that it keeps the focus when something appears above it.
                    let own = egui::UiBuilder::new().id(ui.id().with(&input.name));
                    let row = ui.scope_builder(own, |ui| ui.horizontal(|ui| self.row(ui, input)).inner).inner;
                    change = row.map(|row| (input.name.clone(), row)).or(change.take());
                }
            };
            ui.separator();
            match group[0].group.as_str() {
                "" => rows(ui),
                name => drop(
                    CollapsingHeader::new(RichText::new(name).strong())
                        .id_salt(index)
                        .default_open(true)
                        .show_unindented(ui, rows),
                ),
            }
        }
        for stray in self.values.keys().filter(|name| !inputs.iter().any(|input| input.name == **name)) {
            if ui.button(RichText::new(format!("Remove the unknown `{stray}`")).color(theme::ERROR)).clicked()
            {
                change = Some((stray.clone(), Change::Reset));
            }
        }
        change
    }

    fn row(&self, ui: &mut Ui, input: &Input) -> Option<Change> {
        let (wire, words) = (self.wires.get(&input.name), in_words(&input.name));
        let mut change = None;
        if let Some(is_exposed) = self.is_exposed {
            let mut is_on = wire.is_some_and(is_exposed);
            let tick = ui.add_enabled(is_on || wire.is_none(), egui::Checkbox::without_text(&mut is_on));
            tick.widget_info(|| {
                WidgetInfo::selected(WidgetType::Checkbox, true, is_on, format!("Expose {words}"))
            });
            change = tick
                .on_hover_text("Make this an input of the group")
                .changed()
                .then_some(Change::Expose(is_on));
        }
        let (rect, name) =
            ui.allocate_exact_size([NAME_WIDTH, ui.spacing().interact_size.y].into(), Sense::hover());
        ui.painter_at(rect).text(
            rect.left_center(),
            egui::Align2::LEFT_CENTER,
            &words,
            TextStyle::Body.resolve(ui.style()),
            theme::TEXT,
        );
        name.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &words));
        name.on_hover_ui(|ui| drop(ui.label(widgets::tooltip(input))));
        let small_button = |ui: &mut Ui, is_shown, sign, what: String| {
            let button = ui.add_visible(is_shown, Button::new(sign).small().frame(false));
            button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, is_shown, &what));
            button.on_hover_text(what).clicked()
        };
        if let Some(source) = wire {
            let unwires = small_button(ui, true, "×", format!("Unwire {words}"));
            ui.add(
                egui::Label::new(RichText::new(format!("from {source}")).color(theme::FAINT_TEXT)).truncate(),
            );
            return unwires.then_some(Change::Unwire).or(change);
        }
        let is_default = self.values.get(&input.name).is_none_or(|value| {
            input.follows.is_none() && input.accept(value) == Ok(input.default_setting())
        });
        if small_button(ui, !is_default, "⟲", format!("Reset {words}")) {
            change = Some(Change::Reset);
        }
        let value = match &input.follows {
            Some(setting) if is_default => {
                let button = ui
                    .button(format!("The scene's {setting}"))
                    .on_hover_text("Click to give it a value of its own");
                if button.clicked() { input.default_value() } else { None }
            }
            _ => widgets::edit(ui, input, input.setting_in(self.values), self.graph),
        };
        value.map(Change::Set).or(change)
    }
}
