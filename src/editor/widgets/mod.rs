//! A widget for each type of input, and one for faults.

mod lists;
mod picker;
mod plot;

use egui::{ComboBox, DragValue, RichText, Slider, SliderClamping, TextEdit, Ui};

pub(super) use picker::{Picking, browse, typed_path};
pub(super) use plot::plot;

use super::theme;
use crate::diagnostic::Diagnostic;
use crate::graph::ron_text::Pair;
use crate::graph::{Graph, Value};
use crate::library::{Input, PortType, Setting, linear_from_hex};
use crate::text::in_words;

pub(super) fn diagnostic(ui: &mut Ui, diagnostic: &Diagnostic) {
    let color = theme::severity_color(diagnostic.severity);
    let label = match (&diagnostic.location, &diagnostic.help) {
        (Some(_), _) => {
            egui::Label::new(RichText::new(diagnostic.to_string()).monospace().color(color)).extend()
        }
        (None, Some(help)) => {
            egui::Label::new(RichText::new(format!("{}\n{help}", diagnostic.message)).color(color))
        }
        (None, None) => egui::Label::new(RichText::new(&diagnostic.message).color(color)),
    };
    ui.add(label.selectable(true));
}

pub(super) fn distance_to_segment([start, end]: [egui::Pos2; 2], point: egui::Pos2) -> f32 {
    let share = (point - start).dot(end - start) / start.distance_sq(end).max(f32::MIN_POSITIVE);
    start.lerp(end, share.clamp(0.0, 1.0)).distance(point)
}

/// The sign of a key.
pub(super) fn diamond(painter: &egui::Painter, center: egui::Pos2, color: egui::Color32, is_full: bool) {
    const RADIUS: f32 = 4.5;
    let corners = [egui::Vec2::UP, egui::Vec2::RIGHT, egui::Vec2::DOWN, egui::Vec2::LEFT]
        .map(|way| center + RADIUS * way);
    let fill = if is_full { color } else { egui::Color32::TRANSPARENT };
    painter.add(egui::Shape::convex_polygon(corners.into(), fill, (1.2, color)));
}

pub(super) fn select_all(ui: &Ui, field: &mut egui::text_edit::TextEditOutput) {
    field.response.request_focus();
    field.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&field.galley)));
    field.state.clone().store(ui.ctx(), field.response.id);
}

pub(super) fn tooltip(input: &Input) -> String {
    format!("{} ({}, {})\n{}", input.name, input.port_type, input.varies(), input.doc).trim_end().to_owned()
}

/// Shows a setting, and returns its new value if the artist changes it.
pub(super) fn edit(ui: &mut Ui, input: &Input, setting: Setting, graph: &Graph) -> Option<Value> {
    match setting {
        Setting::Absent => {
            ui.weak("not wired");
            None
        }
        Setting::Bool(mut on) => ui.checkbox(&mut on, "").changed().then_some(Value::Bool(on)),
        Setting::Code(mut code) => {
            let editor =
                TextEdit::multiline(&mut code).code_editor().desired_rows(3).desired_width(f32::INFINITY);
            ui.add(editor).changed().then_some(Value::Text(code))
        }
        Setting::Path(text) => {
            let picked = picker::picked(ui, "…", Picking::File)
                .map(|file| Value::Text(crate::project::path_in(graph, &file)));
            edit(ui, input, Setting::Text(text), graph).or(picked)
        }
        Setting::Painting(_) => {
            ui.add(egui::Label::new(RichText::new("painted, and saved with the graph").weak()).truncate());
            None
        }
        Setting::Text(mut text) => ui
            .add(TextEdit::singleline(&mut text).desired_width(f32::INFINITY))
            .changed()
            .then_some(Value::Text(text)),
        Setting::Unchecked(value) => {
            let shown = if let Value::Text(text) = value { text } else { value.to_string() };
            typed_text(ui, shown, f32::INFINITY).map(|text| Value::from_argument(&text))
        }
        Setting::Rows(rows) => lists::edit(ui, input, rows),
        Setting::Choice(index) => choose(ui, input, &input.choices[index]),
        Setting::Int(number) if !input.choices.is_empty() => {
            choose(ui, input, &Value::Number(f64::from(number)))
        }
        Setting::Int(mut number) => {
            scalar(ui, input, &mut number).then_some(Value::Number(f64::from(number)))
        }
        Setting::Numbers(mut numbers) => vector(ui, input, &mut numbers).then(|| Value::from_f32s(&numbers)),
    }
}

