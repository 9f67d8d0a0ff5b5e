//! Between the world and the picture on screen. As a map it must agree with `probes/map.wgsl`.

use egui::{Pos2, Rect, vec2};
use glam::Vec3;

use super::camera::Camera;

/// In metres: lines are cut this far ahead of the eye, and the water is not pointed at beyond the second.
const NEAR: f32 = 0.1;
const FAR: f32 = 1e5;
/// A map's rays come down from this high above its target.
const MAP_HEIGHT: f32 = 1e4;

#[derive(Clone, Copy)]
pub(in crate::editor) struct Lens {
    /// In the world, and not from what it follows.
    pub(super) camera: Camera,
    pub picture: Rect,
    pub is_map: bool,
}

impl Lens {
    /// Its start and its direction.
    pub fn ray(&self, at: Pos2) -> (Vec3, Vec3) {
        let (camera, offset) = (&self.camera, at - self.picture.center());
        if self.is_map {
            let aside = offset * camera.scale(self.picture);
            return (camera.target + Vec3::new(aside.x, MAP_HEIGHT, aside.y), Vec3::NEG_Y);
        }
        let ([right, up, forward], aside) =
            (camera.axes(), offset * 2.0 / self.picture.height() * camera.reach());
        (camera.eye, (forward + aside.x * right - aside.y * up).normalize())
    }

    /// Where the ray through a place in the picture meets a plane.
    pub fn on_plane(&self, at: Pos2, through: Vec3, normal: Vec3) -> Option<Vec3> {
        let (start, direction) = self.ray(at);
        let range = (through - start).dot(normal) / direction.dot(normal);
        (0.0..FAR).contains(&range).then(|| start + range * direction)
    }

    pub fn on_water(&self, at: Pos2) -> Option<Vec3> {
        self.on_plane(at, self.camera.sea_level * Vec3::Y, Vec3::Y)
    }

    /// To the right, up and ahead of the eye.
    fn seen(&self, point: Vec3) -> Vec3 {
        self.camera.axes().map(|axis| axis.dot(point - self.camera.eye)).into()
    }

    fn on_screen(&self, seen: Vec3) -> Pos2 {
        self.picture.center()
            + vec2(seen.x, -seen.y) / (seen.z * self.camera.reach()) * self.picture.height() / 2.0
    }

    /// `None` behind the eye.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        Some(self.segment([point; 2])?[0])
    }

    /// The part of a line that is ahead of the eye.
    pub fn segment(&self, ends: [Vec3; 2]) -> Option<[Pos2; 2]> {
        if self.is_map {
            let offsets = ends.map(|end| (end - self.camera.target) / self.camera.scale(self.picture));
            return Some(offsets.map(|offset| self.picture.center() + vec2(offset.x, offset.z)));
        }
        let [a, b] = ends.map(|end| self.seen(end));
        let cut = |end: Vec3, other: Vec3| {
            if end.z < NEAR { end.lerp(other, (NEAR - end.z) / (other.z - end.z)) } else { end }
        };
        (a.z.max(b.z) > NEAR).then(|| [cut(a, b), cut(b, a)].map(|end| self.on_screen(end)))
    }

    /// The metres that a point on screen covers at a place.
    pub fn scale_at(&self, point: Vec3) -> f32 {
        match self.is_map {
            true => self.camera.scale(self.picture),
            false => 2.0 * self.seen(point).z.max(NEAR) * self.camera.reach() / self.picture.height(),
        }
    }
}
