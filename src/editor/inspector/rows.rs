//! A row for each input, under the headings of their groups.

use std::collections::BTreeMap;

use egui::{Button, CollapsingHeader, RichText, Sense, TextStyle, Ui, WidgetInfo, WidgetType};

use crate::editor::keys::{self, Inputs};
use crate::editor::{theme, widgets};
use crate::graph::{Graph, PortRef, Value};
use crate::library::{Input, PortType};
use crate::text::in_words;

/// A name takes between these. Where it cannot have the first, it has a line to itself.
const NAME_WIDTHS: (f32, f32) = (84.0, 124.0);
const LEAST_SLIDER_WIDTH: f32 = 30.0;
/// What a row needs beside its name and its slider: the number and its button, and the marks before the name.
const NUMBER_WIDTH: f32 = 122.0;
const EXPOSE_WIDTH: f32 = 22.0;
const KEY_WIDTH: f32 = 20.0;

pub(super) enum Change {
    Set(Value),
    Reset,
    Unwire,
    Expose(bool),
    ToggleKey,
}

pub(super) struct Rows<'a> {
    pub graph: &'a Graph,
    pub values: &'a BTreeMap<String, Value>,
    pub wires: &'a BTreeMap<String, PortRef>,
    /// Where the graph is used as a node: whether a wire comes from one of its own inputs.
    pub is_exposed: Option<&'a dyn Fn(&PortRef) -> bool>,
    /// `None` for the scene, whose settings take no keys.
    pub keyed: Option<&'a Inputs<'a>>,
}

impl Rows<'_> {
    pub fn show(&self, ui: &mut Ui, inputs: &[Input]) -> Option<(String, Change)> {
        let mut change = None;
        let marks =
            EXPOSE_WIDTH * f32::from(self.is_exposed.is_some()) + KEY_WIDTH * f32::from(self.keyed.is_some());
        let width = ui.available_width();
        let name_width = (width - marks - NUMBER_WIDTH - LEAST_SLIDER_WIDTH).min(NAME_WIDTHS.1);
        let is_stacked = name_width < NAME_WIDTHS.0;
        let mut row = |ui: &mut Ui, input: &Input| {
            let is_table = matches!(input.port_type, PortType::Points | PortType::Curve | PortType::Ramp);
            let (first, second) = if is_stacked || is_table {
                let first = ui.horizontal(|ui| self.heading(ui, input, width - marks)).inner;
                (first, ui.horizontal_wrapped(|ui| self.editor(ui, input)).inner)
            } else {
                ui.horizontal(|ui| (self.heading(ui, input, name_width), self.editor(ui, input))).inner
            };
            change = first.or(second).map(|row| (input.name.clone(), row)).or(change.take());
        };
        for (index, group) in inputs.chunk_by(|a, b| a.group == b.group).enumerate() {
            let mut rows = |ui: &mut Ui| {
                let taken = NUMBER_WIDTH + if is_stacked { 0.0 } else { marks + name_width };
                ui.spacing_mut().slider_width = (width - taken).max(LEAST_SLIDER_WIDTH);
                for input in group {
                    // An id of its own, so that it keeps the focus when something appears above it.
                    ui.scope_builder(egui::UiBuilder::new().id(ui.id().with(&input.name)), |ui| {
                        row(ui, input)
                    });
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

    /// The input's name, and the marks before it.
    fn heading(&self, ui: &mut Ui, input: &Input, width: f32) -> Option<Change> {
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
        if self.keyed.is_some_and(|inputs| key_button(ui, inputs, input, wire.is_some())) {
            change = Some(Change::ToggleKey);
        }
        let (rect, name) =
            ui.allocate_exact_size([width, ui.spacing().interact_size.y].into(), Sense::hover());
        ui.painter_at(rect).text(
            rect.left_center(),
            egui::Align2::LEFT_CENTER,
            &words,
            TextStyle::Body.resolve(ui.style()),
            theme::TEXT,
        );
        name.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &words));
        name.on_hover_ui(|ui| drop(ui.label(widgets::tooltip(input))));
        change
    }

    fn editor(&self, ui: &mut Ui, input: &Input) -> Option<Change> {
        let words = in_words(&input.name);
        let small_button = |ui: &mut Ui, is_shown, sign, what: String| {
            let button = ui.add_visible(is_shown, Button::new(sign).small().frame(false));
            button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, is_shown, &what));
            button.on_hover_text(what).clicked()
        };
        if let Some(source) = self.wires.get(&input.name) {
            let keyed =
                self.keyed.filter(|_| keys::can_be_keyed(input)).and_then(|it| it.setting(&input.name));
            let what = if keyed.is_some() {
                format!("Remove the keys of {words}")
            } else {
                format!("Unwire {words}")
            };
            let unwire = small_button(ui, true, "×", what).then_some(Change::Unwire);
            let Some(setting) = keyed else {
                ui.add(
                    egui::Label::new(RichText::new(format!("from {source}")).color(theme::FAINT_TEXT))
                        .truncate(),
                );
                return unwire;
            };
            return widgets::edit(ui, input, setting, self.graph).map(Change::Set).or(unwire);
        }
        let is_default = self.values.get(&input.name).is_none_or(|value| {
            input.follows.is_none() && input.accept(value) == Ok(input.default_setting())
        });
        let reset = small_button(ui, !is_default, "⟲", format!("Reset {words}")).then_some(Change::Reset);
        let value = match &input.follows {
            Some(setting) if is_default => {
                let button = ui
                    .add(Button::new(format!("The scene's {setting}")).truncate())
                    .on_hover_text("Click to give it a value of its own");
                if button.clicked() { input.default_value() } else { None }
            }
            _ => widgets::edit(ui, input, input.setting_in(self.values), self.graph),
        };
        value.map(Change::Set).or(reset)
    }
}

/// A diamond: faint while the input has no keys, hollow between its keys, and full on one.
fn key_button(ui: &mut Ui, inputs: &Inputs, input: &Input, is_wired: bool) -> bool {
    let track = inputs.track(&input.name);
    let is_offered = keys::can_be_keyed(input) && (!is_wired || track.is_some());
    let size = [KEY_WIDTH - ui.spacing().item_spacing.x, ui.spacing().interact_size.y].into();
    let (rect, response) =
        ui.allocate_exact_size(size, if is_offered { Sense::CLICK } else { Sense::hover() });
    if !is_offered {
        return false;
    }
    let is_on_key = track.as_ref().is_some_and(|track| track.key_at(inputs.seconds).is_some());
    let color = if track.is_some() || response.hovered() {
        theme::KEY
    } else {
        theme::FAINT_TEXT.gamma_multiply(0.5)
    };
    widgets::diamond(ui.painter(), rect.center(), color, is_on_key);
    let what = format!("{} {}", if is_on_key { "Remove this key of" } else { "Key" }, in_words(&input.name));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &what));
    response.on_hover_text(what).clicked()
}
