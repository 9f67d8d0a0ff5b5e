//! What is drawn over the picture: legends, the value under the cursor, and outlines.

use egui::{Align2, Color32, Frame, Rect, Response, RichText, Sense, Stroke, Ui, UiBuilder, vec2};
use glam::Vec3;

use super::{Preview, outputs};
use crate::editor::runner::{Field, Meaning};
use crate::editor::session::Session;
use crate::editor::theme;
use crate::graph::PortRef;
use crate::text::{in_words, rounded};

/// A pixel darker than this, of 255, has no foam on it.
const LEAST_FOAM: u8 = 80;

fn card(ui: &mut Ui, picture: Rect, contents: impl FnOnce(&mut Ui)) {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(picture.shrink(8.0)));
    Frame::NONE.fill(theme::CANVAS.gamma_multiply(0.88)).corner_radius(4).inner_margin(8).show(ui, contents);
}

fn pixel_under(response: &Response, size: [usize; 2]) -> Option<usize> {
    let share = (response.hover_pos()? - response.rect.min) / response.rect.size();
    let [x, y] = [0, 1].map(|axis| ((share[axis] * size[axis] as f32) as usize).min(size[axis] - 1));
    Some(y * size[0] + x)
}

impl Preview {
    pub(super) fn show_legend(&self, ui: &mut Ui, response: &Response, field: &Field, session: &Session) {
        card(ui, response.rect, |ui| {
            ui.set_width(200.0);
            if let Meaning::Numbers(width) = field.meaning {
                let (bar, _) = ui.allocate_exact_size(vec2(200.0, 10.0), Sense::hover());
                let [low, high] = field.range;
                for step in 0..50 {
                    let cell =
                        Rect::from_min_size(bar.min + vec2(4.0 * step as f32, 0.0), vec2(4.0, bar.height()));
                    let value = egui::lerp(low..=high, (step as f32 + 0.5) / 50.0);
                    ui.painter().rect_filled(
                        cell,
                        0.0,
                        field.color_of(&[value; 3][..if width == 1 { 1 } else { 3 }]),
                    );
                }
                egui::Sides::new().show(ui, |ui| ui.small(rounded(low)), |ui| ui.small(rounded(high)));
                if width > 1 {
                    ui.small("Red, green and blue are its components.");
                }
            }
            if let Some(value) = pixel_under(response, field.size).and_then(|index| field.at(index)) {
                ui.monospace(format!(
                    "= {}",
                    value.iter().map(|number| rounded(*number)).collect::<Vec<_>>().join(", ")
                ));
            }
            if self.is_map() {
                let across = self.camera(session).scale(response.rect) * response.rect.width();
                ui.small(format!("{} m across; +X is right and +Z is down", rounded(across)));
            }
        });
    }

    /// Returns the node that made the foam that has been clicked.
    pub(super) fn show_sources(&self, ui: &mut Ui, response: &Response, session: &Session) -> Option<String> {
        let (name, manifest) = outputs::painter(session)?;
        let wires = &session.documents[0].graph.nodes[&name].wires;
        let keys = manifest.legend.as_ref()?.colors.iter().map(|(input, color)| {
            let source = wires.get(input).and_then(PortRef::node);
            (input, Color32::from_hex(color).unwrap_or(Color32::WHITE), source)
        });
        card(ui, response.rect, |ui| {
            for (input, color, source) in keys.clone() {
                ui.horizontal(|ui| {
                    let (swatch, _) = ui.allocate_exact_size(vec2(11.0, 11.0), Sense::hover());
                    ui.painter().rect_filled(swatch, 2.0, color);
                    match source {
                        Some(source) => ui.label(format!("{}: {source}", in_words(input))),
                        None => ui.label(RichText::new(in_words(input)).weak()),
                    }
                });
            }
            ui.small("Click foam to select its node.");
        });
        if !response.clicked() {
            return None;
        }
        let image = self.image.as_ref()?;
        let pixel = image.pixels[pixel_under(response, image.size)?];
        let hue = |color: Color32| {
            Vec3::new(color.r().into(), color.g().into(), color.b().into()).normalize_or_zero()
        };
        let wired = keys.filter_map(|(_, color, source)| Some((hue(color).dot(hue(pixel)), source?)));
        let (_, source) = wired.max_by(|a, b| a.0.total_cmp(&b.0))?;
        (pixel.r().max(pixel.g()).max(pixel.b()) > LEAST_FOAM).then(|| source.to_owned())
    }

    /// The corners of each area that is outlined, with its output.
    pub(super) fn outlines(&self, session: &Session) -> impl Iterator<Item = (&PortRef, [Vec3; 4])> {
        let sea_level = self.camera(session).sea_level;
        let areas =
            self.figures.iter().filter(|(output, area)| self.outlined.contains(output) && area[2] > 0.0);
        areas.map(move |(output, &[x, z, width, depth])| {
            let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
            (
                output,
                corners
                    .map(|[along_x, along_z]| Vec3::new(x + along_x * width, sea_level, z + along_z * depth)),
            )
        })
    }

    pub(super) fn draw_outlines(&self, ui: &Ui, picture: Rect, session: &Session) {
        let (lens, painter) = (self.lens(session, picture), ui.painter_at(picture));
        for (output, corners) in self.outlines(session) {
            let sides: Vec<_> =
                (0..4).filter_map(|index| lens.segment([corners[index], corners[(index + 1) % 4]])).collect();
            for side in &sides {
                painter.line_segment(*side, Stroke::new(1.5, theme::SELECTED));
            }
            let name = output.node().and_then(|name| session.owner_of(name)).unwrap_or_default();
            if let Some(at) =
                sides.iter().map(|[from, to]| from.lerp(*to, 0.5)).find(|at| picture.contains(*at))
            {
                let size = corners[2] - corners[0];
                let label = format!("{name}, {} × {} m", rounded(size.x), rounded(size.z));
                painter.text(
                    at + vec2(0.0, 3.0),
                    Align2::CENTER_TOP,
                    label,
                    egui::FontId::proportional(12.0),
                    theme::SELECTED,
                );
            }
        }
    }
}
