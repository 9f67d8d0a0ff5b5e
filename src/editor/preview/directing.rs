//! What the pointer and the keys do over the picture: handles, picking a body, stirring, flying and framing.

use std::collections::BTreeSet;

use egui::{Event, PointerButton, Rect, Response, Ui};
use glam::{Vec3, Vec3A};

use super::Preview;
use super::camera::{Camera, FLYING_KEYS};
use super::handles::{Handles, Located};
use super::lens::Lens;
use crate::diagnostic::Diagnostic;
use crate::editor::commands::Command;
use crate::editor::keys::Inputs;
use crate::editor::session::Session;
use crate::engine::{BodyPose, BodyShape};
use crate::graph::PortRef;
use crate::library::{Handle, Manifest, Setting};

/// The angle that the stirred patch's radius takes up, so that it looks the same at any distance.
const STIRRING_RADIANS: f32 = 0.045;
/// What has no size is framed as if it had this radius, in metres.
const LEAST_FRAMED_RADIUS: f32 = 3.0;

/// The range at which a ray meets a body, or the box round it.
fn range_to(body: &BodyPose, start: Vec3, direction: Vec3) -> Option<f32> {
    let to_local = body.to_world.inverse();
    let (start, direction) = (to_local.transform_point3(start), to_local.transform_vector3(direction));
    let range = match body.shape {
        BodyShape::Plane => -start.y / direction.y,
        BodyShape::Sphere => {
            let nearest = -start.dot(direction);
            nearest - (body.half_size.x.powi(2) - (start + nearest * direction).length_squared()).sqrt()
        }
        BodyShape::Box | BodyShape::Field => {
            let [a, b] = [-body.half_size, body.half_size].map(|side| (side - start) / direction);
            Some(a.min(b).max_element()).filter(|entry| *entry <= a.max(b).min_element())?
        }
    };
    // A miss has no root.
    (range > 0.0).then_some(range)
}

impl Preview {
    pub fn lens(&self, session: &Session, picture: Rect) -> Lens {
        Lens { camera: self.camera(session).shifted(self.origin), picture, is_map: self.is_map() }
    }

    fn body_of(&self, flat_name: &str) -> Option<&BodyPose> {
        self.stage.as_ref()?.bodies.iter().find(|body| body.node.as_deref() == Some(flat_name))
    }

    /// A place is where the node's output of the same name says, if it has one and is no body that is drawn.
    pub(super) fn figures_for_places(&self, session: &Session, name: &str) -> Vec<PortRef> {
        let (Ok(manifest), flat_name) = (session.manifest(name), session.prefix() + name) else {
            return Vec::new();
        };
        let places = manifest.places().filter_map(|place| place.position.as_ref());
        let is_needed = self.body_of(&flat_name).is_none() && !session.graph().nodes[name].wires.is_empty();
        places
            .filter(|output| is_needed && manifest.output(output).is_some())
            .map(|output| PortRef::new(&flat_name, output))
            .collect()
    }

    fn places_of(&self, inputs: &Inputs, manifest: &Manifest, prefix: &str, sea_level: f32) -> Vec<Located> {
        let flat_name = format!("{prefix}{}", inputs.node);
        let figure = |output: &str| self.figures.get(&PortRef::new(&flat_name, output)).copied();
        Located::all(inputs, manifest, sea_level, self.body_of(&flat_name), figure)
    }

    /// The node on the canvas whose body is at a place in the picture. One under the water counts, but not a plane.
    fn body_under(&self, session: &Session, lens: &Lens, at: egui::Pos2) -> Option<String> {
        let (start, direction) = lens.ray(at);
        let to_water = lens.on_water(at).map_or(f32::MAX, |water| water.distance(start));
        let bodies = self.stage.iter().flat_map(|stage| &stage.bodies).filter(|body| body.is_visible);
        let met = bodies.filter_map(|body| Some((range_to(body, start, direction)?, body)));
        let (_, body) = met
            .filter(|(range, body)| body.shape != BodyShape::Plane || *range < to_water)
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(session.owner_of(body.node.as_ref()?)?.to_owned())
    }

