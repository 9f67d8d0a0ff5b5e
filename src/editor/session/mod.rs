//! What is open: a graph, the subgraphs that have been entered from it, and their library.

mod document;
mod history;
mod kinds;
mod recovery;
mod reloader;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) use document::{Document, Entered};
pub(super) use recovery::{Abandoned, Autosave};
pub(super) use reloader::Reloader;

use super::canvas::footprint;
use super::edits::follow_renamed_port;
use crate::diagnostic::{Diagnostic, Result};
use crate::files::folder_of;
use crate::graph::Graph;
use crate::library::{Drafts, Library, Manifest, Role, RootId};
use crate::project::{self, Project};

pub(super) struct Session {
    pub project: Project,
    /// The user's own library.
    pub home: PathBuf,
    /// The files as they are on disk.
    pub files: Arc<Library>,
    /// The same, with the edits to entered subgraphs.
    pub library: Arc<Library>,
    /// The graph, then each subgraph that has been entered. Never empty.
    pub documents: Vec<Document>,
    drafts: Vec<(String, Arc<Graph>)>,
    /// The subgraphs that have been left, by kind, for the sake of their histories.
    left: BTreeMap<String, Document>,
    /// The kinds that have been written for this graph since it was opened.
    made: BTreeSet<String>,
}

/// The project's graph, or else a subgraph, with the home of the graph that it was entered from.
fn read(project: &Project, files: &Library, entered: Option<(&Entered, Option<RootId>)>) -> Result<Graph> {
    let mut graph = match entered {
        None => project.read(files)?,
        Some((Entered { kind, .. }, outer_home)) => match &files.manifest_from(outer_home, kind)?.role {
            Role::Group(group) => group.graph.clone(),
            _ => {
                return Err(
                    Diagnostic::new(format!("`{kind}` is not a graph, so it cannot be entered")).into()
                );
            }
        },
    };
    if graph.nodes.values().any(|node| node.at.is_none()) {
        graph.place_missing_nodes(footprint(&graph, files));
    }
    Ok(graph)
}

impl Session {
    pub fn open(project: Project, home: PathBuf) -> Result<Self> {
        let files = project.library()?;
        let documents = vec![Document::new(read(&project, &files, None)?, None)];
        Ok(Self {
            project,
            home,
            library: files.clone(),
            files,
            documents,
            drafts: Vec::new(),
            left: BTreeMap::new(),
            made: BTreeSet::new(),
        })
    }

    /// The one on the canvas.
    pub fn document(&self) -> &Document {
        &self.documents[self.documents.len() - 1]
    }

    pub fn document_mut(&mut self) -> &mut Document {
        let last = self.documents.len() - 1;
        &mut self.documents[last]
    }

    pub fn graph(&self) -> &Graph {
        &self.document().graph
    }

    pub fn editing(&mut self) -> (&mut Graph, &Library) {
        let last = self.documents.len() - 1;
        (&mut self.documents[last].graph, &self.library)
    }

    /// That of a node on the canvas.
    pub fn manifest(&self, node: &str) -> Result<Arc<Manifest>, Diagnostic> {
        let graph = self.graph();
        self.library
            .manifest_from(graph.home, &graph.nodes.get(node).ok_or_else(|| graph.no_such_node(node))?.kind)
    }

    pub fn is_inside(&self) -> bool {
        self.documents.len() > 1
    }

    pub fn is_modified(&self) -> bool {
        self.documents.iter().any(|document| document.is_modified)
    }

    /// What the names on the canvas begin with, once the graph is flattened.
    pub fn prefix(&self) -> String {
        self.documents
            .iter()
            .filter_map(|it| it.entered.as_ref())
            .map(|entered| format!("{}/", entered.node))
            .collect()
    }

