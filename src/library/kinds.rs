//! From a kind's name to its manifest, be it a node file's or a graph's.

use std::sync::Arc;

use super::{Library, Manifest, PortType, RootId, cached, stem};
use crate::fault::{Fault, Source};
use crate::graph::Graph;
use crate::threads::lock;

type GraphFile = (RootId, Arc<Source>, Graph);

impl Library {
    pub fn kinds(&self) -> &[String] {
        self.all_kinds.get_or_init(|| {
            let graphs = self.graph_files().into_iter().map(|(_, _, file)| stem(&file).to_lowercase());
            let mut kinds: Vec<_> =
                graphs.filter(|kind| matches!(self.group_graph(kind), Some(Ok(_)))).collect();
            kinds.extend(self.node_index().keys().cloned());
            kinds.sort();
            kinds.dedup();
            kinds
        })
    }

    pub fn manifest(&self, kind: &str) -> Result<Arc<Manifest>, Fault> {
        let key = kind.to_lowercase();
        cached(&self.manifests, key.clone(), || self.manifest_within(&key, &[]))
    }

    pub fn manifest_of(&self, graph: &Graph, node: &str) -> Option<Arc<Manifest>> {
        self.manifest(&graph.nodes.get(node)?.kind).ok()
    }

    /// A failure here may be the fault of the graphs round it, so it is not remembered.
    pub(super) fn manifest_within(&self, kind: &str, within: &[&str]) -> Result<Arc<Manifest>, Fault> {
        if let Some(Ok(known)) = lock(&self.manifests).get(kind) {
            return Ok(known.clone());
        }
        let manifest = match self.group_graph(kind) {
            Some(found) => {
                let (root, source, graph) = found?;
                let graph = self.drafts.get(kind).cloned().unwrap_or(graph);
                Arc::new(self.group_manifest(kind, root, source, graph, within)?)
            }
            None => self.node_manifest(kind).unwrap_or_else(|| Err(self.no_such_kind(kind)))?,
        };
        lock(&self.manifests).entry(kind.to_owned()).or_insert(Ok(manifest)).clone()
    }

    fn no_such_kind(&self, kind: &str) -> Fault {
        let fault = Fault::new(format!("there is no node kind `{kind}`"));
        if self.graph_files().iter().any(|(_, _, file)| stem(file).eq_ignore_ascii_case(kind)) {
            return fault.help("a graph of that name needs a `graph_output` node to be used as a node");
        }
        fault.suggest(kind, self.kinds())
    }

    pub fn manifests(&self) -> impl Iterator<Item = Arc<Manifest>> {
        self.kinds().iter().filter_map(|kind| self.manifest(kind).ok())
    }

    pub fn is_built_in(&self, manifest: &Manifest) -> bool {
        manifest.root == self.built_in_root()
    }

    pub fn overrides_built_in(&self, manifest: &Manifest) -> bool {
        let holds =
            |folder| self.list(self.built_in_root(), folder).iter().any(|file| stem(file) == manifest.kind);
        !self.is_built_in(manifest) && (holds("nodes") || holds("graphs"))
    }

    /// The hidden node that reads a graph's result out.
    pub fn probe(&self, name: &str) -> Result<Arc<Manifest>, Fault> {
        self.load_manifest(&format!("probes/{name}"), self.built_in_root(), &format!("probes/{name}.ron"))
    }

    pub(super) fn node_manifest(&self, kind: &str) -> Option<Result<Arc<Manifest>, Fault>> {
        self.node_index().get(kind).map(|(root, file)| self.load_manifest(kind, *root, file))
    }

    fn load_manifest(&self, kind: &str, root: RootId, file: &str) -> Result<Arc<Manifest>, Fault> {
        cached(&self.node_files, kind.to_owned(), || {
            let mut manifest = Manifest::parse(kind, root, self.read(root, "nodes", file)?)?;
            let inputs = manifest.inputs.iter_mut().map(|input| &mut input.port_type);
            for port_type in inputs.chain(manifest.outputs.iter_mut().map(|output| &mut output.port_type)) {
                let spelled = self.spelled(port_type.clone());
                *port_type =
                    spelled.map_err(|fault| fault.at(manifest.source.quoted(&port_type.to_string())))?;
            }
            Ok(Arc::new(manifest))
        })
    }

    /// Types are compared by name, so each takes its file's spelling.
    pub(super) fn spelled(&self, port_type: PortType) -> Result<PortType, Fault> {
        let PortType::Interface(name) = port_type else { return Ok(port_type) };
        self.interface(&name)?;
        Ok(PortType::Interface(stem(&self.type_index()[&name.to_lowercase()].1).to_owned()))
    }

    /// Each library's `graphs/`, and what lies beside the open graph: a root, a folder in it and a file.
    fn graph_files(&self) -> Vec<(RootId, &'static str, String)> {
        let folders = (0..self.roots.len()).flat_map(|root| {
            let beside = (Some(root) == self.graph_root).then_some((root, ""));
            [(root, "graphs")].into_iter().chain(beside)
        });
        folders
            .flat_map(|(root, folder)| {
                self.list(root, folder).into_iter().map(move |file| (root, folder, file))
            })
            .collect()
    }

    /// The graph with outlets that a kind names, unless a node file of that name comes first.
    pub(super) fn group_graph(&self, kind: &str) -> Option<Result<GraphFile, Fault>> {
        let node_root = self.node_index().get(kind).map(|(root, _)| *root);
        let mut files = self.graph_files().into_iter();
        files.find_map(|(root, folder, file)| {
            if stem(&file).to_lowercase() != kind || node_root.is_some_and(|first| first <= root) {
                return None;
            }
            match self.read(root, folder, &file).and_then(|source| Ok((Graph::parse(&source)?, source))) {
                Ok((graph, source)) => self.has_outlets(&graph).then_some(Ok((root, source, graph))),
                // It may be no node at all, so it must not hide a namesake that is.
                Err(fault) => node_root.is_none().then_some(Err(fault)),
            }
        })
    }
}
