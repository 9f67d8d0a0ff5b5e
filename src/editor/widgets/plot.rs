//! A curve that a node reports.

use egui::{Align2, FontId, Rect, Sense, Shape, Stroke, Ui, emath::RectTransform, pos2, vec2};

use crate::editor::theme;
use crate::engine::Plot;
use crate::text::rounded;

pub(in crate::editor) fn plot(ui: &mut Ui, plot: &Plot) {
    ui.small(&plot.caption);
    let (frame, response) = ui.allocate_exact_size(vec2(ui.available_width(), 96.0), Sense::hover());
    let points: Vec<_> =
        plot.points.iter().map(|&[x, y]| pos2(x, y)).filter(|point| point.is_finite()).collect();
    let bounds = Rect::from_points(&points) | Rect::from_min_size(pos2(0.0, 0.0), vec2(1e-12, 1e-12));
    let inner = frame.shrink(6.0);
    let to_screen =
        RectTransform::from_to(bounds, Rect::from_min_max(inner.left_bottom(), inner.right_top()));
    let painter = ui.painter_at(frame);
    painter.rect_filled(frame, 3.0, theme::CANVAS);
    painter.add(Shape::line(
        points.iter().map(|point| to_screen * *point).collect(),
        Stroke::new(1.5, theme::SELECTED),
    ));
    let nearest = |x: f32| {
        points
            .iter()
            .min_by(|a, b| ((to_screen * **a).x - x).abs().total_cmp(&((to_screen * **b).x - x).abs()))
    };
    // The point under the cursor, or else the highest.
    if let Some(point) = response
        .hover_pos()
        .map_or(points.iter().max_by(|a, b| a.y.total_cmp(&b.y)), |cursor| nearest(cursor.x))
    {
        painter.circle_filled(to_screen * *point, 3.0, theme::TEXT);
        let text = format!("{} at {}", rounded(point.y), rounded(point.x));
        painter.text(inner.right_top(), Align2::RIGHT_TOP, text, FontId::proportional(11.0), theme::TEXT);
    }
}
