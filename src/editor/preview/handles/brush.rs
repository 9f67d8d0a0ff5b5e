//! The brush, which paints a mask or a flow on the water.

use std::sync::Arc;

use egui::{DragValue, PointerButton, Ui};
use glam::{Vec2, Vec3};

use super::{Handles, Located, toolbar};
use crate::diagnostic::Diagnostic;
use crate::editor::theme;
use crate::graph::Value;
use crate::graph::painting::{BLANK, MAX_PAINTED_SIDE, Painting, Texel};
use crate::library::{Handle, Manifest, Setting, file_from};
use crate::project::paintings;

/// A flow is painted once the brush has moved this share of its radius, or its direction would jump about.
const LEAST_FLOW_STEP: f32 = 0.25;
const FULL: f32 = u16::MAX as f32;

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Mask,
    Flow,
    /// The canvas's own handles.
    Place,
}

pub(in crate::editor::preview) struct Brush {
    tool: Tool,
    erases: bool,
    /// Its whole width, in metres.
    size: f32,
    /// The share of its radius over which it fades.
    softness: f32,
    strength: f32,
    stroke: Option<BrushStroke>,
}

/// However often it crosses a place, a stroke lays its strength there once.
struct BrushStroke {
    before: Arc<Painting>,
    now: Painting,
    /// The most that the brush has covered each pixel.
    coverages: Vec<f32>,
    /// In metres from the canvas's middle, along its own axes.
    last: Vec2,
}

impl Default for Brush {
    fn default() -> Self {
        Self { tool: Tool::Mask, erases: false, size: 4.0, softness: 0.6, strength: 1.0, stroke: None }
    }
}

impl Brush {
    /// Whether a plain drag paints this node.
    pub fn is_in_hand(&self, manifest: &Manifest) -> bool {
        self.tool != Tool::Place
            && manifest.handles.iter().any(|handle| matches!(handle, Handle::Brush { .. }))
    }

    fn controls(&mut self, ui: &mut Ui) {
        for (tool, name) in [(Tool::Mask, "Mask"), (Tool::Flow, "Flow"), (Tool::Place, "Place the canvas")] {
            ui.selectable_value(&mut self.tool, tool, name);
        }
        ui.separator();
        ui.add_enabled_ui(self.tool != Tool::Place, |ui| {
            ui.toggle_value(&mut self.erases, "Eraser");
            let speed = 0.01 * self.size;
            for (name, number) in [
                (
                    "Brush size",
                    DragValue::new(&mut self.size).range(0.01..=10_000.0).speed(speed).suffix(" m"),
                ),
                ("Brush softness", DragValue::new(&mut self.softness).range(0.0..=1.0).speed(0.005)),
                ("Brush strength", DragValue::new(&mut self.strength).range(0.0..=1.0).speed(0.005)),
            ] {
                let label = ui.label(name);
                ui.add(number).labelled_by(label.id);
            }
        });
    }

    /// At a share of its radius from its middle.
    fn coverage(&self, distance: f32) -> f32 {
        let t = ((1.0 - distance) / self.softness.max(f32::EPSILON)).clamp(0.0, 1.0);
        t * t * (3.0 - 2.0 * t)
    }

    fn laid_over(&self, under: Texel, coverage: f32, direction: Vec2) -> Texel {
        let flow = ((direction + 1.0) * FULL / 2.0).round();
        let paint = match (self.tool, self.erases) {
            (Tool::Flow, false) => [flow.x as u16, flow.y as u16, under[2]],
            (Tool::Flow, true) => [BLANK[0], BLANK[1], under[2]],
            (_, false) => [under[0], under[1], u16::MAX],
            (_, true) => [under[0], under[1], BLANK[2]],
        };
        let mixed = |channel: usize| {
            egui::lerp(f32::from(under[channel])..=f32::from(paint[channel]), self.strength * coverage)
        };
        [0, 1, 2].map(|channel| mixed(channel).round() as u16)
    }

