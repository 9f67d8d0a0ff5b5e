//! From a kind's name to its manifest, be it a node file's or a graph's.
//!
//! The first library that has the kind wins. A graph that is used as a node looks in its own library before that,
//! and in the project's two folders last if it is not theirs, so it works the same in every project.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Library, Manifest, PortType, RootId, cached, stem};
use crate::diagnostic::{Diagnostic, Source};
use crate::graph::Graph;
use crate::threads::lock;

/// A file that may define a kind.
pub(super) struct KindFile {
    root: RootId,
    folder: &'static str,
    name: String,
}

/// By stem in lower case, each in order of precedence.
pub(super) type KindFiles = BTreeMap<String, Vec<KindFile>>;

enum Definition<'a> {
    Node(&'a KindFile),
    Group(RootId, Arc<Source>, Box<Graph>),
}

/// The graphs that are being read, each inside the last: a library and a kind.
pub(super) type Within<'a> = &'a [(RootId, &'a str)];

/// The start of the kinds that a bake adds to a graph. No list of kinds shows them.
const BAKES_OWN: &str = "baked/";

impl KindFile {
    fn is_node(&self) -> bool {
        self.folder == "nodes"
    }
}

impl Library {
    pub fn kinds(&self) -> &[String] {
        self.all_kinds.get_or_init(|| {
            let is_kind = |kind: &&String| matches!(self.definition(None, kind), Some(Ok(_)));
            self.kind_files().keys().filter(is_kind).cloned().collect()
        })
    }

    /// As the outermost graph finds it.
    pub fn manifest(&self, kind: &str) -> Result<Arc<Manifest>, Diagnostic> {
        self.manifest_from(None, kind)
    }

    /// As a graph with this `home` finds it.
    pub fn manifest_from(&self, home: Option<RootId>, kind: &str) -> Result<Arc<Manifest>, Diagnostic> {
        let kind = kind.to_lowercase();
        cached(&self.manifests, (home, kind.clone()), || self.manifest_within(home, &kind, &[]))
    }

    pub fn manifest_of(&self, graph: &Graph, node: &str) -> Option<Arc<Manifest>> {
        self.manifest_from(graph.home, &graph.nodes.get(node)?.kind).ok()
    }

    /// A failure here may be the fault of the graphs round it, so it is not remembered.
    pub(super) fn manifest_within(
        &self,
        home: Option<RootId>,
        kind: &str,
        within: Within,
    ) -> Result<Arc<Manifest>, Diagnostic> {
        let key = (home, kind.to_owned());
        if let Some(Ok(known)) = lock(&self.manifests).get(&key) {
            return Ok(known.clone());
        }
        if kind.starts_with(BAKES_OWN) {
            return self.load_manifest(kind, self.built_in_root(), &format!("{kind}.ron"));
        }
        let manifest = match self.definition(home, kind).ok_or_else(|| self.no_such_kind(kind))?? {
            Definition::Node(file) => self.load_manifest(kind, file.root, &file.name)?,
            Definition::Group(root, source, graph) => {
                let draft = self.drafts.get(&(root, kind.to_owned())).cloned();
                let graph = Graph::at_home(draft.unwrap_or(*graph), root);
                Arc::new(self.group_manifest(kind, root, source, graph, within)?)
            }
        };
        lock(&self.manifests).entry(key).or_insert(Ok(manifest)).clone()
    }

    fn no_such_kind(&self, kind: &str) -> Diagnostic {
        let diagnostic = Diagnostic::new(format!("there is no node kind `{kind}`"));
        if self.kind_files().contains_key(kind) {
            return diagnostic.help("a graph of that name needs a `graph_output` node to be used as a node");
        }
        diagnostic.suggest(kind, self.kinds())
    }

    pub fn manifests(&self) -> impl Iterator<Item = Arc<Manifest>> {
        self.kinds().iter().filter_map(|kind| self.manifest(kind).ok())
    }

    pub fn is_built_in(&self, manifest: &Manifest) -> bool {
        manifest.root == self.built_in_root()
    }

    pub fn overrides_built_in(&self, manifest: &Manifest) -> bool {
        let mut namesakes = self.kind_files().get(&manifest.kind).into_iter().flatten();
        !self.is_built_in(manifest) && namesakes.any(|file| file.root == self.built_in_root())
    }

    /// The hidden node that reads a graph's result out.
    pub fn probe(&self, name: &str) -> Result<Arc<Manifest>, Diagnostic> {
        self.load_manifest(&format!("probes/{name}"), self.built_in_root(), &format!("probes/{name}.ron"))
    }

    /// The first node file of that name. Graphs are not looked at.
    pub(super) fn node_manifest(&self, kind: &str) -> Option<Result<Arc<Manifest>, Diagnostic>> {
        let file = self.kind_files().get(kind)?.iter().find(|file| file.is_node())?;
        Some(self.load_manifest(kind, file.root, &file.name))
    }

    fn load_manifest(&self, kind: &str, root: RootId, file: &str) -> Result<Arc<Manifest>, Diagnostic> {
        cached(&self.node_files, (root, kind.to_owned()), || {
            let mut manifest = Manifest::parse(kind, root, self.read(root, "nodes", file)?, |part| {
                self.read(root, "nodes", part)
            })?;
            let inputs = manifest.inputs.iter_mut().map(|input| &mut input.port_type);
            for port_type in inputs.chain(manifest.outputs.iter_mut().map(|output| &mut output.port_type)) {
                let spelled = self.spelled(port_type.clone());
                *port_type = spelled
                    .map_err(|diagnostic| diagnostic.at(manifest.source.quoted(&port_type.to_string())))?;
            }
            Ok(Arc::new(manifest))
        })
    }

    /// Types are compared by name, so each takes its file's spelling.
    pub(super) fn spelled(&self, port_type: PortType) -> Result<PortType, Diagnostic> {
        let PortType::Interface(name) = port_type else { return Ok(port_type) };
        self.interface(&name)?;
        Ok(PortType::Interface(stem(&self.type_index()[&name.to_lowercase()].1).to_owned()))
    }

    /// Each library's `nodes/` and `graphs/`, and what lies beside the open graph.
    fn kind_files(&self) -> &KindFiles {
        self.kind_files.get_or_init(|| {
            let mut files = KindFiles::new();
            for root in 0..self.roots.len() {
                let beside = (Some(root) == self.graph_root).then_some("");
                for folder in ["nodes", "graphs"].into_iter().chain(beside) {
                    for name in self.list(root, folder) {
                        files.entry(stem(&name).to_lowercase()).or_default().push(KindFile {
                            root,
                            folder,
                            name,
                        });
                    }
                }
            }
            files
        })
    }

    /// The first file of that name that is a node, or a graph with outlets.
    fn definition(&self, home: Option<RootId>, kind: &str) -> Option<Result<Definition<'_>, Diagnostic>> {
        let mut files: Vec<_> = self.kind_files().get(kind)?.iter().collect();
        let is_project =
            |root: RootId| self.graph_root.is_some_and(|folder| root == folder || root == folder + 1);
        let is_foreign = |root: RootId| is_project(root) && home.is_some_and(|home| !is_project(home));
        files.sort_by_key(|file| (Some(file.root) != home, is_foreign(file.root)));
        for file in &files {
            if file.is_node() {
                return Some(Ok(Definition::Node(file)));
            }
            let source = self.read(file.root, file.folder, &file.name);
            match source.and_then(|source| Ok((Graph::parse(&source)?, source))) {
                Ok((graph, source)) if self.has_outlets(&graph) => {
                    return Some(Ok(Definition::Group(file.root, source, Box::new(graph))));
                }
                // It may be no node at all, so it must not hide a namesake that is.
                Err(diagnostic) if !files.iter().any(|file| file.is_node()) => return Some(Err(diagnostic)),
                _ => {}
            }
        }
        None
    }

    /// The library of the graph that a kind names. `None` for a node, or for no kind at all.
    pub(super) fn group_root(&self, home: Option<RootId>, kind: &str) -> Option<Result<RootId, Diagnostic>> {
        match self.definition(home, kind)? {
            Ok(Definition::Node(_)) => None,
            Ok(Definition::Group(root, ..)) => Some(Ok(root)),
            Err(diagnostic) => Some(Err(diagnostic)),
        }
    }
}