/// The text is kept as typed while it has the focus, since half a value may read as another.
fn typed_text(ui: &mut Ui, shown: String, width: f32) -> Option<String> {
    let id = ui.next_auto_id().with("typed");
    let is_typing = ui.memory(|memory| memory.has_focus(id));
    let mut text = if is_typing { ui.data(|data| data.get_temp(id)).unwrap_or(shown) } else { shown };
    let is_changed = ui.add(TextEdit::singleline(&mut text).id(id).desired_width(width)).changed();
    ui.data_mut(|data| data.insert_temp(id, text.clone()));
    is_changed.then_some(text)
}

fn choose(ui: &mut Ui, input: &Input, current: &Value) -> Option<Value> {
    let choices: Vec<_> = input
        .choices
        .iter()
        .zip(input.choice_names().iter().map(|name| in_words(name)).collect::<Vec<_>>())
        .collect();
    let shown = choices.iter().find(|(value, _)| *value == current).map_or("", |(_, name)| name);
    let menu = ComboBox::from_id_salt(&input.name).selected_text(shown).truncate().show_ui(ui, |ui| {
        choices.iter().fold(None, |chosen, (value, name)| {
            if ui.selectable_label(*value == current, name).clicked() {
                Some((*value).clone())
            } else {
                chosen
            }
        })
    });
    menu.inner.flatten()
}

/// The slider keeps to the input's range; a typed number only to its limits.
fn scalar<T: egui::emath::Numeric>(ui: &mut Ui, input: &Input, number: &mut T) -> bool {
    let suffix = if input.unit.is_empty() { String::new() } else { format!(" {}", input.unit) };
    let response = match input.range {
        Some(Pair(low, high)) => {
            let slider =
                Slider::new(number, T::from_f64(low)..=T::from_f64(high)).clamping(SliderClamping::Never);
            ui.add(slider.logarithmic(low > 0.0 && high / low > 200.0).suffix(suffix))
        }
        None => ui.add(DragValue::new(number).speed(0.05).suffix(suffix)),
    };
    *number = T::from_f64(input.limited(number.to_f64()));
    response.changed()
}

/// The picker rounds what it is given, so that is only kept once the artist has changed it.
fn color(ui: &mut Ui, rgba: &mut [f32; 4]) -> bool {
    let mut picked = *rgba;
    let is_picked = ui.color_edit_button_rgba_unmultiplied(&mut picked).changed();
    let [red, green, blue, _] =
        egui::Color32::from(egui::Rgba::from_rgb(rgba[0], rgba[1], rgba[2])).to_array();
    let typed = typed_text(ui, format!("#{red:02x}{green:02x}{blue:02x}"), 66.0)
        .and_then(|hex| linear_from_hex(&hex));
    let new = typed.map(|it| [it[0], it[1], it[2], rgba[3]]).or(is_picked.then_some(picked));
    new.inspect(|new| *rgba = *new).is_some()
}

fn vector(ui: &mut Ui, input: &Input, numbers: &mut Vec<f32>) -> bool {
    let before = numbers.len();
    let mut width = input.port_type.width().unwrap_or(before);
    if input.port_type == PortType::Any {
        let name = |index: usize| PortType::VECTORS[index].to_string();
        let mut index = width - 1;
        ComboBox::from_id_salt(&input.name).width(52.0).show_index(
            ui,
            &mut index,
            PortType::VECTORS.len(),
            name,
        );
        width = index + 1;
        ui.spacing_mut().slider_width = (ui.spacing().slider_width - 66.0).max(20.0);
    }
    numbers.resize(width, numbers[before - 1]);
    let is_changed = match numbers.as_mut_slice() {
        [number] => scalar(ui, input, number),
        rgba if rgba.len() == 4 => rgba.first_chunk_mut().is_some_and(|rgb| color(ui, rgb)),
        components => components.iter_mut().fold(false, |is_changed, component| {
            ui.add(DragValue::new(component).speed(0.05).max_decimals(2)).changed() | is_changed
        }),
    };
    numbers.iter_mut().for_each(|number| *number = input.limited(f64::from(*number)) as f32);
    is_changed || (input.port_type == PortType::Any && width != before)
}