    /// The node on the canvas that a flattened node belongs to.
    pub fn owner_of<'a>(&self, name: &'a str) -> Option<&'a str> {
        self.graph().owner_of(name.strip_prefix(&self.prefix())?)
    }

    pub fn settle(&mut self, ends_step: bool) {
        self.document_mut().settle(ends_step);
        let drafts = self
            .documents
            .iter()
            .filter_map(|it| Some((it.entered.as_ref()?.kind.clone(), it.latest.clone())));
        let drafts: Vec<_> = drafts.collect();
        let is_same = |((_, new), (_, old)): (&(_, Arc<Graph>), &(_, Arc<Graph>))| {
            Arc::ptr_eq(new, old) || (new.runs_like(old) && new.home == old.home)
        };
        if drafts.len() == self.drafts.len()
            && drafts.iter().zip(&self.drafts).all(is_same)
            && self.library.shares_files(&self.files)
        {
            return;
        }
        let graphs: Drafts = drafts
            .iter()
            .filter_map(|(kind, graph)| Some(((graph.home?, kind.clone()), (**graph).clone())))
            .collect();
        let library =
            if graphs.is_empty() { self.files.clone() } else { Arc::new(self.files.with_drafts(graphs)) };
        for (kind, graph) in std::mem::replace(&mut self.drafts, drafts) {
            let [Ok(old), Ok(new)] = [&self.library, &library].map(|it| it.manifest_from(graph.home, &kind))
            else {
                continue;
            };
            for document in &mut self.documents {
                follow_renamed_port(&mut document.graph, &old, &new);
                document.settle(false);
            }
        }
        self.library = library;
    }

    /// Moves to another snapshot of the files.
    pub fn reload(&mut self, files: Arc<Library>) {
        self.files = files;
        let mut outer_home = None;
        for document in &mut self.documents {
            document.reload(read(
                &self.project,
                &self.files,
                document.entered.as_ref().map(|it| (it, outer_home)),
            ));
            outer_home = document.graph.home;
        }
        self.settle(false);
    }

    /// The watcher takes a moment, and a save must not go over a change that it has yet to see.
    pub fn catch_up(&mut self) {
        if self.files.has_changed() {
            self.refresh();
        }
    }

    pub fn enter(&mut self, node: &str) -> Result<()> {
        let kind =
            self.graph().nodes.get(node).ok_or_else(|| self.graph().no_such_node(node))?.kind.to_lowercase();
        let entered = Entered { node: node.to_owned(), kind };
        let graph = read(&self.project, &self.files, Some((&entered, self.graph().home)))?;
        self.settle(true);
        let mut document =
            self.left.remove(&entered.kind).unwrap_or_else(|| Document::new(graph.clone(), None));
        document.take(graph);
        document.entered = Some(entered);
        self.documents.push(document);
        Ok(())
    }

    /// Drops the subgraph's unsaved edits, and returns the node that it was entered by.
    pub fn leave(&mut self) -> Option<String> {
        let is_inside = self.is_inside();
        let document = self.documents.pop_if(|_| is_inside)?;
        let Entered { node, kind } = document.entered.clone()?;
        self.left.insert(kind, document);
        Some(node)
    }

    pub fn file(&self) -> Option<PathBuf> {
        self.project.file(&self.files)
    }

    /// Where new kinds are written: beside the graph, or while it has no file, in the user's library.
    pub fn folder(&self) -> PathBuf {
        let Some(file) = self.file() else { return self.home.clone() };
        let folder = folder_of(&file);
        if folder.ends_with("graphs") { folder_of(folder) } else { folder }.to_owned()
    }

    /// A built-in one is saved as a copy that overrides it.
    fn subgraph_file(&self, kind: &str, outer_home: Option<RootId>) -> Result<PathBuf, Diagnostic> {
        match self.files.manifest_from(outer_home, kind) {
            Ok(own) if !self.files.is_built_in(&own) => Ok(own.source.name.clone().into()),
            _ if outer_home == Some(self.files.built_in_root()) => {
                let message =
                    format!("`{kind}` is not saved, since the built-in group round it would not use a copy");
                Err(Diagnostic::new(message).help("use Edit shader on that group first, to make it your own"))
            }
            _ => Ok(self.folder().join(format!("graphs/{kind}.ron"))),
        }
    }

    pub fn save_subgraph(&mut self, level: usize) -> Result<()> {
        let Some(entered) = self.documents[level].entered.clone() else { return Ok(()) };
        if !self.library.has_outlets(&self.documents[level].graph) {
            let diagnostic =
                Diagnostic::new(format!("`{}` is not saved, since it has no Graph Output", entered.kind));
            return Err(diagnostic.help("add one, or leave the group and discard the edits").into());
        }
        let outer_home = self.documents[level - 1].graph.home;
        project::save(
            &self.documents[level].graph,
            &self.library,
            &self.subgraph_file(&entered.kind, outer_home)?,
        )?;
        let files = Arc::new(self.files.fresh());
        self.documents[level].was_saved_as(read(&self.project, &files, Some((&entered, outer_home)))?);
        self.reload(files);
        Ok(())
    }

    pub fn save_as(&mut self, path: &Path) -> Result<()> {
        let project = self.project.with_graph(path);
        self.bring_kinds(&self.documents[0].graph, folder_of(path), &*project.library()?)?;
        project::save(&self.documents[0].graph, &self.library, path)?;
        // Read back, so that messages point at the new file's lines and its folder is searched for nodes.
        let files = project.library()?;
        self.documents[0].was_saved_as(read(&project, &files, None)?);
        self.project = project;
        self.reload(files);
        Ok(())
    }
}
