//! A graph as the user named it, and the library that goes with it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::fault::{Error, Fault, Result, Source};
use crate::graph::{Graph, Value};
use crate::library::Library;

#[derive(Clone, Debug)]
pub(crate) struct Project {
    origin: Origin,
    libraries: Vec<PathBuf>,
    /// `--set NAME=VALUE`, applied each time the graph is read.
    settings: Vec<(String, String)>,
}

#[derive(Clone, Debug)]
enum Origin {
    File(PathBuf),
    /// The name of a graph in a library's `graphs/`.
    Shipped(String),
}

impl Project {
    pub fn new(graph: &Path, libraries: Vec<PathBuf>, settings: Vec<(String, String)>) -> Self {
        let is_name = !graph.is_file() && graph.extension().is_none() && graph.components().count() == 1;
        let origin = if is_name {
            Origin::Shipped(graph.display().to_string())
        } else {
            Origin::File(graph.to_owned())
        };
        Self { origin, libraries, settings }
    }

    /// Another graph with the same `--library` folders.
    pub fn with_graph(&self, graph: &Path) -> Self {
        Self::new(graph, self.libraries.clone(), Vec::new())
    }

    pub fn title(&self) -> String {
        match &self.origin {
            Origin::File(path) => path.file_stem().unwrap_or_default().display().to_string(),
            Origin::Shipped(name) => name.clone(),
        }
    }

    pub fn library(&self) -> Result<Arc<Library>, Fault> {
        let file = if let Origin::File(path) = &self.origin { Some(path.as_path()) } else { None };
        Library::new(&self.libraries, file).map(Arc::new)
    }

    /// The file behind the graph, unless it is built into the binary.
    pub fn file(&self, library: &Library) -> Option<PathBuf> {
        match &self.origin {
            Origin::File(path) => Some(path.clone()),
            Origin::Shipped(name) => library.graph(name)?.1,
        }
    }

    pub fn source(&self, library: &Library) -> Result<Arc<Source>, Fault> {
        match &self.origin {
            Origin::File(path) => library.read_file(path),
            Origin::Shipped(name) => library.graph(name).map(|(source, _)| source).unwrap_or_else(|| {
                let fault = Fault::new(format!("`{name}` is neither a file nor a shipped graph"));
                Err(fault.suggest(name, library.graph_names()))
            }),
        }
    }

    pub fn read(&self, library: &Library) -> Result<Graph> {
        let mut graph = Graph::parse(&self.source(library)?)?;
        let faults = self
            .settings
            .iter()
            .filter_map(|(name, value)| graph.set(name, Value::from_argument(value)).err());
        Error::unless_empty(faults.collect())?;
        Ok(graph)
    }
}
