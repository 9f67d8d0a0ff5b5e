//! The handles for directions: an arrow on the water for a heading, and the sun.

use egui::{Color32, Stroke, vec2};
use glam::Vec3;

use super::{Handles, SHADOW, heading_vector};
use crate::editor::preview::camera::tidy;
use crate::editor::theme;

/// In points on screen: the arrow's length and that of its barbs, and the radius and the margin of the sun's dial.
const ARROW: f32 = 110.0;
const BARB: f32 = 22.0;
const DIAL: f32 = 44.0;
const DIAL_MARGIN: f32 = 16.0;
/// The barbs point this many degrees from the arrow's way.
const BARB_HEADING: f32 = 150.0;
/// The arrow stands this share of the way down the picture, where there is water under most cameras.
const ARROW_LEVEL: f32 = 0.72;
/// It takes at most this share of the room under that, so that its grip stays in a low picture.
const ARROW_ROOM: f32 = 0.75;
/// Any distance will do for the sun in the sky, in metres.
const SUN_DISTANCE: f32 = 1000.0;
const SUN_COLOR: Color32 = Color32::from_rgb(255, 226, 110);

impl Handles<'_> {
    pub(super) fn heading(&mut self, input: &str) {
        let (picture, camera) = (self.lens.picture, self.lens.camera);
        let Some(heading) = self.inputs.numbers(input).map(|numbers| numbers[0]) else { return };
        let center = self.lens.on_water(picture.lerp_inside(vec2(0.5, ARROW_LEVEL))).unwrap_or(camera.target);
        let (metres_a_point, wrapped) = (self.lens.scale_at(center), self.wrapping(input));
        let length = ARROW.min((1.0 - ARROW_LEVEL) * ARROW_ROOM * picture.height()) * metres_a_point;
        let tip = center + length * heading_vector(heading);
        let [left, right] = [BARB_HEADING, -BARB_HEADING]
            .map(|it| tip + BARB * metres_a_point * heading_vector(heading + it));
        self.draw_circle(center, length, theme::FAINT_TEXT);
        self.draw_line([center, tip], theme::KEY);
        self.draw_line([left, tip, right], theme::KEY);
        self.drag_input(("Turn", input), [center, tip], theme::KEY, |drag| {
            Some(vec![wrapped(drag.numbers[0] + drag.turn()?)])
        });
    }

    /// It is dragged in the sky, or on a dial that shows the whole sky from below, with the way ahead at its top.
    pub(super) fn sun(&mut self, heading_input: &str, elevation_input: &str) {
        let angle = |input| self.inputs.numbers(input).map(|numbers| numbers[0]);
        let Some((heading, elevation)) = angle(heading_input).zip(angle(elevation_input)) else { return };
        let (lens, node) = (self.lens, self.inputs.node);
        let forward = if lens.is_map { Vec3::NEG_Z } else { lens.camera.axes()[2] };
        let ahead = forward.z.atan2(forward.x).to_degrees();

        let middle = lens.picture.right_top() + vec2(-1.0, 1.0) * (DIAL + DIAL_MARGIN);
        self.painter().circle(middle, DIAL, SHADOW, Stroke::new(1.5, theme::TEXT));
        self.painter().line_segment([middle, middle - vec2(0.0, DIAL)], Stroke::new(1.0, theme::FAINT_TEXT));
        let (sine, cosine) = (heading - ahead).to_radians().sin_cos();
        let on_dial = middle + vec2(sine, -cosine) * DIAL * (1.0 - elevation / 90.0).min(1.2);
        let (rise, level) = elevation.to_radians().sin_cos();
        let in_sky =
            lens.project(lens.camera.eye + SUN_DISTANCE * (level * heading_vector(heading) + rise * Vec3::Y));

        let mut dragged = |label: String, at| {
            let response = self.grip(&label, at, SUN_COLOR)?;
            Some(self.drag_of(&label, &response, Vec3::ZERO, &[])?.pointer)
        };
        let by_sky =
            dragged(format!("Aim the sun of {node}"), in_sky.filter(|_| !lens.is_map)).map(|pointer| {
                let (_, direction) = lens.ray(pointer);
                (direction.z.atan2(direction.x).to_degrees(), direction.y.asin().to_degrees())
            });
        let by_dial = dragged(format!("Dial the sun of {node}"), Some(on_dial)).map(|pointer| {
            let offset = pointer - middle;
            (ahead + offset.x.atan2(-offset.y).to_degrees(), 90.0 * (1.0 - offset.length() / DIAL).max(0.0))
        });
        if let Some((aimed, elevation)) = by_sky.or(by_dial) {
            let nearer_way = (aimed - heading + 180.0).rem_euclid(360.0) - 180.0;
            self.inputs
                .set_numbers(heading_input, &[tidy(self.wrapping(heading_input)(heading + nearer_way))]);
            self.inputs.set_numbers(elevation_input, &[tidy(elevation)]);
        }
    }
}
