//! A line of points on the water. A drag moves a point, a right click removes it, and a click elsewhere adds one.

use glam::Vec3;

use super::{Handles, toolbar};
use crate::editor::preview::camera::tidy;
use crate::editor::{theme, widgets};
use crate::graph::Value;
use crate::library::{MAX_ROWS, Setting};

/// A click this near to the line, in points on screen, adds its point there, and not at the end.
const INSERTION_REACH: f32 = 10.0;

impl Handles<'_> {
    pub(super) fn line(&mut self, input: &str, closed: Option<&str>) {
        let Some(Setting::Rows(rows)) = self.inputs.setting(input) else { return };
        let before: Vec<_> = rows.iter().map(|row| Vec3::from_slice(row)).collect();
        // A point that has only X and Z is shown on the water.
        let sea_level = self.lens.camera.sea_level;
        let mut shown: Vec<_> =
            before.iter().map(|&it| if it.y == 0.0 { it.with_y(sea_level) } else { it }).collect();
        if closed.and_then(|input| self.inputs.setting(input)) == Some(Setting::Bool(true)) {
            shown.extend(shown.first().copied());
        }
        self.draw_line(shown.iter().copied(), theme::SELECTED);

        let mut points = before.clone();
        for (index, (point, &at)) in before.iter().zip(&shown).enumerate() {
            let label = format!("Point {} of {}", index + 1, self.inputs.node);
            let color = if index == 0 { theme::KEY } else { theme::SELECTED };
            let Some(response) = self.grip(&label, self.lens.project(at), color) else { continue };
            if response.secondary_clicked() {
                points.remove(index);
            } else if let Some(drag) = self.drag_of(&label, &response, at, &point.to_array())
                && let Some([from, to]) = drag.offsets(Vec3::Y)
            {
                points[index] = (Vec3::from_slice(&drag.numbers) + (to - from).with_y(0.0)).map(tidy);
            }
        }
        if let Some(pointer) =
            self.picture.interact_pointer_pos().filter(|_| self.is_clicked && points.len() < MAX_ROWS)
            && let Some(place) = self.lens.on_water(pointer)
        {
            let legs = shown.windows(2).map(|ends| self.lens.segment([ends[0], ends[1]])).enumerate();
            let misses =
                legs.filter_map(|(leg, ends)| Some((leg, widgets::distance_to_segment(ends?, pointer))));
            let nearest =
                misses.filter(|(_, miss)| *miss < INSERTION_REACH).min_by(|a, b| a.1.total_cmp(&b.1));
            points.insert(nearest.map_or(points.len(), |(leg, _)| leg + 1), place.with_y(0.0).map(tidy));
        }
        toolbar(self.ui, self.lens.picture, |ui| {
            if ui.button("Clear the points").clicked() {
                points.clear();
            }
            ui.weak("Click to add a point, and right-click one to remove it.");
        });

        if points != before {
            let row = |point: &Vec3| match point.y {
                0.0 => Value::from_f32s(&[point.x, point.z]),
                _ => Value::from_f32s(&point.to_array()),
            };
            self.inputs.set(input, Value::List(points.iter().map(row).collect()));
        }
    }
}
