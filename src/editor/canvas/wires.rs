//! Wires: the way that each takes round the nodes, drawing them, and finding the one under a node.

use egui::epaint::CubicBezierShape;
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, pos2, vec2};

use super::Canvas;
use super::looks::{Looks, NodeLook};
use crate::editor::edits::End;

/// In a graph of more nodes, wires go straight.
const MOST_AVOIDED: usize = 120;
const MOST_DETOURS: u32 = 4;
/// How near a wire comes to a node, and to another wire that goes round the same one.
const CLEARANCE: (f32, f32) = (9.0, 3.0);

fn curve(from: Pos2, to: Pos2) -> CubicBezierShape {
    let across = to.x - from.x;
    let reach =
        vec2(if across > 0.0 { (0.5 * across).min(220.0) } else { (-0.5 * across).clamp(50.0, 220.0) }, 0.0);
    CubicBezierShape::from_points_stroke(
        [from, from + reach, to - reach, to],
        false,
        Color32::TRANSPARENT,
        Stroke::NONE,
    )
}

pub(super) fn points_along(route: &[Pos2]) -> impl Iterator<Item = Pos2> {
    route
        .windows(2)
        .map(|ends| curve(ends[0], ends[1]))
        .flat_map(|curve| (0..=24).map(move |step| curve.sample(step as f32 / 24.0)))
}

/// The places after `from` at which the wire lies level.
fn route(from: Pos2, to: Pos2, obstacles: &[Rect], clearance: f32, detours: u32) -> Vec<Pos2> {
    let between = obstacles
        .iter()
        .filter(|rect| detours > 0 && from.x + 20.0 < rect.left() && rect.right() + 20.0 < to.x);
    let mut blocking =
        between.filter(|rect| points_along(&[from, to]).any(|point| rect.expand(4.0).contains(point)));
    let Some(rect) = blocking.next() else { return vec![to] };
    let sides = [rect.top() - clearance, rect.bottom() + clearance];
    let cost = |y: f32| (y - from.y).abs() + (y - to.y).abs();
    let y = if cost(sides[0]) <= cost(sides[1]) { sides[0] } else { sides[1] };
    let (enters, leaves) = (pos2(rect.left(), y), pos2(rect.right(), y));
    [
        route(from, enters, obstacles, clearance, detours - 1),
        vec![leaves],
        route(leaves, to, obstacles, clearance, detours - 1),
    ]
    .concat()
}

impl Looks {
    /// Wires do not give way to a node with none, so that it can be dropped on them.
    pub(super) fn route_wires(&mut self) {
        let is_wired =
            |index: usize| self.wires.iter().any(|wire| wire.source.0 == index || wire.reader.0 == index);
        let avoided = self
            .nodes
            .iter()
            .enumerate()
            .filter(|(index, _)| self.nodes.len() <= MOST_AVOIDED && is_wired(*index));
        let obstacles: Vec<_> = avoided.map(|(_, look)| NodeLook::rect(look)).collect();
        for wire in &mut self.wires {
            let from = self.nodes[wire.source.0].socket(false, wire.source.1);
            let to = self.nodes[wire.reader.0].socket(true, wire.reader.1);
            let clearance = CLEARANCE.0 + CLEARANCE.1 * ((wire.source.0 + wire.source.1) % 4) as f32;
            // One with reroute points goes just where it is led.
            let rest = if wire.via.is_empty() {
                route(from, to, &obstacles, clearance, MOST_DETOURS)
            } else {
                [&wire.via[..], &[to]].concat()
            };
            wire.route = [vec![from], rest].concat();
        }
    }
}

impl Canvas {
    pub(super) fn draw_wire(&self, painter: &Painter, route: &[Pos2], color: Color32, width: f32) {
        for ends in route.windows(2) {
            let mut curve = curve(ends[0], ends[1]);
            curve.points = curve.points.map(|point| self.view.to_screen() * point);
            if Rect::from_points(&curve.points).expand(2.0).intersects(self.view.rect) {
                painter.add(Shape::line(
                    curve.flatten(Some(0.3)),
                    Stroke::new((width * self.view.zoom).max(1.0), color),
                ));
            }
        }
    }

    /// Those of the selected nodes stand out, and so does the one that ends at `marked`.
    pub(super) fn draw_wires(&self, painter: &Painter, marked: Option<&End>) {
        for wire in &self.looks.wires {
            let (source, reader) = (&self.looks.nodes[wire.source.0], &self.looks.nodes[wire.reader.0]);
            let color = source.outputs[wire.source.1].color;
            let (color, width) = if marked.is_some_and(|end| *end == reader.end(true, wire.reader.1)) {
                (Color32::WHITE, 5.0)
            } else if self.selection.contains(&source.name) || self.selection.contains(&reader.name) {
                (color, 3.0)
            } else {
                (color.gamma_multiply(0.7), 2.2)
            };
            self.draw_wire(painter, &wire.route, color, width);
        }
    }

    /// The input at the end of the wire that passes nearest to the middle of a rectangle, and through it.
    pub(super) fn wire_under(&self, rect: Rect) -> Option<End> {
        let miss = |route| {
            points_along(route)
                .filter(|point| rect.contains(*point))
                .map(|point| point.distance(rect.center()))
                .reduce(f32::min)
        };
        let crossing = self.looks.wires.iter().filter_map(|wire| Some((wire.reader, miss(&wire.route)?)));
        let ((node, port), _) = crossing.min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(self.looks.nodes[node].end(true, port))
    }
}
