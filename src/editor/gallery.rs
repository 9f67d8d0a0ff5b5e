//! The library's graphs, as cards to open.

use egui::{Button, ColorImage, RichText, TextureHandle, Ui, vec2};

use super::commands::Command;
use super::dialogs::Answer;
use super::theme;
use crate::graph::{About, Graph};
use crate::library::{Library, graph_picture};

const CARD: egui::Vec2 = vec2(224.0, 126.0);

pub(super) struct Gallery(Vec<(String, About, Option<TextureHandle>)>);

impl Gallery {
    /// Graphs that are made to be nodes are found by the search instead.
    pub fn new(context: &egui::Context, library: &Library) -> Self {
        let card = |name: String| {
            let about =
                Graph::parse(&library.graph(&name)?.ok()?).ok().filter(|it| !library.has_outlets(it))?.about;
            let picture =
                graph_picture(&name).and_then(|jpeg| image::load_from_memory(jpeg).ok()).map(|picture| {
                    let size = [picture.width(), picture.height()].map(|side| side as usize);
                    context.load_texture(
                        &name,
                        ColorImage::from_rgb(size, &picture.into_rgb8()),
                        Default::default(),
                    )
                });
            Some((name, about, picture))
        };
        Self(library.graph_names().into_iter().filter_map(card).collect())
    }

    pub fn show(&self, ui: &mut Ui) -> Option<Answer> {
        let mut chosen = None;
        ui.heading("Gallery");
        ui.horizontal(|ui| {
            ui.label("Choose a graph to start from. If you are new to Spume:");
            if ui.button("Follow the first tutorial").clicked() {
                chosen = Some(Answer::Request(Command::Tutorial));
            }
            if ui.button("Close").clicked() {
                chosen = Some(Answer::Cancel);
            }
        });
        let room = ui.ctx().content_rect().size() - vec2(80.0, 150.0);
        egui::ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| {
            for row in self.0.chunks(((room.x / (CARD.x + 8.0)) as usize).clamp(1, 5)) {
                ui.horizontal_top(|ui| {
                    for (name, about, picture) in row {
                        ui.vertical(|ui| {
                            ui.set_width(CARD.x);
                            let face = picture.as_ref().map_or_else(
                                || Button::new(name),
                                |it| Button::image(egui::Image::new((it.id(), CARD))).frame(false),
                            );
                            let is_clicked = ui
                                .add_sized(CARD, face)
                                .on_hover_cursor(egui::CursorIcon::PointingHand)
                                .clicked();
                            let title = if about.title.is_empty() { name } else { &about.title };
                            if ui.add(Button::new(RichText::new(title).strong()).frame(false)).clicked()
                                || is_clicked
                            {
                                chosen = Some(Answer::Request(Command::Open(name.into())));
                            }
                            ui.label(RichText::new(&about.doc).small().color(theme::FAINT_TEXT));
                            ui.add_space(8.0);
                        });
                    }
                });
            }
        });
        chosen
    }
}
