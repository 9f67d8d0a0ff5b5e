//! The preview's camera. Moving it is no edit, until the artist keeps the view.

use egui::{Key, PointerButton, Rect, Response, Ui};
use glam::Vec3;

use crate::engine::CameraPose;
use crate::graph::{Graph, Value};
use crate::library::scene_numbers;

const RADIANS_A_POINT: f32 = 0.006;
const ZOOM_A_POINT: f32 = 0.003;
/// Orbiting and zooming keep the eye this far above the sea level, in metres, unless it has been flown lower.
const LEAST_HEIGHT: f32 = 0.5;
/// The least and the greatest distance from the eye to its target, in metres.
const DISTANCES: (f32, f32) = (0.5, 20_000.0);
/// In a second it flies this share of that distance, but at least so many metres. Shift multiplies that.
const FLYING_SHARE: f32 = 0.6;
const LEAST_FLYING_SPEED: f32 = 2.0;
const HURRY: f32 = 4.0;
/// What is framed fills this share of the picture's height.
const FRAMED_SHARE: f32 = 0.8;

/// Each pair goes forwards and backwards along one of the camera's right, the world's up, and the camera's forward.
pub(super) const FLYING_KEYS: [[Key; 2]; 3] = [[Key::D, Key::A], [Key::E, Key::Q], [Key::W, Key::S]];

/// It must agree with `spume/camera.wgsl`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Camera {
    pub eye: Vec3,
    pub target: Vec3,
    /// The vertical field of view, in degrees.
    pub fov: f32,
    /// What is at the top of the picture. Only a camera node rolls it.
    up: Vec3,
    pub sea_level: f32,
}

/// To the millimetre, which keeps a file readable.
pub(super) fn tidy(number: f32) -> f32 {
    (number * 1000.0).round() / 1000.0
}

impl Camera {
    /// The scene's own.
    pub fn of(graph: &Graph) -> Self {
        let setting = |name: &str| Vec3::from_slice(&scene_numbers(graph, name));
        Self {
            eye: setting("camera_position"),
            target: setting("camera_target"),
            fov: setting("camera_fov").x,
            up: Vec3::Y,
            sea_level: setting("sea_level").x,
        }
    }

    pub fn posed(self, pose: &CameraPose) -> Self {
        Self {
            eye: pose.eye,
            target: pose.target,
            fov: tidy(2.0 * pose.reach.atan().to_degrees()),
            up: pose.up,
            ..self
        }
    }

    pub fn shifted(self, by: Vec3) -> Self {
        Self { eye: self.eye + by, target: self.target + by, ..self }
    }

    pub fn write(&self, graph: &mut Graph) {
        for (name, point) in [("camera_position", self.eye), ("camera_target", self.target)] {
            graph.set_scene(name, Value::from_f32s(&point.map(tidy).to_array()));
        }
        if self.fov != Self::of(graph).fov {
            graph.set_scene("camera_fov", Value::from_f32s(&[self.fov]));
        }
    }

    /// Right, up and forward.
    pub fn axes(&self) -> [Vec3; 3] {
        let forward = (self.target - self.eye).normalize_or(Vec3::NEG_Z);
        let right = forward.cross(self.up).normalize_or(Vec3::X);
        [right, right.cross(forward), forward]
    }

    /// The tangent of half the field of view.
    pub fn reach(&self) -> f32 {
        (self.fov / 2.0).to_radians().tan()
    }

    /// The metres that a point on screen covers at the target.
    pub fn scale(&self, picture: Rect) -> f32 {
        2.0 * self.eye.distance(self.target).max(0.01) * self.reach() / picture.height()
    }

    /// Dragging orbits, and with the middle button, with Shift or on a map it slides. The wheel zooms.
    pub fn moved(self, ui: &Ui, response: &Response, is_map: bool) -> Option<Self> {
        let scroll =
            if response.contains_pointer() { ui.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
        let drag = response.drag_delta();
        if scroll == 0.0 && drag == egui::Vec2::ZERO {
            return None;
        }
        let (mut target, arm) = (self.target, self.eye - self.target);
        let distance = (arm.length() * (-scroll * ZOOM_A_POINT).exp()).clamp(DISTANCES.0, DISTANCES.1);
        let (mut yaw, mut pitch) = (arm.x.atan2(arm.z), arm.y.atan2(arm.x.hypot(arm.z)));
        if is_map || response.dragged_by(PointerButton::Middle) || ui.input(|input| input.modifiers.shift) {
            let (sine, cosine) = if is_map { (0.0, 1.0) } else { yaw.sin_cos() };
            target -= (Vec3::new(cosine, 0.0, -sine) * drag.x + Vec3::new(sine, 0.0, cosine) * drag.y)
                * self.scale(response.rect);
        } else {
            yaw -= drag.x * RADIANS_A_POINT;
            pitch += drag.y * RADIANS_A_POINT;
        }
        if self.eye.y > self.sea_level {
            let lowest = ((self.sea_level + LEAST_HEIGHT).min(self.eye.y) - target.y) / distance;
            pitch = pitch.max(lowest.clamp(-1.0, 1.0).asin());
        }
        let pitch = pitch.clamp(-1.55, 1.55);
        let eye =
            target + distance * Vec3::new(pitch.cos() * yaw.sin(), pitch.sin(), pitch.cos() * yaw.cos());
        Some(Self { eye, target, up: Vec3::Y, ..self })
    }

    /// `None` while none of the `FLYING_KEYS` is down.
    pub fn flown(self, input: &egui::InputState) -> Option<Self> {
        let pressed = |key| f32::from(input.key_down(key) && !input.modifiers.command);
        let [aside, rise, ahead] =
            FLYING_KEYS.map(|[forwards, backwards]| pressed(forwards) - pressed(backwards));
        let [right, _, forward] = self.axes();
        let way = (aside * right + rise * Vec3::Y + ahead * forward).try_normalize()?;
        let speed = (FLYING_SHARE * self.eye.distance(self.target)).max(LEAST_FLYING_SPEED);
        let hurry = if input.modifiers.shift { HURRY } else { 1.0 };
        Some(Self { up: Vec3::Y, ..self.shifted(way * speed * hurry * input.stable_dt.min(0.1)) })
    }

    /// From the same side.
    pub fn framing(self, center: Vec3, radius: f32) -> Self {
        let distance = (radius / (FRAMED_SHARE * self.reach())).clamp(DISTANCES.0, DISTANCES.1);
        Self { eye: center - distance * self.axes()[2], target: center, up: Vec3::Y, ..self }
    }
}
