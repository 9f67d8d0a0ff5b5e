//! What the artist chooses for a picture or a shot.

use std::path::PathBuf;

use egui::{DragValue, Grid, Ui};

use crate::compile::LIMITS;
use crate::shot::{Format, Frame, MAX_FRAMES, MAX_SAMPLES, SAMPLES_FOR_BLUR, Shot};

/// A film camera's: the share of each frame's time for which it is open.
const SHUTTER: f64 = 0.5;
const RATES: std::ops::RangeInclusive<f64> = 1.0..=240.0;
const MOST_SECONDS: f64 = 86_400.0;

pub(super) struct ShotSettings {
    size: [u32; 2],
    samples: u32,
    has_layers: bool,
    /// The rest are for a shot alone.
    start: f64,
    pub seconds: f64,
    fps: f64,
    has_motion_blur: bool,
}

impl Default for ShotSettings {
    fn default() -> Self {
        Self {
            size: [1920, 1080],
            samples: 1,
            has_layers: false,
            start: 0.0,
            seconds: 5.0,
            fps: 30.0,
            has_motion_blur: false,
        }
    }
}

fn field(ui: &mut Ui, name: &str, number: DragValue) {
    let label = ui.label(name);
    ui.add(number).labelled_by(label.id);
}

impl ShotSettings {
    /// `still` is the time of a single picture.
    pub fn show(&mut self, ui: &mut Ui, still: Option<f64>, path: &std::path::Path) {
        Grid::new("shot").show(ui, |ui| {
            for (side, name) in self.size.iter_mut().zip(["Width", "Height"]) {
                field(ui, name, DragValue::new(side).range(1..=LIMITS.texture_side));
            }
            field(ui, "Samples", DragValue::new(&mut self.samples).range(1..=MAX_SAMPLES).speed(0.1));
            ui.end_row();
            if still.is_none() {
                field(
                    ui,
                    "From",
                    DragValue::new(&mut self.start).range(0.0..=MOST_SECONDS).speed(0.05).suffix(" s"),
                );
                field(
                    ui,
                    "Length",
                    DragValue::new(&mut self.seconds).range(0.0..=MOST_SECONDS).speed(0.05).suffix(" s"),
                );
                field(ui, "Frames a second", DragValue::new(&mut self.fps).range(RATES).speed(0.1));
                ui.end_row();
            }
        });
        ui.horizontal(|ui| {
            if still.is_none()
                && ui.checkbox(&mut self.has_motion_blur, "Motion blur").changed()
                && self.has_motion_blur
            {
                self.samples = self.samples.max(SAMPLES_FOR_BLUR);
            }
            ui.add_enabled(
                Format::of(path) == Ok(Format::Exr),
                egui::Checkbox::new(&mut self.has_layers, "Layers for compositing"),
            )
            .on_disabled_hover_text("Only an .exr can hold them");
        });
        ui.weak(match still {
            Some(seconds) => format!("At {seconds:.2} s, as .png, .jpg or linear .exr."),
            None => format!(
                "{} frames, as .mp4 or .webm, or as .png, .jpg or .exr with #### in the name.",
                self.frames()
            ),
        });
    }

    fn frames(&self) -> usize {
        ((self.seconds * self.fps).round() as usize).clamp(1, MAX_FRAMES as usize)
    }

    pub fn shot(&self, path: PathBuf, still: Option<f64>) -> Shot {
        let (first, count) = still.map_or((self.start, self.frames()), |seconds| (seconds, 1));
        Shot {
            has_layers: self.has_layers && Format::of(&path) == Ok(Format::Exr),
            path,
            size: self.size,
            frames: (0..count)
                .map(|number| Frame { number, seconds: first + number as f64 / self.fps })
                .collect(),
            fps: self.fps,
            samples: self.samples,
            shutter: if self.has_motion_blur && still.is_none() { SHUTTER } else { 0.0 },
        }
    }
}
