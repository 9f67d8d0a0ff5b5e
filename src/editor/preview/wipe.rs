//! An earlier version of the graph, or its bake, which runs beside the present one and is shown to the left of a line.

use std::sync::Arc;

use egui::{
    Align2, Color32, CursorIcon, FontId, Rect, Sense, Stroke, TextureHandle, Ui, WidgetInfo, WidgetType,
    pos2, vec2,
};

use super::camera::Camera;
use crate::editor::runner::{PreviewSettings, Request, Runner};
use crate::editor::session::Session;
use crate::editor::theme;
use crate::graph::Graph;
use crate::library::Library;
use crate::threads::lock;

/// In points on screen.
const GRIP_WIDTH: f32 = 14.0;
const KNOB_RADIUS: f32 = 7.0;

pub(in crate::editor) struct Wipe {
    runner: Runner,
    pub graph: Arc<Graph>,
    library: Arc<Library>,
    /// The last request, and the view that it was made with.
    sent: Option<(Request, Option<Camera>)>,
    pub texture: Option<TextureHandle>,
    #[cfg(test)]
    pub image: Option<Arc<egui::ColorImage>>,
    /// How much of the picture's width it takes.
    pub share: f32,
    /// For a bake: the folder that its maps are in.
    pub bake: Option<tempfile::TempDir>,
}

impl Wipe {
    pub fn new(context: &egui::Context, session: &Session) -> Self {
        Self {
            runner: Runner::new(context.clone()),
            graph: session.documents[0].latest.clone(),
            library: session.library.clone(),
            sent: None,
            texture: None,
            #[cfg(test)]
            image: None,
            share: 0.5,
            bake: None,
        }
    }

    /// `graph` plays the bake in `folder`.
    pub fn of_bake(
        context: &egui::Context,
        session: &Session,
        graph: Graph,
        folder: tempfile::TempDir,
    ) -> Self {
        Self { graph: Arc::new(graph), bake: Some(folder), ..Self::new(context, session) }
    }

    /// Has it show the tick that the present graph does, from the same view.
    pub(super) fn follow(&mut self, present: &PreviewSettings, tick: i64, view: Option<Camera>) {
        let last = self.sent.as_ref().map(|(request, _)| &request.settings);
        let settings = PreviewSettings {
            size: present.size,
            is_camera_free: view.is_some() && self.graph.camera().is_some(),
            resets: present.resets,
            seeks: last.map_or(0, |last| last.seeks + u64::from(last.sought_tick != tick)),
            sought_tick: tick,
            ..PreviewSettings::default()
        };
        let graph = match &self.sent {
            Some((request, seen)) if *seen == view && request.settings == settings => return,
            Some((request, seen)) if *seen == view => request.graph.clone(),
            _ => {
                let mut graph = (*self.graph).clone();
                view.inspect(|view| view.write(&mut graph));
                Arc::new(graph)
            }
        };
        let request = Request { graph, library: self.library.clone(), settings };
        self.runner.send(request.clone());
        self.sent = Some((request, view));
    }

    pub(super) fn show(&mut self, ui: &Ui, picture: Rect) {
        let (arrived, is_seeking) = {
            let mut status = lock(&self.runner.status);
            (status.picture.take(), status.is_seeking)
        };
        if let Some(image) = arrived.map(|arrived| Arc::new(arrived.image)) {
            #[cfg(test)]
            self.image.replace(image.clone());
            super::show_in(ui.ctx(), &mut self.texture, image);
        }
        let (painter, x) = (ui.painter_at(picture), picture.left() + self.share * picture.width());
        if let Some(texture) = &self.texture {
            painter.image(
                texture.id(),
                picture.with_max_x(x),
                Rect::from_x_y_ranges(0.0..=self.share, 0.0..=1.0),
                Color32::WHITE,
            );
        }
        let middle = pos2(x, picture.center().y);
        painter.vline(x, picture.y_range(), Stroke::new(1.5, Color32::WHITE));
        painter.circle(middle, KNOB_RADIUS, Color32::WHITE, Stroke::new(1.5, theme::CANVAS));
        let [before, now] = if self.bake.is_some() { ["The bake", "Live"] } else { ["Before", "Now"] };
        let before =
            &*format!("{before}{}", if is_seeking || self.texture.is_none() { " (catching up)" } else { "" });
        for (text, align, aside) in [(before, Align2::RIGHT_TOP, -8.0), (now, Align2::LEFT_TOP, 8.0)] {
            let text = painter.layout_no_wrap(text.into(), FontId::proportional(12.0), theme::TEXT);
            let place = align.anchor_size(pos2(x + aside, picture.top() + 8.0), text.size());
            painter.rect_filled(place.expand(3.0), 3.0, theme::CANVAS.gamma_multiply(0.8));
            painter.galley(place.min, text, theme::TEXT);
        }

        let grip = Rect::from_center_size(middle, vec2(GRIP_WIDTH, picture.height()));
        let response = ui
            .interact(grip, ui.id().with("wipe"), Sense::DRAG)
            .on_hover_cursor(CursorIcon::ResizeHorizontal);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Wipe"));
        if let Some(pointer) = response.interact_pointer_pos() {
            self.share = ((pointer.x - picture.left()) / picture.width()).clamp(0.0, 1.0);
        }
    }
}
