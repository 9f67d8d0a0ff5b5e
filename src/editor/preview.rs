//! The live picture, its camera, and the controls for time.

use std::sync::Arc;

use egui::{Color32, Key, PointerButton, Rect, Response, Sense, TextureHandle, Ui};
use glam::Vec3;

use super::document::Document;
use super::runner::{Request, Runner};
use super::theme;
use crate::fault::Fault;
use crate::graph::{Graph, Value};
use crate::library::{SCENE_SETTINGS, lock};

const RADIANS_A_POINT: f32 = 0.006;
const STIRRING_RADIANS: f32 = 0.045;
const ZOOM_A_POINT: f32 = 0.003;
/// Orbiting and zooming keep the eye this far above the sea level, in metres.
const LEAST_HEIGHT: f32 = 0.5;

pub(super) struct Preview {
    runner: Runner,
    sent: Option<Request>,
    texture: Option<TextureHandle>,
    /// The red and green of the picture's first pixel.
    #[cfg(test)]
    pub corner: Option<[u8; 2]>,
    is_playing: bool,
    resets: u64,
    document: u64,
}

impl Preview {
    pub fn new(context: egui::Context) -> Self {
        Self {
            runner: Runner::new(context),
            sent: None,
            texture: None,
            #[cfg(test)]
            corner: None,
            is_playing: true,
            resets: 0,
            document: 0,
        }
    }

    /// Forgets the last graph and its picture.
    pub fn start_over(&mut self) {
        (self.document, self.texture) = (self.document + 1, None);
    }

    pub fn faults(&self) -> Vec<Fault> {
        lock(&self.runner.status).faults.clone()
    }

    #[cfg(test)]
    pub fn can_be_stirred(&self) -> bool {
        lock(&self.runner.status).can_be_stirred
    }

    pub fn seconds(&self) -> f64 {
        lock(&self.runner.status).seconds
    }

    pub fn controls(&mut self, ui: &mut Ui) {
        let pause =
            egui::Button::new(if self.is_playing { "Pause" } else { "Play" }).min_size([50.0, 0.0].into());
        let is_space =
            !ui.ctx().egui_wants_keyboard_input() && ui.input(|input| input.key_pressed(Key::Space));
        self.is_playing ^= ui.add(pause).on_hover_text("Space").clicked() || is_space;
        self.resets += u64::from(ui.button("Reset").on_hover_text("Start the simulation again").clicked());

        let seconds = self.seconds();
        let status = lock(&self.runner.status);
        ui.monospace(format!("{seconds:7.2} s"));
        if seconds < 0.0 {
            ui.colored_label(theme::WARNING, "warming up");
        } else if status.is_behind && self.is_playing {
            ui.colored_label(theme::WARNING, "slower than real time");
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let size =
                self.texture.as_ref().map(|texture| format!("{} × {}", texture.size()[0], texture.size()[1]));
            ui.colored_label(theme::FAINT_TEXT, format!("{}   {}", size.unwrap_or_default(), status.adapter));
        });
    }

    pub fn show(&mut self, ui: &mut Ui, document: &mut Document) {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size().max([1.0; 2].into()), Sense::drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Image, true, "Preview"));
        let modifiers = ui.input(|input| input.modifiers);
        let stirs = lock(&self.runner.status).can_be_stirred
            && response.dragged_by(PointerButton::Primary)
            && modifiers.is_none();
        let pointer = response
            .interact_pointer_pos()
            .filter(|_| stirs)
            .and_then(|at| water_under(&document.graph, rect, at));
        if !stirs {
            move_camera(ui, &response, &mut document.graph);
        }

        let picture = lock(&self.runner.status).picture.take();
        #[cfg(test)]
        if let Some(picture) = &picture {
            self.corner = Some([picture.pixels[0].r(), picture.pixels[0].g()]);
        }
        match (picture, &mut self.texture) {
            (Some(picture), Some(texture)) => texture.set(picture, Default::default()),
            (Some(picture), none) => {
                *none = Some(ui.ctx().load_texture("preview", picture, Default::default()))
            }
            (None, _) => {}
        }
        ui.painter().rect_filled(rect, 0.0, Color32::BLACK);
        if let Some(texture) = &self.texture {
            ui.painter().image(
                texture.id(),
                rect,
                Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0),
                Color32::WHITE,
            );
        }
        let most = ui.input(|input| input.max_texture_side) as f32;
        let pixels = rect.size() * ui.pixels_per_point();
        let pixels = pixels * (most / pixels.max_elem()).min(1.0);
        self.send_if_changed(
            document,
            [pixels.x, pixels.y].map(|side| (side as u32).max(1)),
            pointer.unwrap_or_default(),
        );
    }

    fn send_if_changed(&mut self, document: &Document, size: [u32; 2], pointer: [f32; 3]) {
        let is_current = |sent: &&Request| {
            Arc::ptr_eq(&sent.library, &document.library) && sent.graph.runs_like(&document.graph)
        };
        let current = self.sent.as_ref().filter(is_current);
        let wanted = (size, self.is_playing, self.resets, self.document, pointer);
        if current.is_some_and(|sent| {
            (sent.size, sent.is_playing, sent.resets, sent.document, sent.pointer) == wanted
        }) {
            return;
        }
        let graph = current.map_or_else(|| Arc::new(document.graph.clone()), |sent| sent.graph.clone());
        let (library, is_playing) = (document.library.clone(), self.is_playing);
        let request = Request {
            graph,
            library,
            size,
            is_playing,
            pointer,
            resets: self.resets,
            document: self.document,
        };
        self.runner.send(self.sent.insert(request).clone());
    }
}

