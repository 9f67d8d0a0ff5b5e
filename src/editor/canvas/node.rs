//! One node on screen: its name, ports, thumbnail and messages.

use egui::{
    Align2, Color32, Painter, Rect, Response, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};

use super::looks::{NodeLook, THUMBNAIL, TITLE, WIDTH};
use super::{Canvas, CanvasContext};
use crate::diagnostic::Severity;
use crate::editor::edits::End;
use crate::editor::{theme, widgets};
use crate::library::{Library, PortType, Varies};

const INSET: f32 = 11.0;
/// Below this zoom no text can be read.
const LEAST_LEGIBLE: f32 = 0.22;

impl Canvas {
    /// Returns the node's own response, and the port at which a drag has begun.
    pub(super) fn show_node(
        &mut self,
        ui: &mut Ui,
        index: usize,
        is_detailed: bool,
        around: &CanvasContext,
        library: &Library,
    ) -> (Option<Response>, Option<End>) {
        let (look, zoom, id) = (&self.looks.nodes[index], self.view.zoom, self.widget.id_of(index));
        let rect = self.view.to_screen() * look.rect();
        let said = around.diagnostics.get(&look.name).map_or(&[][..], Vec::as_slice);
        let is_faulty =
            look.manifest.is_none() || said.iter().any(|(severity, _)| *severity == Severity::Error);
        let color = if is_faulty { theme::FAULTY_NODE } else { look.color };
        let (painter, radius) = (ui.painter().clone(), 4.0 * zoom);
        if self.selection.contains(&look.name) {
            painter.rect_stroke(rect, radius, Stroke::new(2.0, theme::SELECTED), StrokeKind::Outside);
        }
        let (response, pulled) = if is_detailed && !look.is_collapsed {
            let pulled = self.widget.show(ui, index, rect.min, zoom, color);
            (ui.ctx().read_response(id), pulled.map(|(is_input, port)| look.end(is_input, port)))
        } else {
            painter.rect_filled(rect, radius, color);
            (Some(ui.interact(rect, id, Sense::click_and_drag())), None)
        };
        if zoom >= LEAST_LEGIBLE {
            self.draw_title(ui, look, is_detailed, around);
        }
        if is_detailed {
            self.draw_messages(&painter, rect, said);
        }
        if is_detailed && !look.is_collapsed {
            self.draw_ports(ui, look, library);
            self.draw_thumbnail(&painter, look, around);
            if self.show_expander(ui, look) && !self.expanded.remove(&look.name) {
                self.expanded.insert(look.name.clone());
            }
        }
        if look.is_bypassed {
            painter.rect_filled(rect, radius, theme::CANVAS.gamma_multiply(0.62));
        }
        (response, pulled)
    }

