//! Reroute points, which lead a wire where the artist wants it. They belong to the input that it ends at.

use egui::{Pos2, Rect, Response, Sense, Stroke, Ui, WidgetInfo, WidgetType};

use super::wires::points_along;
use super::{Canvas, is_plain_drag};
use crate::editor::theme;
use crate::graph::Graph;

/// In points on screen: how near a double click must come to a wire, and the half-width of a point's grip.
const REACH: f32 = 9.0;
const GRIP: f32 = 7.0;
/// At a zoom of 1.
const RADIUS: f32 = 4.5;

impl Canvas {
    /// A double click on a wire adds one.
    pub(super) fn add_reroute(&self, background: &Response, graph: &mut Graph) {
        let Some(pointer) = background.interact_pointer_pos().filter(|_| background.double_clicked()) else {
            return;
        };
        let here = self.view.under(pointer);
        let legs = self
            .looks
            .wires
            .iter()
            .flat_map(|wire| wire.route.windows(2).enumerate().map(move |leg| (wire, leg)));
        let misses = legs.map(|(wire, (leg, ends))| (wire, leg, distance_to(ends, here)));
        let Some((wire, leg, _)) =
            misses.filter(|it| it.2 * self.view.zoom < REACH).min_by(|a, b| a.2.total_cmp(&b.2))
        else {
            return;
        };
        let passed = wire.via.iter().filter(|point| wire.route[..=leg].contains(point)).count();
        let end = self.looks.nodes[wire.reader.0].end(true, wire.reader.1);
        if let Some(node) = graph.nodes.get_mut(&end.node) {
            node.via.entry(end.port).or_default().insert(passed, here.round().into());
        }
    }

    /// A drag moves one, and a right click removes it.
    pub(super) fn show_reroutes(&self, ui: &Ui, graph: &mut Graph) {
        for wire in self.looks.wires.iter().filter(|wire| !wire.via.is_empty()) {
            let end = self.looks.nodes[wire.reader.0].end(true, wire.reader.1);
            let color = self.looks.nodes[wire.source.0].outputs[wire.source.1].color;
            let Some(via) = graph.nodes.get_mut(&end.node).map(|node| &mut node.via) else { continue };
            for (index, &point) in wire.via.iter().enumerate() {
                let (center, label) =
                    (self.view.to_screen() * point, format!("reroute {} of {}", index + 1, end.reference()));
                let grip = Rect::from_center_size(center, [2.0 * GRIP; 2].into());
                let response = ui.interact(grip, ui.id().with(&label), Sense::click_and_drag());
                response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, &label));
                let outline =
                    Stroke::new(1.5, if response.hovered() { theme::SELECTED } else { theme::CANVAS });
                ui.painter().circle(center, (RADIUS * self.view.zoom).max(2.0), color, outline);

                let Some(points) = via.get_mut(&end.port).filter(|points| index < points.len()) else {
                    continue;
                };
                if response.secondary_clicked() {
                    points.remove(index);
                    via.retain(|_, points| !points.is_empty());
                } else if let Some(pointer) =
                    response.interact_pointer_pos().filter(|_| response.dragged() && is_plain_drag(ui))
                {
                    points[index] = self.view.under(pointer).round().into();
                }
            }
        }
    }
}

fn distance_to(route: &[Pos2], point: Pos2) -> f32 {
    let along: Vec<_> = points_along(route).collect();
    along
        .windows(2)
        .map(|ends| crate::editor::widgets::distance_to_segment([ends[0], ends[1]], point))
        .fold(f32::MAX, f32::min)
}

/// For when some nodes have moved by an offset: the points of the wires between them go along.
pub(super) fn move_reroutes(graph: &mut Graph, is_moved: impl Fn(&str) -> bool, by: egui::Vec2) {
    for (_, node) in graph.nodes.iter_mut().filter(|(name, _)| is_moved(name)) {
        for (input, points) in &mut node.via {
            if node.wires.get(input).and_then(|source| source.node()).is_some_and(&is_moved) {
                points.iter_mut().for_each(|point| *point = (Pos2::from(*point) + by).into());
            }
        }
    }
}
