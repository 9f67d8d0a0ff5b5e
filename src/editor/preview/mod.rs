//! The live picture. It tells the runner what is wanted, and shows what comes back.

mod camera;
mod controls;
mod outputs;
mod overlays;

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, MutexGuard};

use egui::{Color32, ColorImage, Panel, PointerButton, Rect, Sense, TextureHandle, Ui};

pub(super) use outputs::{Viewed, main_output};

use super::canvas::Canvas;
use super::commands::Command;
use super::runner::{Field, PreviewSettings, Request, Runner, Status};
use super::session::Session;
use crate::compile::{Laid, Values};
use crate::diagnostic::Diagnostic;
use crate::graph::{Graph, PortRef, Value};
use crate::threads::lock;
use camera::Camera;

pub(super) struct Preview {
    runner: Runner,
    pub settings: PreviewSettings,
    /// With the document that it was made from, and what was changed in that for show.
    sent: Option<(Request, Arc<Graph>, Staging)>,
    /// Why nothing is run until the artist says so.
    pub held: Option<Diagnostic>,
    pub viewed: Option<Viewed>,
    shows_sources: bool,
    outlines_all: bool,
    /// The scene's camera, and where the artist has moved it to.
    orbit: Option<(Camera, Camera)>,
    scrubbed: Option<f64>,
    pub image: Option<Arc<ColorImage>>,
    texture: Option<TextureHandle>,
    field: Option<Field>,
    pub figures: BTreeMap<PortRef, [f32; 4]>,
    /// By flattened output.
    thumbnails: HashMap<PortRef, Option<TextureHandle>>,
}

#[derive(Default, PartialEq)]
struct Staging {
    camera: Option<Camera>,
    shows_sources: bool,
    /// The waves, say, that the picture is made of in place of its own.
    stand_in: Option<(String, PortRef)>,
}

impl Preview {
    pub fn new(context: egui::Context) -> Self {
        Self {
            runner: Runner::new(context),
            settings: PreviewSettings { is_playing: true, ..PreviewSettings::default() },
            sent: None,
            held: None,
            viewed: None,
            shows_sources: false,
            outlines_all: false,
            orbit: None,
            scrubbed: None,
            image: None,
            texture: None,
            field: None,
            figures: BTreeMap::new(),
            thumbnails: HashMap::new(),
        }
    }

    /// Forgets the last graph and its pictures.
    pub fn start_over(&mut self) {
        self.viewed = None;
        self.shows_sources = false;
        self.orbit = None;
        self.texture = None;
        self.held = None;
        self.settings.document += 1;
        self.settings.is_playing = true;
        self.thumbnails.clear();
        self.status().diagnostics.clear();
    }

