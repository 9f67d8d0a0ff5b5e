//! The preview's camera. Moving it is no edit, until the artist keeps the view.

use egui::{PointerButton, Pos2, Rect, Response, Ui, vec2};
use glam::{Vec2, Vec3};

use crate::graph::{Graph, Value};
use crate::library::scene_numbers;

const RADIANS_A_POINT: f32 = 0.006;
const STIRRING_RADIANS: f32 = 0.045;
const ZOOM_A_POINT: f32 = 0.003;
/// Orbiting and zooming keep the eye this far above the sea level, in metres.
const LEAST_HEIGHT: f32 = 0.5;
/// Lines are cut this far ahead of the eye, in metres.
const NEAR: f32 = 0.1;

/// It must agree with `spume/camera.wgsl`, and as a map with `probes/map.wgsl`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Camera {
    pub eye: Vec3,
    pub target: Vec3,
    /// The tangent of half the vertical field of view.
    reach: f32,
    sea_level: f32,
}

impl Camera {
    pub fn of(graph: &Graph) -> Self {
        let setting = |name: &str| Vec3::from_slice(&scene_numbers(graph, name));
        let reach = (setting("camera_fov").x / 2.0).to_radians().tan();
        Self {
            eye: setting("camera_position"),
            target: setting("camera_target"),
            reach,
            sea_level: setting("sea_level").x,
        }
    }

    pub fn write(&self, graph: &mut Graph) {
        for (name, point) in [("camera_position", self.eye), ("camera_target", self.target)] {
            graph.set_scene(name, Value::from_f32s(&((point * 1000.0).round() / 1000.0).to_array()));
        }
    }

    /// Right, up and forward.
    fn axes(&self) -> [Vec3; 3] {
        let forward = (self.target - self.eye).normalize_or(Vec3::NEG_Z);
        let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
        [right, right.cross(forward), forward]
    }

    /// The metres that a point on screen covers at the target.
    pub fn scale(&self, picture: Rect) -> f32 {
        2.0 * self.eye.distance(self.target).max(0.01) * self.reach / picture.height()
    }

    /// X and Z where a place in the picture meets the sea level, and a radius that suits its distance.
    pub fn water_under(&self, picture: Rect, at: Pos2) -> Option<[f32; 3]> {
        let ([right, up, forward], aside) =
            (self.axes(), (at - picture.center()) * 2.0 / picture.height() * self.reach);
        let ray = forward + aside.x * right - aside.y * up;
        let range = Some((self.sea_level - self.eye.y) / ray.y).filter(|range| (0.0..1e5).contains(range))?;
        let place = self.eye + range * ray;
        Some([place.x, place.z, STIRRING_RADIANS * range])
    }

    /// Where a line at the sea level falls in the picture.
    pub fn project(&self, picture: Rect, line: [Vec2; 2], is_map: bool) -> Option<[Pos2; 2]> {
        if is_map {
            return Some(line.map(|end| {
                picture.center() + vec2(end.x - self.target.x, end.y - self.target.z) / self.scale(picture)
            }));
        }
        let [a, b] = line.map(|end| {
            Vec3::from(self.axes().map(|axis| axis.dot(Vec3::new(end.x, self.sea_level, end.y) - self.eye)))
        });
        let cut = |end: Vec3, other: Vec3| {
            if end.z < NEAR { end.lerp(other, (NEAR - end.z) / (other.z - end.z)) } else { end }
        };
        let on_screen = |end: Vec3| {
            picture.center() + vec2(end.x, -end.y) / (end.z * self.reach) * picture.height() / 2.0
        };
        (a.z.max(b.z) > NEAR).then(|| [cut(a, b), cut(b, a)].map(on_screen))
    }

    /// Dragging orbits, and with the middle button, with Shift or on a map it slides. The wheel zooms.
    pub fn moved(self, ui: &Ui, response: &Response, is_map: bool) -> Option<Self> {
        let scroll = if response.hovered() { ui.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
        let drag = response.drag_delta();
        if scroll == 0.0 && drag == egui::Vec2::ZERO {
            return None;
        }
        let (mut target, arm) = (self.target, self.eye - self.target);
        let distance = (arm.length() * (-scroll * ZOOM_A_POINT).exp()).clamp(0.5, 20_000.0);
        let (mut yaw, mut pitch) = (arm.x.atan2(arm.z), arm.y.atan2(arm.x.hypot(arm.z)));
        if is_map || response.dragged_by(PointerButton::Middle) || ui.input(|input| input.modifiers.shift) {
            let (sine, cosine) = if is_map { (0.0, 1.0) } else { yaw.sin_cos() };
            target -= (Vec3::new(cosine, 0.0, -sine) * drag.x + Vec3::new(sine, 0.0, cosine) * drag.y)
                * self.scale(response.rect);
        } else {
            yaw -= drag.x * RADIANS_A_POINT;
            pitch += drag.y * RADIANS_A_POINT;
        }
        let lowest = (self.sea_level + LEAST_HEIGHT - target.y) / distance;
        let pitch = pitch.max(lowest.clamp(-1.0, 1.0).asin()).clamp(-1.55, 1.55);
        let eye =
            target + distance * Vec3::new(pitch.cos() * yaw.sin(), pitch.sin(), pitch.cos() * yaw.cos());
        Some(Self { eye, target, ..self })
    }
}
