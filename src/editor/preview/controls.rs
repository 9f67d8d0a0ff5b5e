//! The bars above and below the picture: what is shown, and the timeline.

use egui::{Align, Button, ComboBox, Layout, RichText, Slider, SliderClamping, Ui};

use super::{Preview, outputs};
use crate::editor::commands::Command;
use crate::editor::session::Session;
use crate::editor::theme;
use crate::engine::{seconds_at, tick_at};
use crate::threads::lock;

/// The timeline is at least this long, and doubles as it is outrun. A seek may be typed up to the second.
const TIMELINE_SECONDS: (f64, f64) = (30.0, 86_400.0);

impl Preview {
    pub(super) fn view_bar(&mut self, ui: &mut Ui, session: &mut Session) {
        if ui.selectable_label(self.viewed.is_none() && !self.shows_sources, "Picture").clicked() {
            self.viewed = None;
            self.shows_sources = false;
        }
        if outputs::painter(session).is_some_and(|(_, manifest)| manifest.legend.is_some())
            && ui.selectable_label(self.viewed.is_none() && self.shows_sources, "Foam sources").clicked()
        {
            self.viewed = None;
            self.shows_sources = true;
        }
        if let Some(viewed) = &mut self.viewed {
            ui.separator();
            ui.strong(viewed.output.as_str());
            ui.selectable_value(&mut viewed.is_on_water, true, "On the water");
            ui.selectable_value(&mut viewed.is_on_water, false, "As a map");
            let column = self.settings.viewed.as_ref().and_then(|values| values.column);
            if let Some((interface, mut column)) = outputs::interface_of(session, &viewed.output)
                .zip(column)
                .filter(|(it, column)| *column < it.columns.len())
            {
                let columns = &interface.columns;
                if ComboBox::from_id_salt("column")
                    .show_index(ui, &mut column, columns.len(), |index| &columns[index])
                    .changed()
                {
                    viewed.column = Some(column);
                }
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.toggle_value(&mut self.outlines_all, "Outlines")
                .on_hover_text("Outline every region and window, and not only the selected node's");
            if let Some((_, moved)) = self.orbit {
                if ui.button("Reset the view").clicked() {
                    self.orbit = None;
                }
                if !session.is_inside()
                    && ui.button("Keep the view").on_hover_text("Makes this the scene's camera").clicked()
                {
                    moved.write(&mut session.document_mut().graph);
                }
            }
        });
    }

    pub(super) fn timeline(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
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
        let (now, state) = {
            let status = lock(&self.runner.status);
            let states = [
                (status.tick < 0, "warming up"),
                (status.is_seeking, "seeking"),
                (status.is_behind && self.settings.is_playing, "running slow"),
            ];
            (
                seconds_at(status.tick.max(0)),
                states.into_iter().find(|state| state.0).map_or("", |state| state.1),
            )
        };
        ui.spacing_mut().slider_width = (ui.available_width() - 170.0).max(30.0);
        let length = TIMELINE_SECONDS.0 * (now / TIMELINE_SECONDS.0).log2().ceil().exp2().max(1.0);
        let mut seconds = self.scrubbed.take().unwrap_or(now);
        let slider = Slider::new(&mut seconds, 0.0..=length)
            .clamping(SliderClamping::Never)
            .update_while_editing(false);
        let response = ui.add(slider.fixed_decimals(2).suffix(" s"));
        // Going back runs again from the start, so a drag seeks only when it ends.
        if response.dragged() {
            self.scrubbed = Some(seconds);
        } else if response.changed() || response.drag_stopped() {
            self.seek(tick_at(seconds.clamp(0.0, TIMELINE_SECONDS.1)));
        }
        ui.label(RichText::new(state).color(theme::WARNING));
    }
}
