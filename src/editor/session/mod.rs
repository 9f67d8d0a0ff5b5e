//! What is open: a graph, the subgraphs that have been entered from it, and their library.

mod document;
mod history;
mod kinds;
mod recovery;
mod reloader;

use std::collections::BTreeSet;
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
    /// The same, with the edits to subgraphs.
    pub library: Arc<Library>,
    /// The graph, then each subgraph that has been entered. Never empty.
    pub documents: Vec<Document>,
    drafts: Vec<(String, Arc<Graph>)>,
    /// The subgraphs that have been left, for their unsaved edits and for the history.
    left: Vec<Document>,
    history: history::History,
    /// The kinds that have been written for this graph since it was opened.
    made: BTreeSet<String>,
}

/// The home of the graph that a subgraph was entered from.
fn outer_home(files: &Library, entered: &Entered) -> Result<Option<RootId>, Diagnostic> {
    entered.within.iter().try_fold(None, |home, kind| Ok(Some(files.manifest_from(home, kind)?.root)))
}

/// The project's graph, or else a subgraph.
fn read(project: &Project, files: &Library, entered: Option<&Entered>) -> Result<Graph> {
    let mut graph = match entered {
        None => project.read(files)?,
        Some(entered) => match &files.manifest_from(outer_home(files, entered)?, &entered.kind)?.role {
            Role::Group(group) => group.graph.clone(),
            _ => {
                let message = format!("`{}` is not a graph, so it cannot be entered", entered.kind);
                return Err(Diagnostic::new(message).into());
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
            left: Vec::new(),
            history: Default::default(),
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

    /// The groups that the canvas is inside, from the outermost.
    pub fn path(&self) -> Vec<Entered> {
        self.documents.iter().filter_map(|document| document.entered.clone()).collect()
    }

    /// With the subgraphs that have been left.
    pub fn all_documents(&self) -> impl Iterator<Item = &Document> + Clone {
        self.documents.iter().chain(&self.left)
    }

    pub fn all_documents_mut(&mut self) -> impl Iterator<Item = &mut Document> {
        self.documents.iter_mut().chain(&mut self.left)
    }

    /// Those that are open, or have edits to save.
    pub fn documents_in_use(&self) -> impl Iterator<Item = &Document> + Clone {
        self.documents.iter().chain(self.left.iter().filter(|document| document.is_modified))
    }

    pub fn is_modified(&self) -> bool {
        self.all_documents().any(|document| document.is_modified)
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

    /// Takes note of edits. They join the undo step that is open, until the gesture that makes them is over.
    pub fn settle(&mut self, ends_step: bool) {
        self.all_documents_mut().for_each(Document::settle);
        self.follow_drafts();
        if ends_step {
            self.record_step();
        }
    }

    /// Gives the library the subgraphs as they stand here.
    fn follow_drafts(&mut self) {
        let drafts =
            self.documents_in_use().filter_map(|it| Some((it.kind()?.to_owned(), it.latest.clone())));
        let drafts: Vec<_> = drafts.collect();
        let entered = self.documents.iter().filter_map(|it| Some((it.graph.home?, it.kind()?.to_owned())));
        let entered: Vec<_> = entered.collect();
        let is_same = |((_, new), (_, old)): (&(_, Arc<Graph>), &(_, Arc<Graph>))| {
            Arc::ptr_eq(new, old) || (new.runs_like(old) && new.home == old.home)
        };
        if drafts.len() == self.drafts.len()
            && drafts.iter().zip(&self.drafts).all(is_same)
            && self.library.shares_files(&self.files)
            && self.library.entered == entered
        {
            return;
        }
        let graphs: Drafts = drafts
            .iter()
            .filter_map(|(kind, graph)| Some(((graph.home?, kind.clone()), (**graph).clone())))
            .collect();
        let library = if graphs.is_empty() {
            self.files.clone()
        } else {
            Arc::new(self.files.with_drafts(graphs).inside(entered))
        };
        for (kind, graph) in std::mem::replace(&mut self.drafts, drafts) {
            let [Ok(old), Ok(new)] = [&self.library, &library].map(|it| it.manifest_from(graph.home, &kind))
            else {
                continue;
            };
            for document in self.all_documents_mut() {
                follow_renamed_port(&mut document.graph, &old, &new);
                document.settle();
            }
        }
        self.library = library;
    }

    /// Moves to another snapshot of the files.
    pub fn reload(&mut self, files: Arc<Library>) {
        self.files = files;
        for document in self.documents.iter_mut().chain(&mut self.left) {
            document.reload(read(&self.project, &self.files, document.entered.as_ref()));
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
        self.settle(true);
        self.step_in(node)
    }

    fn step_in(&mut self, node: &str) -> Result<()> {
        let kind =
            self.graph().nodes.get(node).ok_or_else(|| self.graph().no_such_node(node))?.kind.to_lowercase();
        let within = self.documents.iter().filter_map(|it| Some(it.kind()?.to_owned())).collect();
        let entered = Entered { node: node.to_owned(), kind, within };
        let graph = read(&self.project, &self.files, Some(&entered))?;
        let mut document = match self.left.iter().position(|left| left.kind() == Some(&entered.kind)) {
            Some(index) => self.left.remove(index),
            None => Document::new(graph, None),
        };
        document.entered = Some(entered);
        self.documents.push(document);
        Ok(())
    }

    /// Returns the node that the subgraph was entered by. Its unsaved edits stay in force.
    pub fn leave(&mut self) -> Option<String> {
        self.settle(true);
        self.step_out()
    }

    fn step_out(&mut self) -> Option<String> {
        let is_inside = self.is_inside();
        let document = self.documents.pop_if(|_| is_inside)?;
        let node = document.entered.as_ref()?.node.clone();
        self.left.push(document);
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

    /// Those with unsaved edits, from the outermost, since a copy of that changes where the others are looked for.
    pub fn save_subgraphs(&mut self) -> Result<()> {
        self.settle(true);
        let modified = self.all_documents().filter(|it| it.is_modified);
        let mut modified: Vec<_> =
            modified.filter_map(|it| Some((it.entered.clone()?, it.graph.clone()))).collect();
        modified.sort_by_key(|(entered, _)| entered.within.len());
        modified.iter().try_for_each(|(entered, graph)| self.save_subgraph(entered, graph))
    }

    fn save_subgraph(&mut self, entered: &Entered, graph: &Graph) -> Result<()> {
        if !self.library.has_outlets(graph) {
            let diagnostic =
                Diagnostic::new(format!("`{}` is not saved, since it has no Graph Output", entered.kind));
            return Err(diagnostic.help("add one, or undo the edits").into());
        }
        let file = self.subgraph_file(&entered.kind, outer_home(&self.files, entered)?)?;
        self.keep_paintings_of_history(graph);
        project::save(graph, &self.library, &file)?;
        let files = Arc::new(self.files.fresh());
        let saved = read(&self.project, &files, Some(entered))?;
        if let Some(document) = self.all_documents_mut().find(|it| it.kind() == Some(&entered.kind)) {
            document.was_saved_as(saved);
        }
        self.reload(files);
        Ok(())
    }

    pub fn save_as(&mut self, path: &Path) -> Result<()> {
        let project = self.project.with_graph(path);
        self.bring_kinds(&self.documents[0].graph, folder_of(path), &*project.library()?)?;
        self.settle(true);
        self.keep_paintings_of_history(&self.documents[0].latest.clone());
        project::save(&self.documents[0].graph, &self.library, path)?;
        // Read back, so that messages point at the new file's lines and its folder is searched for nodes.
        let files = project.library()?;
        self.documents[0].was_saved_as(read(&project, &files, None)?);
        self.project = project;
        self.reload(files);
        Ok(())
    }
}