    fn draw_title(&self, ui: &Ui, look: &NodeLook, is_detailed: bool, around: &CanvasContext) {
        let bar = self.view.to_screen()
            * Rect::from_min_size(look.at, vec2(WIDTH, TITLE)).shrink2(vec2(INSET, 0.0));
        let painter = ui.painter().with_clip_rect(bar);
        let font = self.view.font(if is_detailed { 14.0 } else { 22.0 });
        let name = painter.text(bar.left_center(), Align2::LEFT_CENTER, &look.name, font, Color32::WHITE);
        if !is_detailed {
            return;
        }
        ui.interact(bar, ui.id().with(&look.name), Sense::hover())
            .widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, format!("node {}", look.name)));
        let kind = painter.layout_no_wrap(
            look.title.clone(),
            self.view.font(10.5),
            theme::TEXT.gamma_multiply(0.75),
        );
        if name.width() + kind.size().x + 4.0 < bar.width() {
            painter.galley(
                Align2::RIGHT_CENTER.anchor_size(bar.right_center(), kind.size()).min,
                kind,
                theme::TEXT,
            );
        }
        let badges = [
            (around.shown.as_ref() == Some(&look.name), "in preview", theme::SELECTED),
            (look.overrides, "overrides built-in", theme::WARNING),
            (look.is_bypassed, "bypassed", theme::FAINT_TEXT),
        ];
        let mut corner = bar.left_top() - vec2(0.0, 3.0);
        for (_, text, color) in badges.into_iter().filter(|badge| badge.0) {
            let badge = ui.painter().text(corner, Align2::LEFT_BOTTOM, text, self.view.font(10.5), color);
            ui.interact(badge, ui.id().with((&look.name, text)), Sense::hover())
                .widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text));
            corner.x = badge.right() + 8.0 * self.view.zoom;
        }
    }

    fn draw_ports(&self, ui: &Ui, look: &NodeLook, library: &Library) {
        let ports = [true, false]
            .into_iter()
            .flat_map(|is_input| look.ports(is_input).iter().map(move |port| (is_input, port)));
        for (row, (is_input, port)) in ports.enumerate() {
            let whole = self.view.to_screen() * look.row(row);
            let rect = whole.shrink2(vec2(INSET * self.view.zoom, 0.0));
            let (place, align) = if is_input {
                (rect.left_center(), Align2::LEFT_CENTER)
            } else {
                (rect.right_center(), Align2::RIGHT_CENTER)
            };
            let color = if port.color == theme::ERROR { theme::ERROR } else { theme::TEXT };
            ui.painter().text(place, align, &port.name, self.view.font(12.5), color);
            // A ring takes one value a tick, where a disc takes a field.
            if port.varies.is_some_and(|varies| varies != Varies::Field) {
                ui.painter().circle_filled(whole.left_center(), 3.0 * self.view.zoom, theme::CANVAS);
            }
            let response = ui.interact(whole, ui.id().with((&look.name, row)), Sense::hover());
            let side = if is_input { "input" } else { "output" };
            response.widget_info(|| {
                WidgetInfo::labeled(WidgetType::Other, true, format!("{side} {}.{}", look.name, port.name))
            });
            response.on_hover_ui(|ui| drop(ui.label(tooltip(look, is_input, &port.name, library))));
        }
    }

    fn show_expander(&self, ui: &Ui, look: &NodeLook) -> bool {
        let Some(hidden) = look.hidden else { return false };
        let row = self.view.to_screen() * look.row(look.port_rows()).shrink2(vec2(INSET, 0.0));
        let text = if hidden == 0 { "fewer inputs".to_owned() } else { format!("{hidden} more inputs") };
        let rect = row.with_max_x(row.center().x);
        let response = ui.interact(rect, ui.id().with((&look.name, "more")), Sense::click());
        let color = if response.hovered() { Color32::WHITE } else { theme::FAINT_TEXT };
        ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, &text, self.view.font(11.0), color);
        response.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Button, true, format!("{text} of {}", look.name))
        });
        response.clicked()
    }

    fn draw_thumbnail(&self, painter: &Painter, look: &NodeLook, around: &CanvasContext) {
        if !look.has_thumbnail {
            return;
        }
        let corner = look.row(look.rows()).min + vec2(7.0, 2.0);
        let rect = self.view.to_screen() * Rect::from_min_size(corner, vec2(WIDTH - 14.0, THUMBNAIL));
        painter.rect_filled(rect, 0.0, theme::CANVAS);
        match around.thumbnails.get(&look.name) {
            Some(Some(texture)) => {
                // Cropped to fit.
                let share = rect.size() / texture.size_vec2();
                let window = Rect::from_center_size([0.5; 2].into(), share / share.max_elem());
                painter.image(texture.id(), rect, window, Color32::WHITE);
            }
            Some(None) => drop(painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                "not running",
                self.view.font(11.0),
                theme::FAINT_TEXT,
            )),
            None => {}
        }
    }

    fn draw_messages(&self, painter: &Painter, node: Rect, said: &[(Severity, String)]) {
        let mut corner = node.left_bottom() + vec2(2.0, 4.0) * self.view.zoom;
        for (severity, message) in said.iter().take(2) {
            let color = theme::severity_color(*severity);
            let text = painter.layout(message.clone(), self.view.font(11.0), color, 1.2 * node.width());
            let rect = Rect::from_min_size(corner, text.size());
            painter.rect_filled(rect, 0.0, theme::CANVAS.gamma_multiply(0.85));
            painter.galley(corner, text, color);
            corner.y = rect.bottom();
        }
    }
}

fn tooltip(look: &NodeLook, is_input: bool, name: &str, library: &Library) -> String {
    let described = look.manifest.as_ref().and_then(|manifest| {
        if is_input {
            let input = manifest.input_named(name)?;
            return Some((widgets::tooltip(input), &input.port_type));
        }
        let output = &manifest.outputs[manifest.output(name)?];
        Some((format!("{name} ({})\n{}", output.port_type, output.doc), &output.port_type))
    });
    match described {
        Some((text, PortType::Interface(name))) if let Ok(found) = library.interface(name) => {
            format!("{text}\n\n{name}: {}", found.doc)
        }
        Some((text, _)) => text,
        None => "The node's kind has no such port. Its wire is kept until you drag it off.".into(),
    }
}