/// A scene setting's components; the default's, if it is missing or faulty.
fn scene_vector(graph: &Graph, name: &str) -> Vec3 {
    let setting =
        SCENE_SETTINGS.iter().find(|input| input.name == name).map(|input| input.setting_in(&graph.scene));
    Vec3::from_slice(&setting.map(|setting| setting.numbers()).unwrap_or_default())
}

/// X and Z where a place in the picture meets the sea level, and a radius that suits its distance.
fn water_under(graph: &Graph, picture: Rect, at: egui::Pos2) -> Option<[f32; 3]> {
    let eye = scene_vector(graph, "camera_position");
    let forward = (scene_vector(graph, "camera_target") - eye).try_normalize()?;
    let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
    let aside = (at - picture.center()) * 2.0 / picture.height()
        * (scene_vector(graph, "camera_fov").x / 2.0).to_radians().tan();
    let ray = forward + aside.x * right - aside.y * right.cross(forward);
    let range = Some((scene_vector(graph, "sea_level").x - eye.y) / ray.y)
        .filter(|range| (0.0..1e5).contains(range))?;
    let place = eye + range * ray;
    Some([place.x, place.z, STIRRING_RADIANS * range])
}

/// Dragging orbits, dragging with the middle button or with Shift slides over the water, and the wheel zooms.
fn move_camera(ui: &Ui, response: &Response, graph: &mut Graph) {
    let scroll = if response.hovered() { ui.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
    let drag = response.drag_delta();
    if scroll == 0.0 && drag == egui::Vec2::ZERO {
        return;
    }
    let mut target = scene_vector(graph, "camera_target");
    let arm = scene_vector(graph, "camera_position") - target;
    let distance = (arm.length() * (-scroll * ZOOM_A_POINT).exp()).clamp(0.5, 20_000.0);
    let (mut yaw, mut pitch) = (arm.x.atan2(arm.z), arm.y.atan2(arm.x.hypot(arm.z)));
    if !response.dragged_by(PointerButton::Middle) && !ui.input(|input| input.modifiers.shift) {
        (yaw, pitch) = (yaw - drag.x * RADIANS_A_POINT, pitch + drag.y * RADIANS_A_POINT);
    } else {
        let (right, back) = (Vec3::new(yaw.cos(), 0.0, -yaw.sin()), Vec3::new(yaw.sin(), 0.0, yaw.cos()));
        target -= (right * drag.x + back * drag.y) * distance / response.rect.height();
    }
    let lowest = (scene_vector(graph, "sea_level").x + LEAST_HEIGHT - target.y) / distance;
    let pitch = pitch.max(lowest.clamp(-1.0, 1.0).asin()).clamp(-1.55, 1.55);
    let eye = target + distance * Vec3::new(pitch.cos() * yaw.sin(), pitch.sin(), pitch.cos() * yaw.cos());
    for (name, point) in [("camera_position", eye), ("camera_target", target)] {
        graph.set_scene(name, Value::from_f32s(&((point * 1000.0).round() / 1000.0).to_array()));
    }
}
