//! The labelled boxes behind nodes.

use egui::{Align2, Color32, CursorIcon, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};

use super::Canvas;
use super::gestures::Gesture;
use crate::editor::theme;
use crate::graph::{Frame, Graph};

const LABEL_HEIGHT: f32 = 30.0;
const LEAST_SIZE: [f32; 2] = [120.0, 60.0];

pub(super) fn rect_of(frame: &Frame) -> Rect {
    Rect::from_min_size(frame.at.into(), frame.size.into())
}

pub(super) fn frame_round(label: String, nodes: Rect) -> Frame {
    let rect = nodes.expand(18.0).with_min_y(nodes.top() - LABEL_HEIGHT - 14.0);
    Frame { label, at: rect.min.round().into(), size: rect.size().round().into() }
}

impl Canvas {
    /// A frame is moved by its label, with the nodes inside it, and sized by its corner.
    pub(super) fn show_frames(&mut self, ui: &Ui, graph: &mut Graph) {
        for index in 0..graph.frames.len() {
            let whole = rect_of(&graph.frames[index]);
            let rect = self.view.to_screen() * whole;
            let bar = rect.with_max_y(rect.top() + LABEL_HEIGHT * self.view.zoom);
            let edge = if self.selected_frame == Some(index) {
                theme::SELECTED
            } else {
                Color32::from_white_alpha(14)
            };
            ui.painter().rect(
                rect,
                6.0 * self.view.zoom,
                Color32::from_white_alpha(6),
                Stroke::new(1.0, edge),
                StrokeKind::Inside,
            );
            let (start, label) =
                (bar.left_center() + vec2(18.0 * self.view.zoom, 0.0), &graph.frames[index].label);
            ui.painter().with_clip_rect(bar).text(
                start,
                Align2::LEFT_CENTER,
                label,
                self.view.font(17.0),
                theme::FAINT_TEXT,
            );

            let handle = ui.interact(bar, ui.id().with(("frame", index)), Sense::click_and_drag());
            handle.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, format!("frame {label}")));
            if handle.clicked() || handle.drag_started() {
                self.selection = Default::default();
                self.selected_frame = Some(index);
            }
            if handle.drag_started_by(egui::PointerButton::Primary) {
                let inside = self.looks.nodes.iter().filter(|look| whole.contains(look.rect().center()));
                let nodes = inside.map(|look| (look.name.clone(), look.at)).collect();
                self.gesture = Some(Gesture::Moving {
                    nodes,
                    frame: Some((index, whole.min)),
                    grabbed: self.pressed_at(ui),
                });
            }
            let corner = Rect::from_center_size(rect.max, vec2(16.0, 16.0));
            let corner = ui
                .interact(corner, handle.id.with("corner"), Sense::drag())
                .on_hover_cursor(CursorIcon::ResizeNwSe);
            if corner.dragged()
                && let Some(pointer) = corner.interact_pointer_pos()
            {
                graph.frames[index].size =
                    (self.view.under(pointer) - whole.min).max(LEAST_SIZE.into()).round().into();
            }
        }
    }
}
