//! A graph as the user named it, and the library that goes with it.

pub(crate) mod paintings;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Error, Result, Source};
use crate::files::{absolute, folder_of, read_source, refuse_to_replace, resolved, write_atomically};
use crate::graph::{Graph, PortRef, Tier, Value};
use crate::library::{
    Input, Library, Manifest, PortType, Role, SCENE_SETTINGS, Setting, file_from, is_built_in,
};
use crate::text::in_words;

#[derive(Clone, Debug, serde::Deserialize, serde::Serialize)]
pub(crate) struct Project {
    origin: Origin,
    libraries: Vec<PathBuf>,
    /// `--set NAME=VALUE`, applied each time the graph is read.
    settings: Vec<(String, String)>,
    /// It is applied before those.
    #[serde(default)]
    tier: Tier,
}

#[derive(Clone, Debug, serde::Deserialize, serde::Serialize)]
enum Origin {
    /// An empty graph that has no file yet.
    Blank,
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
        Self { origin, libraries, settings, tier: Tier::High }
    }

    pub fn at_tier(self, tier: Tier) -> Self {
        Self { tier, ..self }
    }

    /// Another graph with the same `--library` folders.
    pub fn with_graph(&self, graph: &Path) -> Self {
        Self::new(graph, self.libraries.clone(), Vec::new())
    }

    pub fn blank(&self) -> Self {
        Self {
            origin: Origin::Blank,
            libraries: self.libraries.clone(),
            settings: Vec::new(),
            tier: Tier::High,
        }
    }

    /// The same, from any current folder.
    pub fn absolute(&self) -> Self {
        let origin = if let Origin::File(path) = &self.origin {
            Origin::File(absolute(path))
        } else {
            self.origin.clone()
        };
        Self {
            origin,
            libraries: self.libraries.iter().map(|folder| absolute(folder)).collect(),
            settings: Vec::new(),
            tier: Tier::High,
        }
    }

    /// Whether it is the graph that stands in where none is named.
    pub fn is_usual(&self) -> bool {
        matches!(&self.origin, Origin::Shipped(name) if name == crate::library::USUAL_GRAPH)
    }

    pub fn title(&self) -> String {
        match &self.origin {
            Origin::Blank => "untitled".into(),
            Origin::File(path) => path.file_stem().unwrap_or_default().display().to_string(),
            Origin::Shipped(name) => name.clone(),
        }
    }

    pub fn library(&self) -> Result<Arc<Library>, Diagnostic> {
        let file = if let Origin::File(path) = &self.origin { Some(path.as_path()) } else { None };
        Library::new(&self.libraries, file).map(Arc::new)
    }

    /// The file behind the graph, unless it is built into the binary.
    pub fn file(&self, library: &Library) -> Option<PathBuf> {
        match &self.origin {
            Origin::Blank => None,
            Origin::File(path) => Some(path.clone()),
            Origin::Shipped(name) => library.graph_path(name),
        }
    }

    pub fn source(&self, library: &Library) -> Result<Arc<Source>, Diagnostic> {
        match &self.origin {
            Origin::Blank => Ok(Source::new("untitled", &Graph::default().to_string())),
            Origin::File(path) => library.read_file(path),
            Origin::Shipped(name) => library.graph(name).unwrap_or_else(|| {
                let diagnostic = Diagnostic::new(format!("`{name}` is neither a file nor a shipped graph"));
                Err(diagnostic.suggest(name, library.graph_names()))
            }),
        }
    }

    pub fn read(&self, library: &Library) -> Result<Graph> {
        let mut graph = Graph::parse(&self.source(library)?)?;
        graph.apply_tier(self.tier)?;
        let diagnostics = self
            .settings
            .iter()
            .filter_map(|(name, value)| set_from_argument(&mut graph, library, name, value).err());
        Error::unless_empty(diagnostics.collect())?;
        Ok(graph)
    }
}

/// A path that is typed on the command line starts from the current folder, and not from the graph's.
pub(crate) fn set_from_argument(
    graph: &mut Graph,
    library: &Library,
    name: &str,
    text: &str,
) -> Result<(), Diagnostic> {
    let name = &inlet_named(graph, library, name).map_or(name.to_owned(), |inlet| format!("{inlet}.value"));
    let parsed = Value::from_argument(text);
    // `pow(2, 3)` would read as a pair.
    let words = if let Value::Text(words) = &parsed { words } else { text };
    let value = match type_of_input(graph, library, name) {
        Some(PortType::Image | PortType::File) if !words.is_empty() => {
            Value::Text(path_in(graph, Path::new(words)))
        }
        Some(PortType::Code | PortType::Text) => Value::Text(words.to_owned()),
        _ => parsed,
    };
    graph.set(name, value)
}

/// Of `NODE.INPUT`.
pub(crate) fn type_of_input(graph: &Graph, library: &Library, name: &str) -> Option<PortType> {
    let reference = PortRef::from(name);
    let (node, input) = reference.parts()?;
    Some(library.manifest_of(graph, node)?.input_named(input)?.port_type.clone())
}