    /// Shows the selected node's handles, and answers the pointer.
    pub(super) fn direct(
        &mut self,
        ui: &Ui,
        picture: &Response,
        session: &mut Session,
        selection: &BTreeSet<String>,
        commands: &mut Vec<Command>,
    ) -> Result<(), Diagnostic> {
        let lens = self.lens(session, picture.rect);
        let is_live = |name: &&String| {
            selection.len() == 1 && session.graph().nodes.get(*name).is_some_and(|it| !it.is_bypassed)
        };
        let chosen =
            selection.first().filter(is_live).and_then(|name| Some((name, session.manifest(name).ok()?)));
        let is_painting = chosen.as_ref().is_some_and(|(_, manifest)| self.brush.is_in_hand(manifest));
        let is_plain =
            picture.dragged_by(PointerButton::Primary) && ui.input(|input| input.modifiers.is_none());
        self.steer(ui, picture, session, is_plain && is_painting, is_plain && !is_painting);

        let click = picture
            .interact_pointer_pos()
            .filter(|_| picture.clicked() && !is_painting && !self.shows_sources);
        let body = click.and_then(|at| self.body_under(session, &lens, at));
        let is_clicked = click.is_some() && body.is_none();
        commands.extend(body.map(Command::Select));

        let Some((name, manifest)) = chosen else { return Ok(()) };
        let (prefix, seconds) = (session.prefix(), self.seconds());
        let (graph, library) = session.editing();
        let inputs = Inputs::new(graph, library, name, seconds);
        let places = self.places_of(&inputs, &manifest, &prefix, lens.camera.sea_level);
        let mut handles = Handles { ui, picture, is_clicked, lens, inputs, grab: self.grab.take() };
        let outcome = handles.show(&manifest, &places, &mut self.brush);
        let inputs = handles.inputs;
        self.grab = handles.grab.filter(|_| ui.input(|input| input.pointer.any_down()));
        self.stay_if_keyed(&inputs);
        // What nothing reads would be painted blind.
        let is_read = inputs
            .graph
            .nodes
            .keys()
            .any(|reader| inputs.graph.sources_of(reader).any(|source| source == name));
        if is_painting && picture.drag_started_by(PointerButton::Primary) && !is_read && self.viewed.is_none()
        {
            commands.push(Command::ViewSelected);
        }
        outcome
    }

    /// A plain drag paints, or else stirs if the graph lets it. Any other moves the camera.
    fn steer(&mut self, ui: &Ui, picture: &Response, session: &Session, paints: bool, may_stir: bool) {
        let camera = self.camera(session);
        let stirs = may_stir && !self.is_map() && self.status().plan.reads_pointer();
        // The pointer is measured from what the camera follows.
        let lens = Lens { camera, picture: picture.rect, is_map: false };
        let stirred = picture.interact_pointer_pos().filter(|_| stirs).and_then(|at| lens.on_water(at));
        let radius = |place: Vec3| STIRRING_RADIANS * (place - camera.eye).dot(camera.axes()[2]);
        self.settings.pointer = stirred.map_or([0.0; 3], |place| [place.x, place.z, radius(place)]);

        self.is_hovered = picture.contains_pointer();
        let may_fly = self.is_hovered && !ui.ctx().text_edit_focused();
        let flown = ui.input(|input| camera.flown(input)).filter(|_| may_fly);
        if flown.is_some() {
            ui.ctx().request_repaint();
        }
        if let Some(moved) =
            flown.unwrap_or(camera).moved(ui, picture, self.is_map()).filter(|_| !stirs && !paints).or(flown)
        {
            self.look_from(session, moved);
        }
    }

    /// Over the picture they fly the camera, so they are no shortcuts there.
    pub fn take_flying_keys(&self, context: &egui::Context) {
        let flies = |event: &Event| matches!(event, Event::Key { key, modifiers, .. } if !modifiers.command && FLYING_KEYS.as_flattened().contains(key));
        if self.is_hovered && !context.text_edit_focused() {
            context.input_mut(|input| input.events.retain(|event| !flies(event)));
        }
    }

    /// Moves the view so that it holds some nodes' places, lines and outlines. With none, it holds all the bodies.
    pub fn frame(&mut self, session: &mut Session, selection: &BTreeSet<String>) {
        let (camera, prefix, seconds) = (self.camera(session), session.prefix(), self.seconds());
        let mut points = Vec::new();
        for name in selection {
            let Ok(manifest) = session.manifest(name) else { continue };
            let (graph, library) = session.editing();
            let inputs = Inputs::new(graph, library, name, seconds);
            for place in self.places_of(&inputs, &manifest, &prefix, camera.sea_level) {
                let half_height = place.size.y / 2.0 * Vec3::Y;
                points.extend(
                    place
                        .corners()
                        .into_iter()
                        .flat_map(|corner| [corner - half_height, corner + half_height]),
                );
            }
            for handle in &manifest.handles {
                if let Handle::Line { points: input, .. } = handle
                    && let Some(Setting::Rows(rows)) = inputs.setting(input)
                {
                    points.extend(rows.iter().map(|row| Vec3::from_slice(row)));
                }
            }
        }
        if points.is_empty() {
            points.extend(self.outlines(session).flat_map(|(_, corners)| corners));
        }
        if points.is_empty() {
            let bodies =
                self.stage.iter().flat_map(|stage| &stage.bodies).filter(|it| it.shape != BodyShape::Plane);
            let corners = |body: &BodyPose| {
                [-1.0, 1.0]
                    .map(|sign| Vec3::from(body.to_world.translation + sign * Vec3A::from(body.half_size)))
            };
            points.extend(bodies.flat_map(corners));
        }
        if let Some((low, high)) =
            points.iter().copied().reduce(Vec3::min).zip(points.iter().copied().reduce(Vec3::max))
        {
            let radius = (low.distance(high) / 2.0).max(LEAST_FRAMED_RADIUS);
            self.look_from(session, Camera::framing(camera, low.midpoint(high) - self.origin, radius));
        }
    }
}
