//! Which part of the canvas is on screen. The document's places are never zoomed.

use egui::emath::TSTransform;
use egui::os::OperatingSystem;
use egui::{Event, FontId, MouseWheelUnit, Pos2, Rect, Ui, Vec2};

const ZOOMS: (f32, f32) = (0.02, 2.0);
const ZOOM_A_LINE: f32 = 0.15;
const POINTS_A_LINE: f32 = 40.0;
/// A swipe on a trackpad has no pause as long as this, in seconds.
const SWIPE_PAUSE: f64 = 0.3;

/// What scrolling up and down does, where the system counts it in lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize, serde::Serialize)]
pub(in crate::editor) enum Scrolling {
    /// A wheel zooms, and a trackpad pans.
    #[default]
    Auto,
    Zooms,
    Pans,
}

pub(super) struct View {
    /// On screen.
    pub rect: Rect,
    pub pan: Vec2,
    pub zoom: f32,
    pub scrolling: Scrolling,
    /// The time until which scrolling belongs to a trackpad's swipe.
    swipe_until: f64,
}

impl Default for View {
    fn default() -> Self {
        Self { rect: Rect::ZERO, pan: Vec2::ZERO, zoom: 1.0, scrolling: Scrolling::Auto, swipe_until: 0.0 }
    }
}

impl View {
    pub fn to_screen(&self) -> TSTransform {
        TSTransform::new(self.rect.min.to_vec2() + self.pan, self.zoom)
    }

    pub fn under(&self, on_screen: Pos2) -> Pos2 {
        self.to_screen().inverse() * on_screen
    }

    /// In steps, since each size takes room in the glyph atlas.
    pub fn font(&self, size: f32) -> FontId {
        FontId::proportional(((2.0 * size * self.zoom).round() / 2.0).max(1.0))
    }

    pub fn frame(&mut self, bounds: Rect) {
        self.zoom = (self.rect.size() / bounds.expand(24.0).size()).min_elem().clamp(ZOOMS.0, 1.0);
        self.pan = self.rect.size() / 2.0 - bounds.center().to_vec2() * self.zoom;
    }

    /// On Windows and X11 a trackpad scrolls by lines, as a wheel does, but by fractions of them.
    /// On macOS it scrolls by points, and it is a wheel that gives fractions.
    fn pans_by(&mut self, lines: Vec2, now: f64, system: OperatingSystem) -> bool {
        if system != OperatingSystem::Mac && (lines.y.fract() != 0.0 || now < self.swipe_until) {
            self.swipe_until = now + SWIPE_PAUSE;
        }
        match self.scrolling {
            _ if lines.x != 0.0 => true,
            Scrolling::Auto => now < self.swipe_until,
            Scrolling::Zooms => false,
            Scrolling::Pans => true,
        }
    }

    /// A wheel or a pinch zooms at the cursor, and a trackpad pans.
    pub fn scroll(&mut self, ui: &Ui) {
        if !ui.rect_contains_pointer(self.rect) {
            return;
        }
        let Some(cursor) = ui.ctx().pointer_hover_pos() else { return };
        let mut factor = ui.input(|input| input.zoom_delta());
        let system = ui.ctx().os();
        ui.input(|input| {
            for event in &input.events {
                match *event {
                    Event::MouseWheel { modifiers, .. } if modifiers.command => {}
                    Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => self.pan += delta,
                    Event::MouseWheel { delta, modifiers, .. }
                        if modifiers.shift || self.pans_by(delta, input.time, system) =>
                    {
                        self.pan += delta * POINTS_A_LINE
                    }
                    Event::MouseWheel { delta, .. } => factor *= (delta.y * ZOOM_A_LINE).exp(),
                    _ => {}
                }
            }
        });
        if factor != 1.0 {
            let held = self.under(cursor);
            self.zoom = (self.zoom * factor).clamp(ZOOMS.0, ZOOMS.1);
            self.pan += cursor - self.to_screen() * held;
        }
    }
}