    /// Carries the stroke on to a place, on a canvas of so many metres. Says whether it has painted.
    fn paint_to(&self, stroke: &mut BrushStroke, end: Vec2, canvas: Vec2) -> bool {
        let (start, radius) = (stroke.last, self.size / 2.0);
        let step = end - start;
        if self.tool == Tool::Flow && !self.erases && step.length() < LEAST_FLOW_STEP * radius {
            return false;
        }
        stroke.last = end;
        let size = stroke.before.size();
        let pixels = Vec2::new(size[0] as f32, size[1] as f32);
        let [low, high] = [start.min(end) - radius, start.max(end) + radius]
            .map(|corner| ((corner / canvas + 0.5) * pixels).clamp(Vec2::ZERO, pixels));
        let mut changes = Vec::new();
        for y in low.y as usize..high.y.ceil() as usize {
            for x in low.x as usize..high.x.ceil() as usize {
                let place = ((Vec2::new(x as f32, y as f32) + 0.5) / pixels - 0.5) * canvas;
                let along = ((place - start).dot(step) / step.length_squared().max(f32::MIN_POSITIVE))
                    .clamp(0.0, 1.0);
                let (coverage, most) = (
                    self.coverage(place.distance(start + along * step) / radius),
                    &mut stroke.coverages[y * size[0] + x],
                );
                if coverage > *most {
                    *most = coverage;
                    changes.push((
                        [x, y],
                        self.laid_over(stroke.before.at([x, y]), coverage, step.normalize_or_zero()),
                    ));
                }
            }
        }
        let has_painted = !changes.is_empty();
        if has_painted {
            stroke.now.change(changes);
        }
        has_painted
    }
}

impl Handles<'_> {
    /// `None` while a wire stands in for it.
    fn painting(&self, image: &str, resolution: &str) -> Result<Option<Arc<Painting>>, Diagnostic> {
        match (self.inputs.setting(image), self.inputs.setting(resolution)) {
            (Some(Setting::Painting(painting)), _) => Ok(Some(painting)),
            (Some(Setting::Path(path)), _) if !path.is_empty() => {
                paintings::read(&file_from(&self.inputs.graph.folder, path.as_ref())).map(Some)
            }
            (Some(_), Some(Setting::Int(side))) => {
                Ok(Some(Arc::new(Painting::blank((side as u32).clamp(1, MAX_PAINTED_SIDE)))))
            }
            _ => Ok(None),
        }
    }

    pub(super) fn paint(
        &mut self,
        brush: &mut Brush,
        canvas: &Located,
        image: &str,
        resolution: &str,
    ) -> Result<(), Diagnostic> {
        toolbar(self.ui, self.lens.picture, |ui| brush.controls(ui));
        let pointer = self.picture.interact_pointer_pos().or(self.picture.hover_pos());
        let under = pointer.and_then(|at| self.lens.on_water(at)).filter(|_| brush.tool != Tool::Place);
        let (is_pressed, is_down) = self.ui.input(|input| {
            let is_pressed =
                input.pointer.button_pressed(PointerButton::Primary) && input.modifiers.is_none();
            (is_pressed && self.picture.contains_pointer(), input.pointer.primary_down())
        });
        let mut stroke = brush.stroke.take();
        if let Some(under) = under {
            self.draw_circle(under, brush.size / 2.0, if brush.erases { theme::ERROR } else { theme::TEXT });
            let ([x, _, z], offset): (_, Vec3) = (canvas.axes(), under - canvas.center);
            let place = Vec2::new(offset.dot(x), offset.dot(z));
            if is_pressed {
                stroke = self.painting(image, resolution)?.map(|before| BrushStroke {
                    now: (*before).clone(),
                    coverages: vec![0.0; before.size().iter().product()],
                    before,
                    last: place,
                });
            }
            if let Some(stroke) = &mut stroke
                && brush.paint_to(stroke, place, Vec2::new(canvas.size.x, canvas.size.z))
            {
                self.inputs.set(image, Value::Painting(Arc::new(stroke.now.clone())));
            }
        }
        brush.stroke = stroke.filter(|_| is_down);
        Ok(())
    }
}
