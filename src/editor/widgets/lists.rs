//! Widgets for curves, ramps and lists of points: a picture with handles, over a row of numbers for each.

use egui::{Button, Color32, DragValue, Pos2, Rect, Rgba, Sense, Shape, Stroke, Ui, pos2, vec2};

use crate::editor::theme;
use crate::graph::{Value, decimal};
use crate::library::{Input, PortType};

const HANDLE_RADIUS: f32 = 4.5;

/// Returns the new list if the artist changes it.
pub(super) fn edit(ui: &mut Ui, input: &Input, before: Vec<Vec<f32>>) -> Option<Value> {
    let mut rows = before.clone();
    ui.push_id(&input.name, |ui| {
        ui.vertical(|ui| {
            plot(ui, &input.port_type, &mut rows);
            numbers(ui, &input.port_type, &mut rows);
        })
    });
    let value = |row: &Vec<f32>| match input.port_type {
        PortType::Ramp => Value::List(vec![Value::Number(decimal(row[0])), Value::from_f32s(&row[1..])]),
        _ => Value::from_f32s(row),
    };
    (rows != before).then(|| Value::List(rows.iter().map(value).collect()))
}

fn color_of(row: &[f32]) -> Color32 {
    Rgba::from_rgb(row[1], row[2], row[3]).into()
}

/// Drag a handle to move it, and double-click to add one. A path is seen from above.
fn plot(ui: &mut Ui, list: &PortType, rows: &mut Vec<Vec<f32>>) {
    let is_ramp = *list == PortType::Ramp;
    let size = vec2(ui.available_width(), if is_ramp { 26.0 } else { 110.0 });
    let (frame, response) = ui.allocate_exact_size(size, Sense::click());
    let up = if *list == PortType::Points { 2 } else { 1 };
    let place = |row: &Vec<f32>| pos2(row[0], if is_ramp { 0.5 } else { row[up] });

    // The view holds still during a drag, or it would run away from the pointer.
    let fitted = rows
        .iter()
        .map(place)
        .fold(Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0), |all, at| all | Rect::from_pos(at));
    let held =
        if ui.ctx().dragged_id().is_some() { ui.data(|data| data.get_temp(response.id)) } else { None };
    let bounds = held.unwrap_or(fitted);
    ui.data_mut(|data| data.insert_temp(response.id, bounds));
    let mut inner = frame.shrink(HANDLE_RADIUS + 1.0);
    if *list == PortType::Curve {
        std::mem::swap(&mut inner.min.y, &mut inner.max.y);
    }
    let to_screen = egui::emath::RectTransform::from_to(bounds, inner);
    let to_row = |row: &mut Vec<f32>, pointer: Pos2| {
        let at = to_screen.inverse() * pointer;
        row[0] = (at.x * 1000.0).round() / 1000.0;
        if !is_ramp {
            row[up] = (at.y * 1000.0).round() / 1000.0;
        }
    };

    let painter = ui.painter_at(frame);
    painter.rect_filled(frame, 3.0, theme::CANVAS);
    let handles: Vec<_> = rows.iter().map(|row| to_screen * place(row)).collect();
    if let (true, Some((first, last))) = (is_ramp, rows.first().zip(rows.last())) {
        let stops = handles.iter().map(|at| at.x).zip(rows.iter());
        let mut mesh = egui::Mesh::default();
        for ((x, row), index) in
            [(frame.left(), first)].into_iter().chain(stops).chain([(frame.right(), last)]).zip(0u32..)
        {
            mesh.colored_vertex(pos2(x, frame.top()), color_of(row));
            mesh.colored_vertex(pos2(x, frame.bottom()), color_of(row));
            mesh.indices.extend(
                (index > 0)
                    .then(|| [0, 1, 2, 1, 2, 3].map(|corner| 2 * index - 2 + corner))
                    .into_iter()
                    .flatten(),
            );
        }
        painter.add(mesh);
    } else {
        painter.add(Shape::line(handles.clone(), Stroke::new(1.5, theme::FAINT_TEXT)));
    }
    for (index, &at) in handles.iter().enumerate() {
        let handle =
            ui.interact(Rect::from_center_size(at, [14.0; 2].into()), response.id.with(index), Sense::drag());
        painter.circle(at, HANDLE_RADIUS, theme::TEXT, Stroke::new(1.5, theme::CANVAS));
        if handle.dragged()
            && let Some(pointer) = handle.interact_pointer_pos()
        {
            to_row(&mut rows[index], pointer);
            keep_in_order(list, rows, index);
        }
    }
    if response.double_clicked()
        && let Some(pointer) = response.interact_pointer_pos()
    {
        let mut row = next_row(list, rows);
        to_row(&mut row, pointer);
        rows.push(row);
    }
}

/// Rows are sorted when read, so one that passed its neighbour would change places under the pointer.
fn keep_in_order(list: &PortType, rows: &mut [Vec<f32>], index: usize) {
    if *list != PortType::Points {
        let low = index.checked_sub(1).map_or(f32::MIN, |before| rows[before][0]);
        rows[index][0] = rows[index][0].max(low).min(rows.get(index + 1).map_or(f32::MAX, |after| after[0]));
    }
}

fn next_row(list: &PortType, rows: &[Vec<f32>]) -> Vec<f32> {
    rows.last().cloned().unwrap_or_else(|| match list {
        PortType::Curve => vec![0.0; 2],
        PortType::Ramp => vec![0.0, 1.0, 1.0, 1.0, 1.0],
        _ => vec![0.0; 3],
    })
}

fn numbers(ui: &mut Ui, list: &PortType, rows: &mut Vec<Vec<f32>>) {
    let mut removed = None;
    for index in 0..rows.len() {
        ui.horizontal(|ui| {
            let typed = if *list == PortType::Ramp { 1 } else { rows[index].len() };
            let (numbers, color) = rows[index].split_at_mut(typed);
            for number in numbers {
                ui.add(DragValue::new(number).speed(0.01).range(-1e9..=1e9).clamp_existing_to_range(false));
            }
            if let Some(rgb) = color.first_chunk_mut() {
                super::color(ui, rgb);
            }
            if ui.add(Button::new("×").small()).on_hover_text("Remove this point").clicked() {
                removed = Some(index);
            }
        });
        keep_in_order(list, rows, index);
    }
    removed.map(|index| rows.remove(index));
    if ui.small_button("Add a point").clicked() {
        let mut row = next_row(list, rows);
        row[0] += if rows.is_empty() { 0.0 } else { 1.0 };
        rows.push(row);
    }
}
