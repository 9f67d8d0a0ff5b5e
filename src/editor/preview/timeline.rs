//! The bar under the picture: the time, and a row of keys for each thing that is keyed.

use egui::{
    Align2, Button, FontId, Rangef, Rect, RichText, ScrollArea, Sense, Slider, SliderClamping, Stroke, Ui,
    WidgetInfo, WidgetType, pos2, vec2,
};

use super::Preview;
use crate::editor::commands::Command;
use crate::editor::keys::{Inputs, Track};
use crate::editor::session::Session;
use crate::editor::{theme, widgets};
use crate::engine::{seconds_at, tick_at};
use crate::threads::lock;

/// It is at least this long, or the second while there are keys to tell apart. It doubles as it is outrun.
const LEAST_SECONDS: f64 = 30.0;
const LEAST_SECONDS_WITH_KEYS: f64 = 7.5;
/// A seek may be typed up to this.
const MOST_SECONDS: f64 = 86_400.0;

/// In points on screen.
const TRACK_HEIGHT: f32 = 15.0;
const MOST_TRACKS_SHOWN: f32 = 5.0;
/// What egui leaves at each end of a slider for its handle, as a share of its height.
const HANDLE_INSET: f32 = 0.3;

impl Preview {
    /// The time that is shown, or that soon will be.
    pub fn seconds(&self) -> f64 {
        let sought = self.sought.filter(|_| !self.settings.is_playing);
        seconds_at(sought.unwrap_or_else(|| self.status().tick).max(0))
    }

    /// Stops time on the key that an edit has set.
    pub fn stay_if_keyed(&mut self, inputs: &Inputs) {
        if inputs.has_keyed && self.settings.is_playing {
            self.settings.is_playing = false;
            self.seek(tick_at(inputs.seconds));
        }
    }

    pub(super) fn timeline(&mut self, ui: &mut Ui, session: &mut Session, commands: &mut Vec<Command>) {
        let names = session.graph().nodes.keys();
        let tracks: Vec<_> =
            names.filter_map(|name| Track::of(session.graph(), &session.library, name)).collect();
        let last_key = tracks.iter().filter_map(|track| track.times().pop()).reduce(f32::max);
        let least = if last_key.is_some() { LEAST_SECONDS_WITH_KEYS } else { LEAST_SECONDS };
        let needed = self.seconds().max(last_key.unwrap_or(0.0).into());
        // It holds still during a drag, or it would run away from the pointer.
        if !ui.input(|input| input.pointer.any_down()) || self.timeline_seconds == 0.0 {
            self.timeline_seconds = least * (needed / least).log2().ceil().exp2().max(1.0);
        }
        let rail = ui.horizontal(|ui| self.transport(ui, commands)).inner;
        if !tracks.is_empty() {
            ui.spacing_mut().item_spacing.y = 0.0;
            ScrollArea::vertical().max_height(MOST_TRACKS_SHOWN * TRACK_HEIGHT).show(ui, |ui| {
                tracks.into_iter().for_each(|track| self.show_track(ui, track, rail, session, commands));
            });
        }
    }

    /// Returns where on screen its slider runs from and to.
    fn transport(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) -> Rangef {
        let play = if self.settings.is_playing { "Pause" } else { "Play" };
        for (label, command) in [(play, Command::Play), ("Step", Command::Step), ("Reset", Command::Reset)] {
            if ui
                .add(Button::new(label).min_size([48.0, 0.0].into()))
                .on_hover_text(command.keys(ui.ctx()))
                .clicked()
            {
                commands.push(command);
            }
        }
        let state = {
            let status = lock(&self.runner.status);
            let states = [
                (status.tick < 0, "warming up"),
                (status.is_seeking, "seeking"),
                (status.is_behind && self.settings.is_playing, "running slow"),
            ];
            states.into_iter().find(|state| state.0).map_or("", |state| state.1)
        };
        let width = (ui.available_width() - 170.0).max(30.0);
        ui.spacing_mut().slider_width = width;
        let mut seconds = self.scrubbed.take().unwrap_or(self.seconds());
        let slider = Slider::new(&mut seconds, 0.0..=self.timeline_seconds)
            .clamping(SliderClamping::Never)
            .update_while_editing(false);
        let response = ui.add(slider.fixed_decimals(2).suffix(" s"));
        // Going back runs again from the start, so a drag seeks only when it ends.
        if response.dragged() {
            self.scrubbed = Some(seconds);
        } else if response.changed() || response.drag_stopped() {
            self.seek(tick_at(seconds.clamp(0.0, MOST_SECONDS)));
        }
        ui.label(RichText::new(state).color(theme::WARNING));
        Rangef::new(response.rect.left(), response.rect.left() + width)
            .shrink(HANDLE_INSET * ui.spacing().interact_size.y)
    }

    /// A click goes to a key and a drag moves it. An eased key is round.
    fn show_track(
        &mut self,
        ui: &mut Ui,
        mut track: Track,
        rail: Rangef,
        session: &mut Session,
        commands: &mut Vec<Command>,
    ) {
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), TRACK_HEIGHT), Sense::hover());
        let (painter, length, y) = (ui.painter(), self.timeline_seconds as f32, row.center().y);
        let name = painter.with_clip_rect(row.with_max_x(rail.min - TRACK_HEIGHT).intersect(ui.clip_rect()));
        name.text(
            row.left_center(),
            Align2::LEFT_CENTER,
            &track.node,
            FontId::proportional(11.0),
            theme::FAINT_TEXT,
        );
        painter.hline(rail, y, Stroke::new(1.0, theme::CANVAS));
        painter.vline(
            egui::lerp(rail, self.seconds() as f32 / length),
            row.y_range(),
            Stroke::new(1.0, theme::SELECTED),
        );

        let (times, (graph, library)) = (track.times(), session.editing());
        for (index, &key) in times.iter().enumerate() {
            let (center, label) =
                (pos2(egui::lerp(rail, key / length), y), format!("Key {} of {}", index + 1, track.node));
            let grip = Rect::from_center_size(center, [TRACK_HEIGHT; 2].into());
            let response = ui.interact(grip, ui.id().with(&label), Sense::CLICK | Sense::DRAG);
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, &label));
            let color = if response.hovered() { egui::Color32::WHITE } else { theme::KEY };
            let mut is_eased = track.ease_at(key) > 0.0;
            match is_eased {
                true => _ = painter.circle_filled(center, 0.3 * TRACK_HEIGHT, color),
                false => widgets::diamond(painter, center, color, true),
            }
            if response.clicked() {
                self.settings.is_playing = false;
                self.seek(tick_at(f64::from(key.max(0.0)) + seconds_at(1) / 2.0));
            }
            if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
                let tick = seconds_at(1) as f32;
                let earliest = index.checked_sub(1).map_or(0.0, |before| times[before] + tick);
                let latest = times.get(index + 1).map_or(length, |after| after - tick);
                let wanted = (egui::remap(pointer.x, rail, 0.0..=length) / tick).round() * tick;
                if earliest <= latest {
                    track.move_key(key, wanted.clamp(earliest, latest));
                    track.write(graph);
                }
            }
            let mut is_removed = false;
            response.on_hover_text(format!("{key:.2} s")).context_menu(|ui| {
                if ui.checkbox(&mut is_eased, "Ease in and out").changed() {
                    track.set_ease(key, f32::from(is_eased));
                    track.write(graph);
                }
                is_removed = ui.button("Remove this key").clicked();
                if ui.button("Select its node").clicked() {
                    commands.push(Command::Select(track.node.clone()));
                }
            });
            if is_removed {
                return track.remove_key(key, graph, library);
            }
        }
    }
}
