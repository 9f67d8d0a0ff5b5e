//! What is open: a graph, the subgraphs that have been entered from it, and their library.

mod document;
mod history;
mod kinds;
mod recovery;
mod reloader;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) use document::{Document, Entered};
pub(super) use recovery::{Abandoned, Autosave};
pub(super) use reloader::Reloader;

use super::canvas::footprint;
use crate::fault::{Fault, Result};
use crate::files::folder_of;
use crate::graph::Graph;
use crate::library::{Library, Role};
use crate::project::{self, Project};

pub(super) struct Work {
    pub project: Project,
    /// The user's own library.
    pub home: PathBuf,
    /// The files as they are on disk.
    pub files: Arc<Library>,
    /// The same, with the edits to entered subgraphs.
    pub library: Arc<Library>,
    /// The graph, then each subgraph that has been entered. Never empty.
    pub documents: Vec<Document>,
    drafts: Vec<Arc<Graph>>,
}

fn read(project: &Project, files: &Library, entered: Option<&Entered>) -> Result<Graph> {
    let mut graph = match entered {
        None => project.read(files)?,
        Some(Entered { kind, .. }) => match &files.manifest(kind)?.role {
            Role::Group(group) => group.graph.clone(),
            _ => return Err(Fault::new(format!("`{kind}` is not a graph, so it cannot be entered")).into()),
        },
    };
    let footprints = footprint(&graph, files);
    graph.place_missing_nodes(footprints);
    Ok(graph)
}

impl Work {
    pub fn open(project: Project, home: PathBuf) -> Result<Self> {
        let files = project.library()?;
        let documents = vec![Document::new(read(&project, &files, None)?, None)];
        Ok(Self { project, home, library: files.clone(), files, documents, drafts: Vec::new() })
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
        let entered = &self.documents[1..];
        let is_current = entered.len() == self.drafts.len()
            && entered.iter().zip(&self.drafts).all(|(document, draft)| {
                Arc::ptr_eq(&document.latest, draft) || document.latest.runs_like(draft)
            });
        if !is_current || !self.library.shares_files(&self.files) {
            self.drafts = entered.iter().map(|document| document.latest.clone()).collect();
            let drafts: BTreeMap<_, _> =
                entered.iter().filter_map(|it| Some((it.entered.clone()?.kind, it.graph.clone()))).collect();
            self.library =
                if drafts.is_empty() { self.files.clone() } else { Arc::new(self.files.with_drafts(drafts)) };
        }
    }

    /// Moves to another snapshot of the files.
    pub fn reload(&mut self, files: Arc<Library>) {
        self.files = files;
        for document in &mut self.documents {
            document.reload(read(&self.project, &self.files, document.entered.as_ref()));
        }
        self.settle(false);
    }

    pub fn enter(&mut self, node: &str) -> Result<()> {
        let kind =
            self.graph().nodes.get(node).ok_or_else(|| self.graph().no_such_node(node))?.kind.to_lowercase();
        let entered = Entered { node: node.to_owned(), kind };
        let graph = read(&self.project, &self.files, Some(&entered))?;
        self.settle(true);
        self.documents.push(Document::new(graph, Some(entered)));
        Ok(())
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
    pub fn save_subgraph(&mut self, level: usize) -> Result<()> {
        let Some(entered) = self.documents[level].entered.clone() else { return Ok(()) };
        let own = self.files.manifest(&entered.kind).ok().filter(|it| !self.files.is_built_in(it));
        let path = own.map_or_else(
            || self.folder().join(format!("graphs/{}.ron", entered.kind)),
            |it| it.source.name.clone().into(),
        );
        project::save(&self.documents[level].graph, &self.library, &path)?;
        let files = Arc::new(self.files.fresh());
        self.documents[level].was_saved_as(read(&self.project, &files, Some(&entered))?);
        self.reload(files);
        Ok(())
    }

    pub fn save_as(&mut self, path: &Path) -> Result<()> {
        let project = self.project.with_graph(path);
        project::save(&self.documents[0].graph, &self.library, path)?;
        self.bring_kinds(&self.documents[0].graph, folder_of(path), &*project.library()?)?;
        // Read back, so that messages point at the new file's lines and its folder is searched for nodes.
        let files = project.library()?;
        self.documents[0].was_saved_as(read(&project, &files, None)?);
        self.project = project;
        self.reload(files);
        Ok(())
    }
}