/// The graph's own input of this name, or whose node has it. A scene setting keeps its name.
fn inlet_named<'a>(graph: &'a Graph, library: &Library, name: &str) -> Option<&'a String> {
    if SCENE_SETTINGS.iter().any(|setting| setting.name == name) {
        return None;
    }
    let port_of = |node: &'a String| {
        let manifest = library.manifest_of(graph, node).filter(|it| matches!(it.role, Role::Inlet))?;
        Some((node, library.inlet_port(graph, node, &manifest).ok()?.name))
    };
    let inlets: Vec<_> = graph.nodes.keys().filter_map(port_of).collect();
    let by_port = inlets.iter().find(|(_, port)| port == name);
    Some(by_port.or(inlets.iter().find(|(node, _)| *node == name))?.0)
}

/// How a graph names a file. One that is built in has no folder to start from.
pub(crate) fn path_in(graph: &Graph, file: &Path) -> String {
    if absolute(&graph.folder).is_dir() {
        path_from(&graph.folder, file)
    } else {
        absolute(file).display().to_string()
    }
}

/// Writes a copy of a kind into a library's folder, and returns its files.
pub(crate) fn copy_kind(
    library: &Library,
    original: &Manifest,
    kind: &str,
    folder: &Path,
    replaces: bool,
) -> Result<Vec<PathBuf>, Diagnostic> {
    let Role::Group(group) = &original.role else {
        return library.write_copy(original, kind, folder, replaces);
    };
    let (mut graph, file) = (group.graph.clone(), folder.join(format!("graphs/{kind}.ron")));
    if original.kind != kind {
        graph.about.title = in_words(kind);
    }
    let is_there =
        original.kind == kind && read_source(&file).is_ok_and(|there| there.text == original.source.text);
    if !replaces && !is_there {
        refuse_to_replace(&file)?;
    }
    save(&graph, library, &file).map(|()| vec![file])
}

/// How a graph in `folder` names a file.
pub(crate) fn path_from(folder: &Path, file: &Path) -> String {
    let path = if is_built_in(file) {
        file.to_owned()
    } else {
        pathdiff::diff_paths(resolved(file), resolved(folder)).unwrap_or_else(|| resolved(file))
    };
    // So that the graph reads the same on every system.
    path.display().to_string().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The same graph, with paths that are true from another folder.
pub(crate) fn rebased(graph: &Graph, library: &Library, folder: &Path) -> Graph {
    let mut moved = if path_from(folder, &graph.folder).is_empty() {
        graph.clone()
    } else {
        with_paths(graph, library, |file| {
            file.is_relative().then(|| path_from(folder, &file_from(&graph.folder, file)))
        })
    };
    moved.folder = folder.to_owned();
    moved
}

/// The graph with each file's path replaced, where `new` gives another.
pub(crate) fn with_paths(graph: &Graph, library: &Library, new: impl Fn(&Path) -> Option<String>) -> Graph {
    let mut changed = graph.clone();
    for (name, node) in &mut changed.nodes {
        let Ok(manifest) = library.manifest_from(graph.home, &node.kind) else { continue };
        // An inlet's value has the type of the port that it stands for.
        let port = matches!(manifest.role, Role::Inlet)
            .then(|| library.inlet_port(graph, name, &manifest).ok())
            .flatten();
        let own = port.map(|port| Input { name: manifest.inputs[0].name.clone(), ..port });
        for input in manifest.inputs.iter().chain(&own) {
            if let Some(value) = node.values.get_mut(&input.name)
                && let Ok(Setting::Path(file)) = input.accept(value)
                && !file.is_empty()
                && let Some(path) = new(Path::new(&file))
            {
                *value = Value::Text(path);
            }
        }
    }
    changed
}

/// Writes every value, so that a later change of a default cannot alter the look, and keeps its paths true.
pub(crate) fn save(graph: &Graph, library: &Library, path: &Path) -> Result<(), Diagnostic> {
    let with_defaults = |inputs: &[Input], values: &BTreeMap<String, Value>| {
        // A default file belongs to its node's library, so its path would mean nothing here.
        let plain = inputs
            .iter()
            .filter(|input| !matches!(input.default_setting(), Setting::Path(path) if !path.is_empty()));
        plain
            .filter(|input| input.follows.is_none())
            .filter_map(|input| Some((input.name.clone(), input.default_value()?)))
            .chain(values.clone())
            .collect()
    };
    let mut saved = rebased(graph, library, folder_of(path));
    paintings::save(&mut saved, library, path)?;
    saved.scene = with_defaults(&SCENE_SETTINGS, &graph.scene);
    for node in saved.nodes.values_mut() {
        if let Ok(manifest) = library.manifest_from(graph.home, &node.kind) {
            node.values = with_defaults(&manifest.inputs, &node.values);
        }
    }
    write_atomically(path, |sink| write!(sink, "{saved}"))
}
