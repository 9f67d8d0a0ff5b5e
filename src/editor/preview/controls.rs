//! The bar above the picture: what is shown, and from where.

use egui::{Align, ComboBox, Layout, Ui};

use super::wipe::Wipe;
use super::{Preview, outputs};
use crate::diagnostic::Diagnostic;
use crate::editor::session::Session;

impl Preview {
    pub(super) fn view_bar(&mut self, ui: &mut Ui, session: &mut Session) -> Result<(), Diagnostic> {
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
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.view_buttons(ui, session)).inner
    }

    fn view_buttons(&mut self, ui: &mut Ui, session: &mut Session) -> Result<(), Diagnostic> {
        ui.toggle_value(&mut self.outlines_all, "Outlines")
            .on_hover_text("Outline every region and window, and not only the selected node's");
        let compare = ui.selectable_label(self.wipe.is_some(), "Compare");
        if compare.on_hover_text("Holds the graph as it is now, to show beside your next edits").clicked() {
            self.wipe = self.wipe.is_none().then(|| Wipe::new(ui.ctx(), session));
        }
        // All the rest change the outermost graph, or the view that can be kept in it.
        let is_outermost = !session.is_inside();
        if let Some(wipe) = self.wipe.as_ref().filter(|wipe| is_outermost && wipe.bake.is_none())
            && ui.button("Go back to before").clicked()
        {
            session.document_mut().graph = (*wipe.graph).clone();
        }
        if is_outermost
            && ui.button("Key the camera").on_hover_text("Sets a key for this view, at this time").clicked()
        {
            self.keep_view(session, true)?;
        }
        if self.orbit.is_some() {
            if ui.button("Reset the view").clicked() {
                self.orbit = None;
            }
            if is_outermost
                && ui.button("Keep the view").on_hover_text("Makes this the scene's camera").clicked()
            {
                self.keep_view(session, false)?;
            }
        }
        Ok(())
    }
}
