//! The live picture. It tells the runner what is wanted, and shows what comes back.

mod camera;
mod controls;
mod directing;
mod handles;
mod lens;
mod outputs;
mod overlays;
mod shooting;
mod timeline;
pub(super) mod wipe;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, MutexGuard};

use egui::{Color32, ColorImage, Panel, Rect, Sense, TextureHandle, Ui};
use glam::Vec3;

pub(super) use outputs::{Viewed, main_output};

use super::canvas::Canvas;
use super::commands::Command;
use super::runner::{Field, PreviewSettings, Request, Runner, Status};
use super::session::Session;
use crate::compile::{Laid, Values};
use crate::diagnostic::Diagnostic;
use crate::engine::Stage;
use crate::graph::{CAMERA, CAMERA_FOLLOW, Graph, PortRef, Value};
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
    orbit: Option<shooting::Orbit>,
    /// Whether the pointer was over the picture when that was last drawn.
    pub is_hovered: bool,
    grab: Option<handles::Grab>,
    brush: handles::Brush,
    pub wipe: Option<wipe::Wipe>,
    scrubbed: Option<f64>,
    /// The tick that was last asked for, until time runs on from it.
    sought: Option<i64>,
    timeline_seconds: f64,
    pub image: Option<Arc<ColorImage>>,
    texture: Option<TextureHandle>,
    field: Option<Field>,
    pub figures: BTreeMap<PortRef, [f32; 4]>,
    /// Those of them that are areas.
    outlined: Vec<PortRef>,
    pub stage: Option<Stage>,
    /// What the scene's own camera is measured from.
    origin: Vec3,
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

fn show_in(context: &egui::Context, texture: &mut Option<TextureHandle>, image: Arc<ColorImage>) {
    match texture {
        Some(texture) => texture.set(image, Default::default()),
        none => *none = Some(context.load_texture("preview", image, Default::default())),
    }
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
            is_hovered: false,
            grab: None,
            brush: Default::default(),
            wipe: None,
            scrubbed: None,
            sought: None,
            timeline_seconds: 0.0,
            image: None,
            texture: None,
            field: None,
            figures: BTreeMap::new(),
            outlined: Vec::new(),
            stage: None,
            origin: Vec3::ZERO,
            thumbnails: HashMap::new(),
        }
    }

    /// Forgets the last graph and its pictures.
    pub fn start_over(&mut self) {
        self.viewed = None;
        self.shows_sources = false;
        self.orbit = None;
        self.wipe = None;
        self.stage = None;
        self.sought = None;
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
        self.sought = None;
        self.settings.is_playing = !self.settings.is_playing;
    }

    pub fn reset(&mut self) {
        self.sought = None;
        self.settings.resets += 1;
    }

    pub fn seek(&mut self, tick: i64) {
        self.settings.seeks += 1;
        self.settings.sought_tick = tick;
        self.sought = Some(tick).filter(|_| !self.settings.is_playing);
    }

    pub fn step(&mut self) {
        let next = self.status().tick.max(0) + 1;
        self.settings.is_playing = false;
        self.seek(next);
    }

    fn is_map(&self) -> bool {
        self.settings.viewed.as_ref().is_some_and(|values| values.laid == Laid::AsMap)
    }

    /// The outermost graph, as the artist is looking at it.
    pub fn framed_graph(&self, session: &Session) -> Graph {
        let mut graph = session.documents[0].graph.clone();
        if let Some(orbit) = self.orbit {
            // The scene's own camera takes the node's place, and the view is not measured from anything.
            if graph.camera().is_some() {
                graph.scene.retain(|name, _| name != CAMERA && name != CAMERA_FOLLOW);
            }
            orbit.moved.write(&mut graph);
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
        let framing = outputs::framing_of(session, node).unwrap_or_default();
        Some(Values { framing, ..outputs::values_of(session, &output, None, Laid::Alone)? })
    }

    /// Takes what the runner has made since the last frame.
    pub fn receive(&mut self, context: &egui::Context) {
        let (picture, thumbnails, stopped) = {
            let mut status = self.status();
            (status.picture.take(), std::mem::take(&mut status.thumbnails), status.stopped.take())
        };
        if let Some(picture) = picture {
            show_in(context, &mut self.texture, self.image.insert(Arc::new(picture.image)).clone());
            self.field = picture.field;
            self.figures = picture.figures;
            self.stage = picture.stage;
            self.origin = picture.origin;
        }
        for (output, image) in thumbnails {
            let texture = self.thumbnails.entry(output).or_default();
            match image {
                Some(image) => show_in(context, texture, Arc::new(image)),
                None => *texture = None,
            }
        }
        // It may have been a shader that hung the GPU, so nothing runs again unasked.
        if let Some(diagnostic) = stopped {
            self.hold(diagnostic.help("your edits are safe; press Play to start the preview again"));
        }
    }

    /// Returns where the picture is.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        selection: &BTreeSet<String>,
        commands: &mut Vec<Command>,
    ) -> Result<Rect, Diagnostic> {
        let kept =
            Panel::top("views").show(ui, |ui| ui.horizontal(|ui| self.view_bar(ui, session)).inner).inner;
        Panel::bottom("timeline").show(ui, |ui| self.timeline(ui, session, commands));
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size().max([1.0; 2].into()), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Image, true, "Preview picture"));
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
        if let Some(wipe) = &mut self.wipe {
            wipe.show(ui, rect);
        }
        self.draw_outlines(ui, rect, session);
        let directed = self.direct(ui, &response, session, selection, commands);
        if let Some(field) = &self.field {
            self.show_legend(ui, &response, field, session);
        } else if self.shows_sources
            && self.viewed.is_none()
            && let Some(clicked) = self.show_sources(ui, &response, session)
            && !session.is_inside()
        {
            commands.push(Command::Select(clicked));
        }
        kept.and(directed).map(|()| rect)
    }

    /// Sets what is to be viewed. A wire that the picture itself could take, such as waves, is shown by giving it that.
    fn stage(&mut self, session: &Session) -> Staging {
        self.orbit.take_if(|orbit| orbit.scene != Camera::of(&session.documents[0].graph));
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
            camera: self.orbit.map(|orbit| orbit.moved),
            shows_sources: self.shows_sources && self.viewed.is_none(),
            stand_in,
        }
    }

    fn staged_graph(&self, session: &Session, staging: &Staging) -> Arc<Graph> {
        if *staging == Staging::default() {
            return session.documents[0].latest.clone();
        }
        let mut graph = session.documents[0].graph.clone();
        staging.camera.inspect(|camera| camera.write(&mut graph));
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
        self.outlined = outlined.flat_map(|name| outputs::outlines_of(session, name)).collect();
        // Each figure takes a plan after every edit, and a handle draws its own outline.
        let places = canvas.selection.iter().flat_map(|name| self.figures_for_places(session, name));
        self.settings.figures =
            places.chain(self.outlined.iter().filter(|_| self.grab.is_none()).cloned()).collect();
        self.settings.is_camera_free = self.orbit.is_some() && session.documents[0].graph.camera().is_some();
        let tick = self.status().tick.max(0);
        if let Some(wipe) = &mut self.wipe {
            wipe.follow(&self.settings, tick, staging.camera);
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
