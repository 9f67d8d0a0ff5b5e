//! The panels, which can be dragged by their tabs into any arrangement.

use std::collections::HashMap;

use egui::{Color32, Frame, Ui, Visuals};
use egui_tiles::{
    Behavior, Linear, LinearDir, SimplificationOptions, TabState, Tile, TileId, Tiles, Tree, UiResponse,
};

use super::canvas::CanvasContext;
use super::commands::Command;
use super::preview::Preview;
use super::{Editor, passes, theme};
use crate::compile::picture_output;
use crate::diagnostic::Result;
use crate::graph::PortRef;

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
pub(super) enum Pane {
    Preview,
    Graph,
    Inspector,
    Passes,
    Code,
}

pub(super) fn usual() -> Tree<Pane> {
    let mut tiles = Tiles::default();
    let mut tabs = |panes: &[Pane]| {
        let panes = panes.iter().map(|&pane| tiles.insert_pane(pane)).collect();
        tiles.insert_tab_tile(panes)
    };
    let (preview, graph, side) =
        (tabs(&[Pane::Preview]), tabs(&[Pane::Graph, Pane::Code]), tabs(&[Pane::Inspector, Pane::Passes]));
    let left = tiles.insert_container(Linear::new_binary(LinearDir::Vertical, [preview, graph], 0.48));
    let root = tiles.insert_container(Linear::new_binary(LinearDir::Horizontal, [left, side], 0.75));
    Tree::new("panels", root, tiles)
}

pub(super) fn reveal(panels: &mut Tree<Pane>, pane: Pane) {
    panels.make_active(|_, tile| *tile == Tile::Pane(pane));
}

impl Editor {
    fn show_graph(&mut self, ui: &mut Ui) -> Result<()> {
        if self.session.is_inside() {
            Frame::NONE.inner_margin(4).show(ui, |ui| {
                ui.horizontal(|ui| {
                    Command::Leave.button(ui, &mut self.commands);
                    ui.strong(format!(
                        "{}/{}",
                        self.session.project.title(),
                        self.session.prefix().trim_end_matches('/')
                    ));
                    ui.weak("Edits here change every use of this group.");
                })
            });
        }
        let (session, preview) = (&self.session, &self.preview);
        let mut diagnostics = HashMap::<_, Vec<_>>::new();
        for (diagnostic, flat) in
            self.diagnostics.iter().filter_map(|diagnostic| Some((diagnostic, diagnostic.node.as_ref()?)))
        {
            if let Some(node) = session.owner_of(flat) {
                diagnostics
                    .entry(node.to_owned())
                    .or_default()
                    .push((diagnostic.severity, diagnostic.without_node().to_owned()));
            }
        }
        let pictured = picture_output(session.graph(), &session.library);
        let painter = pictured.as_ref().and_then(PortRef::node);
        let thumbnail_of = |node: &String| {
            let own = || preview.thumbnail(&Preview::thumbnail_of(session, node)?.output);
            Some((
                node.clone(),
                if painter == Some(node) { preview.picture().map(Some) } else { own() }?.cloned(),
            ))
        };
        let thumbnails = self.canvas.in_view.iter().filter_map(thumbnail_of).collect();
        let around = CanvasContext {
            diagnostics,
            shown: preview.viewed.as_ref().and_then(|viewed| viewed.output.node()).map(str::to_owned),
            scrolling: self.settings.scrolling,
            thumbnails,
        };
        Ok(self.canvas.show(ui, &mut self.session, &around, &mut self.commands)?)
    }

    fn show_pane(&mut self, ui: &mut Ui, pane: Pane) -> Result<()> {
        ui.painter().rect_filled(ui.max_rect(), 0.0, theme::PANEL);
        let padded = Frame::NONE.inner_margin(8);
        match pane {
            Pane::Preview => {
                self.picture_rect = Some(self.preview.show(
                    ui,
                    &mut self.session,
                    &self.canvas.selection,
                    &mut self.commands,
                )?)
            }
            Pane::Graph => self.show_graph(ui)?,
            Pane::Inspector => padded.show(ui, |ui| self.show_inspector(ui)).inner?,
            Pane::Passes => {
                self.preview.settings.is_timing = true;
                let (plan, timings) = {
                    let status = self.preview.status();
                    (status.plan.clone(), status.timings.clone())
                };
                let asked = padded.show(ui, |ui| {
                    passes::show_list(ui, &plan, timings.as_ref(), &self.session, &mut self.commands)
                });
                if let Some(pass) = asked.inner {
                    self.pass_in_code = pass;
                    self.commands.push(Command::Reveal(Pane::Code));
                }
            }
            Pane::Code => {
                let plan = self.preview.status().plan.clone();
                padded.show(ui, |ui| passes::show_code(ui, &plan, &mut self.pass_in_code));
            }
        }
        Ok(())
    }
}

impl Behavior<Pane> for Editor {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, pane: &mut Pane) -> UiResponse {
        let outcome = self.show_pane(ui, *pane);
        self.tell_of(outcome, ui.ctx());
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &Pane) -> egui::WidgetText {
        if *pane == Pane::Code { "Generated WGSL".into() } else { format!("{pane:?}").into() }
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..Default::default() }
    }

    fn gap_width(&self, _: &egui::Style) -> f32 {
        3.0
    }

    fn tab_bar_color(&self, _: &Visuals) -> Color32 {
        theme::CANVAS
    }

    fn tab_bg_color(&self, _: &Visuals, _: &Tiles<Pane>, _: TileId, state: &TabState) -> Color32 {
        if state.active { theme::PANEL } else { Color32::TRANSPARENT }
    }
}