    pub fn status(&self) -> MutexGuard<'_, Status> {
        lock(&self.runner.status)
    }

    pub fn hold(&mut self, why: Diagnostic) {
        self.held = Some(why);
        self.settings.is_playing = false;
    }

    pub fn toggle_play(&mut self) {
        self.held = None;
        self.settings.is_playing = !self.settings.is_playing;
    }

    pub fn seek(&mut self, tick: i64) {
        self.settings.seeks += 1;
        self.settings.sought_tick = tick;
    }

    pub fn step(&mut self) {
        let next = self.status().tick.max(0) + 1;
        self.settings.is_playing = false;
        self.seek(next);
    }

    fn camera(&self, session: &Session) -> Camera {
        self.orbit.map_or_else(|| Camera::of(&session.documents[0].graph), |(_, moved)| moved)
    }

    fn is_map(&self) -> bool {
        self.settings.viewed.as_ref().is_some_and(|values| values.laid == Laid::AsMap)
    }

    /// The outermost graph, as the artist is looking at it.
    pub fn framed_graph(&self, session: &Session) -> Graph {
        let mut graph = session.documents[0].graph.clone();
        if let Some((_, moved)) = self.orbit {
            moved.write(&mut graph);
        }
        graph
    }

    /// `Some(None)` while its simulation is not running.
    pub fn thumbnail(&self, output: &PortRef) -> Option<Option<&TextureHandle>> {
        self.thumbnails.get(output).map(Option::as_ref)
    }

    pub fn picture(&self) -> Option<&TextureHandle> {
        if self.settings.viewed.is_none() { self.texture.as_ref() } else { None }
    }

    /// A finished picture costs too much to draw twice, so it has none.
    pub fn thumbnail_of(session: &Session, node: &str) -> Option<Values> {
        let output = main_output(session, node)
            .filter(|it| !outputs::interface_of(session, it).is_some_and(|it| it.is_picture))?;
        outputs::values_of(session, &output, None, Laid::Alone)
    }

    /// Takes what the runner has made since the last frame.
    pub fn receive(&mut self, context: &egui::Context) {
        let (picture, thumbnails, stopped) = {
            let mut status = self.status();
            (status.picture.take(), std::mem::take(&mut status.thumbnails), status.stopped.take())
        };
        let show = |texture: &mut Option<TextureHandle>, image: Arc<ColorImage>| match texture {
            Some(texture) => texture.set(image, Default::default()),
            none => *none = Some(context.load_texture("preview", image, Default::default())),
        };
        if let Some(picture) = picture {
            show(&mut self.texture, self.image.insert(Arc::new(picture.image)).clone());
            self.field = picture.field;
            self.figures = picture.figures;
        }
        for (output, image) in thumbnails {
            let texture = self.thumbnails.entry(output).or_default();
            match image {
                Some(image) => show(texture, Arc::new(image)),
                None => *texture = None,
            }
        }
        // It may have been a shader that hung the GPU, so nothing runs again unasked.
        if let Some(diagnostic) = stopped {
            self.hold(diagnostic.help("your edits are safe; press Play to start the preview again"));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, commands: &mut Vec<Command>) -> Rect {
        Panel::top("views").show(ui, |ui| ui.horizontal(|ui| self.view_bar(ui, session)));
        Panel::bottom("timeline").show(ui, |ui| ui.horizontal(|ui| self.timeline(ui, commands)));
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size().max([1.0; 2].into()), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Image, true, "Preview picture"));
        let is_plain =
            response.dragged_by(PointerButton::Primary) && ui.input(|input| input.modifiers.is_none());
        let (camera, stirs) =
            (self.camera(session), is_plain && !self.is_map() && self.status().plan.reads_pointer());
        let pointer = if stirs { response.interact_pointer_pos() } else { None };
        self.settings.pointer = pointer.and_then(|at| camera.water_under(rect, at)).unwrap_or_default();
        if let Some(moved) = camera.moved(ui, &response, self.is_map())
            && !stirs
        {
            self.orbit = Some((Camera::of(&session.documents[0].graph), moved));
        }
        let pixels = rect.size() * ui.pixels_per_point();
        let pixels = pixels * (ui.input(|input| input.max_texture_side) as f32 / pixels.max_elem()).min(1.0);
        self.settings.size = [pixels.x, pixels.y].map(|side| (side as u32).max(1));

        ui.painter().rect_filled(rect, 0.0, Color32::BLACK);
        if let Some(texture) = &self.texture {
            ui.painter().image(
                texture.id(),
                rect,
                Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0),
                Color32::WHITE,
            );
        }
        self.draw_outlines(ui, rect, session);
        if let Some(field) = &self.field {
            self.show_legend(ui, &response, field, session);
        } else if self.shows_sources
            && self.viewed.is_none()
            && let Some(clicked) = self.show_sources(ui, &response, session)
            && !session.is_inside()
        {
            commands.push(Command::Select(clicked));
        }
        rect
    }

    /// Sets what is to be viewed. A wire that the picture itself could take, such as waves, is shown by giving it that.
    fn stage(&mut self, session: &Session) -> Staging {
        self.orbit.take_if(|(scene, _)| *scene != Camera::of(&session.documents[0].graph));
        self.viewed.take_if(|viewed| outputs::type_of(session, &viewed.output).is_none());
        let painter = outputs::painter(session);
        let mut stand_in = None;
        self.settings.viewed = self.viewed.as_ref().and_then(|viewed| {
            let values = outputs::values_of(session, &viewed.output, viewed.column, Laid::AsMap)?;
            let painter = match &painter {
                Some((_, manifest)) if viewed.is_on_water => manifest,
                _ => return Some(values),
            };
            let Some(interface) = outputs::interface_of(session, &viewed.output) else {
                return Some(Values { laid: Laid::OnWater, ..values });
            };
            let port_type = outputs::type_of(session, &viewed.output)?;
            match painter.inputs.iter().find(|input| input.port_type == port_type) {
                Some(input) => stand_in = Some((input.name.clone(), values.output)),
                None if interface.is_picture || values.column.is_none() => return Some(values),
                None => return Some(Values { laid: Laid::OnWater, ..values }),
            }
            None
        });
        Staging {
            camera: self.orbit.map(|(_, moved)| moved),
            shows_sources: self.shows_sources && self.viewed.is_none(),
            stand_in,
        }
    }

    fn staged_graph(&self, session: &Session, staging: &Staging) -> Arc<Graph> {
        if *staging == Staging::default() {
            return session.documents[0].latest.clone();
        }
        let mut graph = self.framed_graph(session);
        if let Some((name, manifest)) = outputs::painter(session) {
            if staging.shows_sources
                && let Some(legend) = &manifest.legend
            {
                let (input, choice) = &legend.when;
                graph.set_value(&name, input, Value::Text(choice.clone()));
            }
            if let Some((input, source)) = &staging.stand_in {
                graph.connect(source, &name, input);
            }
        }
        Arc::new(graph)
    }

    fn is_stalled_on_older_than(&self, session: &Session) -> bool {
        let status = self.status();
        if status.stall.is_empty() {
            return false;
        }
        let Some((graph, library)) = &status.running else { return false };
        // Moving the camera changes the scene, and mends nothing.
        let sent = self.sent.as_ref().map(|(request, ..)| &request.graph);
        !Arc::ptr_eq(library, &session.library) || sent.is_some_and(|sent| sent.nodes != graph.nodes)
    }

    /// Tells the runner of anything that has changed.
    pub fn send(
        &mut self,
        context: &egui::Context,
        session: &Session,
        canvas: &Canvas,
        has_thumbnails: bool,
    ) {
        if self.held.is_some() || self.settings.size == [0; 2] {
            return;
        }
        // A device that is stuck cannot be stopped, so an edit that may have mended the loop gets a new one.
        if self.runner.has_stopped() || self.is_stalled_on_older_than(session) {
            self.runner = Runner::new(context.clone());
            self.sent = None;
        }
        let staging = self.stage(session);
        self.settings.thumbnails.clear();
        if has_thumbnails {
            self.settings
                .thumbnails
                .extend(canvas.in_view.iter().filter_map(|node| Self::thumbnail_of(session, node)));
        }
        self.settings.thumbnails.sort_by(|a, b| a.output.cmp(&b.output));
        self.thumbnails.retain(|output, _| {
            output.node().and_then(|node| session.owner_of(node)).is_some() && has_thumbnails
        });
        let outlined =
            session.graph().nodes.keys().filter(|name| self.outlines_all || canvas.selection.contains(*name));
        self.settings.figures = outlined.flat_map(|name| outputs::outlines_of(session, name)).collect();
        if !self.settings.figures.is_empty() {
            self.settings.figures.extend(session.documents[0].graph.followed_position());
        }

        let latest = &session.documents[0].latest;
        let kept = self.sent.take().filter(|(_, from, with)| {
            *with == staging && (Arc::ptr_eq(from, latest) || from.runs_like(latest))
        });
        let graph = kept
            .as_ref()
            .map_or_else(|| self.staged_graph(session, &staging), |(sent, ..)| sent.graph.clone());
        let request = Request { graph, library: session.library.clone(), settings: self.settings.clone() };
        if kept.is_none_or(|(sent, ..)| {
            sent.settings != request.settings || !Arc::ptr_eq(&sent.library, &request.library)
        }) {
            self.runner.send(request.clone());
        }
        self.sent = Some((request, latest.clone(), staging));
    }
}
