//! The graph being edited, and how it stands to its file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::canvas;
use crate::fault::{Error, Result};

use crate::graph::Graph;
use crate::library::{Library, SCENE_SETTINGS};
use crate::project::{self, Project};

pub(super) struct Document {
    pub project: Project,
    pub library: Arc<Library>,
    pub graph: Graph,
    /// The file as last read or written.
    saved: Graph,
    /// The file's new contents, when taking them would drop unsaved edits.
    conflict: Option<Graph>,
    /// Why the file cannot be read just now.
    pub file_error: Option<Error>,
}

fn camera_settings() -> impl Iterator<Item = &'static String> {
    SCENE_SETTINGS.iter().filter(|input| input.is_camera()).map(|input| &input.name)
}

/// Gives `graph` the camera of `source`.
pub(super) fn copy_camera(source: &Graph, graph: &mut Graph) {
    for name in camera_settings() {
        match source.scene.get(name) {
            Some(value) => graph.set_scene(name, value.clone()),
            None => drop(graph.scene.remove(name)),
        }
    }
}

fn read(project: &Project, library: &Library) -> Result<Graph> {
    let mut graph = project.read(library)?;
    graph.place_missing_nodes(|node| canvas::node_height(node, library));
    Ok(graph)
}

impl Document {
    pub fn open(project: Project) -> Result<Self> {
        let library = project.library()?;
        let graph = read(&project, &library)?;
        Ok(Self { project, library, saved: graph.clone(), graph, conflict: None, file_error: None })
    }

    pub fn file(&self) -> Option<PathBuf> {
        self.project.file(&self.library)
    }

    /// Looking around is not an edit, though the view is saved with the rest.
    pub fn is_modified(&self) -> bool {
        let scene = |graph: &Graph| {
            let settings = graph.scene.clone().into_iter();
            settings.filter(|(name, _)| !camera_settings().any(|camera| camera == name)).collect::<Vec<_>>()
        };
        let (now, saved) = (&self.graph, &self.saved);
        now.about != saved.about
            || now.nodes != saved.nodes
            || now.output != saved.output
            || scene(now) != scene(saved)
    }

    /// Moves to a newer snapshot of the files, if this is one.
    pub fn reload(&mut self, library: Arc<Library>) {
        if Arc::ptr_eq(&library, &self.library) {
            return;
        }
        self.library = library;
        (self.file_error, self.conflict) = (None, None);
        match read(&self.project, &self.library) {
            Err(error) => self.file_error = Some(error),
            Ok(graph) if !self.is_modified() => self.take(graph),
            Ok(graph) => self.conflict = Some(graph).filter(|graph| *graph != self.saved),
        }
    }

    /// The view stays where the artist has put it, unless the file moves the camera itself.
    fn take(&mut self, mut graph: Graph) {
        let keeps_view = camera_settings().all(|name| graph.scene.get(name) == self.saved.scene.get(name));
        self.saved = graph.clone();
        if keeps_view {
            copy_camera(&self.graph, &mut graph);
        }
        self.graph = graph;
    }

    pub fn has_conflict(&self) -> bool {
        self.conflict.is_some()
    }

    pub fn resolve_conflict(&mut self, takes_file: bool) {
        match self.conflict.take() {
            Some(graph) if takes_file => self.take(graph),
            Some(graph) => self.saved = graph,
            None => {}
        }
    }

    pub fn save_as(&mut self, path: &Path) -> Result<()> {
        project::save(&self.graph, &self.library, path)?;
        // Read back, so that messages point at the new file's lines and its folder is searched for nodes.
        Self::open(self.project.with_graph(path)).map(|saved| *self = saved)
    }
}
