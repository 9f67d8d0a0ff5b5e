//! Keeping the view: in the scene's own camera, in its camera node, or as keys of that.

use glam::{Affine3A, Quat, Vec3};

use super::Preview;
use super::camera::{Camera, tidy};
use crate::diagnostic::Diagnostic;
use crate::editor::keys::{Inputs, free_place};
use crate::editor::session::Session;
use crate::graph::{CAMERA, Graph, Value};
use crate::library::{Handle, Library, Manifest};

/// A view that the artist has moved, and not kept.
#[derive(Clone, Copy)]
pub(super) struct Orbit {
    /// The scene's own camera. The view is let go when that changes.
    pub scene: Camera,
    /// What was looked through when it was first moved, and the time then.
    left: (Camera, f64),
    pub moved: Camera,
}

/// The inputs that a camera's manifest names: its position, its target, its field of view and its origin.
fn camera_inputs(manifest: &Manifest) -> Option<([&String; 3], Option<&String>)> {
    manifest.handles.iter().find_map(|handle| match handle {
        Handle::Camera { position, target, fov, origin } => Some(([position, target, fov], origin.as_ref())),
        _ => None,
    })
}

/// Adds a camera node that follows what the scene's own did, and looks through it.
fn add_camera(graph: &mut Graph, library: &Library) -> Result<String, Diagnostic> {
    let kinds = library.manifests().filter(|manifest| camera_inputs(manifest).is_some());
    let manifest = kinds.min_by_key(|manifest| !library.is_built_in(manifest));
    let manifest = manifest.ok_or_else(|| Diagnostic::new("the library has no camera node"))?;
    let name = graph.add_node(&manifest.kind, free_place(graph, graph.top_left()));
    if let Some((followed, (_, Some(origin)))) = graph.followed_position().zip(camera_inputs(&manifest)) {
        graph.connect(&followed, &name, origin);
    }
    graph.set_scene(CAMERA, Value::Text(name.clone()));
    Ok(name)
}

/// From the world to a camera's own inputs, given what they held and what was seen through it then.
fn to_inputs([position, target]: [Vec3; 2], seen: &Camera) -> Affine3A {
    let heading = |arm: Vec3| arm.x.atan2(arm.z);
    let turn = Quat::from_rotation_y(heading(position - target) - heading(seen.eye - seen.target));
    Affine3A::from_rotation_translation(turn, position - turn * seen.eye)
}

impl Preview {
    /// In the terms of the scene's settings, which may be measured from what the camera follows.
    pub(super) fn camera(&self, session: &Session) -> Camera {
        let graph = &session.documents[0].graph;
        match (&self.orbit, graph.camera().and(self.stage.as_ref())) {
            (Some(orbit), _) => orbit.moved,
            (None, Some(stage)) => Camera::of(graph).posed(&stage.camera),
            (None, None) => Camera::of(graph),
        }
    }

    pub(super) fn look_from(&mut self, session: &Session, moved: Camera) {
        let left = self.orbit.map_or((self.camera(session), self.seconds()), |orbit| orbit.left);
        self.orbit = Some(Orbit { scene: Camera::of(&session.documents[0].graph), left, moved });
    }

    /// With `sets_keys`, the camera's position and target are keyed at the present time, in a new node if need be.
    pub(super) fn keep_view(&mut self, session: &mut Session, sets_keys: bool) -> Result<(), Diagnostic> {
        let (view, seconds, orbit) = (self.camera(session), self.seconds(), self.orbit.take());
        let (graph, library) = session.editing();
        let (name, is_new) = match graph.camera() {
            Some(name) => (name.to_owned(), false),
            None if sets_keys => (add_camera(graph, library)?, true),
            None => {
                view.write(graph);
                return Ok(());
            }
        };
        let manifest = library.manifest_of(graph, &name);
        let mut inputs = Inputs::new(graph, library, &name, orbit.map_or(seconds, |orbit| orbit.left.1));
        let refusal = || {
            Diagnostic::new(format!(
                "the position or the target of `{name}` has a wire, so it cannot take a view"
            ))
        };
        let ([position, target, fov], origin) =
            manifest.as_deref().and_then(camera_inputs).ok_or_else(refusal)?;
        let held =
            [position, target].map(|input| inputs.numbers(input).map(|numbers| Vec3::from_slice(&numbers)));
        let held = held[0].zip(held[1]).ok_or_else(refusal)?;

        inputs.seconds = seconds;
        if is_new || orbit.is_some() {
            let has_origin = !is_new && origin.is_some_and(|it| inputs.numbers(it) != Some(vec![0.0; 3]));
            let frame = orbit
                .filter(|_| has_origin)
                .map_or(Affine3A::IDENTITY, |orbit| to_inputs(held.into(), &orbit.left.0));
            for (input, point) in [(position, view.eye), (target, view.target)] {
                inputs.set_numbers(input, &frame.transform_point3(point).map(tidy).to_array());
            }
        }
        if is_new {
            inputs.set_numbers(fov, &[view.fov]);
        }
        if sets_keys {
            inputs.key(position)?;
            inputs.key(target)?;
        }
        self.stay_if_keyed(&inputs);
        Ok(())
    }
}
