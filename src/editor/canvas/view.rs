//! Which part of the canvas is on screen. The document's places are never zoomed.

use egui::emath::TSTransform;
use egui::{Event, FontId, MouseWheelUnit, Pos2, Rect, Ui, Vec2};

const ZOOMS: (f32, f32) = (0.02, 2.0);
const ZOOM_A_LINE: f32 = 0.15;
const POINTS_A_LINE: f32 = 40.0;

pub(super) struct View {
    /// On screen.
    pub rect: Rect,
    pub pan: Vec2,
    pub zoom: f32,
}

impl Default for View {
    fn default() -> Self {
        Self { rect: Rect::ZERO, pan: Vec2::ZERO, zoom: 1.0 }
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

    /// A wheel or a pinch zooms at the cursor. A trackpad, which scrolls by points, pans.
    pub fn scroll(&mut self, ui: &Ui) {
        let Some(cursor) = ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(self.rect))
        else {
            return;
        };
        let mut factor = ui.input(|input| input.zoom_delta());
        ui.input(|input| {
            for event in &input.events {
                match *event {
                    Event::MouseWheel { modifiers, .. } if modifiers.command => {}
                    Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => self.pan += delta,
                    Event::MouseWheel { delta, modifiers, .. } if modifiers.shift || delta.x != 0.0 => {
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
