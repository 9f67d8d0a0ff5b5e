//! Edits that write a new kind of node into a library.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::Work;
use crate::editor::edits;
use crate::fault::{Fault, Result};
use crate::graph::{Graph, free_name};
use crate::library::{Library, Manifest, Role, in_words};
use crate::project;

impl Work {
    /// A name that no kind has, nor any graph that a new file would replace.
    pub fn free_kind(&self, wanted: &str) -> String {
        let graphs = self.files.graph_names();
        free_name(wanted, |kind| self.files.kinds().iter().chain(&graphs).any(|taken| taken == kind))
    }

    fn refresh(&mut self) {
        self.reload(Arc::new(self.files.fresh()));
    }

    fn write_copy(&self, original: &Manifest, kind: &str, library: &Path) -> Result<(), Fault> {
        if let Role::Group(group) = &original.role {
            return project::save(&group.graph, &self.library, &library.join(format!("graphs/{kind}.ron")));
        }
        self.library.write_copy(original, kind, library).map(drop)
    }

    /// Copies into a library those of a graph's kinds that cannot be found from `there`.
    pub(super) fn bring_kinds(&self, graph: &Graph, library: &Path, there: &Library) -> Result<(), Fault> {
        let (mut pending, mut seen) = (vec![graph.clone()], BTreeSet::new());
        while let Some(graph) = pending.pop() {
            for manifest in graph.nodes.values().filter_map(|node| self.library.manifest(&node.kind).ok()) {
                let is_found = there
                    .manifest(&manifest.kind)
                    .is_ok_and(|it| there.is_built_in(&it) == self.library.is_built_in(&manifest));
                if !is_found && seen.insert(manifest.kind.clone()) {
                    self.write_copy(&manifest, &manifest.kind, library)?;
                    if let Role::Group(group) = &manifest.role {
                        pending.push(group.graph.clone());
                    }
                }
            }
        }
        Ok(())
    }

    /// Moves nodes into a graph of their own, and returns the node that stands in their place.
    pub fn group(&mut self, names: &BTreeSet<String>, typed: &str) -> Result<String> {
        let kind = Library::new_kind(typed)?;
        if self.free_kind(&kind) != kind {
            return Err(Fault::new(format!("there is already a `{kind}`"))
                .help("choose another name")
                .into());
        }
        let mut outer = self.graph().clone();
        let (name, mut inner) = edits::group(&mut outer, &self.library, names, &kind)?;
        inner.about.title = in_words(&kind);
        project::save(&inner, &self.library, &self.folder().join(format!("graphs/{kind}.ron")))?;
        self.document_mut().graph = outer;
        self.refresh();
        Ok(name)
    }

    /// Gives a node a kind that is the project's own and that no other node here has, unless it has one.
    pub fn own_kind(&mut self, name: &str) -> Result<Arc<Manifest>> {
        let node = self.graph().nodes.get(name).ok_or_else(|| self.graph().no_such_node(name))?;
        let manifest = self.library.manifest(&node.kind)?;
        let users =
            self.graph().nodes.values().filter(|other| other.kind.eq_ignore_ascii_case(&node.kind)).count();
        if users == 1
            && !self.library.is_built_in(&manifest)
            && Path::new(&manifest.source.name).starts_with(self.folder())
        {
            return Ok(manifest);
        }
        let kind = self.free_kind(&format!("my_{}", manifest.kind.trim_start_matches("my_")));
        self.write_copy(&manifest, &kind, &self.folder())?;
        self.document_mut().graph.nodes.entry(name.to_owned()).and_modify(|node| node.kind.clone_from(&kind));
        self.refresh();
        Ok(self.library.manifest(&kind)?)
    }

    /// Copies a kind into the user's library, where every graph finds it. An earlier copy of a graph is replaced.
    pub fn save_to_library(&mut self, kind: &str) -> Result<()> {
        let manifest = self.library.manifest(kind)?;
        if !Path::new(&manifest.source.name).starts_with(&self.home) {
            self.write_copy(&manifest, &manifest.kind, &self.home)?;
        }
        if let Role::Group(group) = &manifest.role {
            self.bring_kinds(
                &group.graph,
                &self.home,
                &Library::new(std::slice::from_ref(&self.home), None)?,
            )?;
        }
        self.refresh();
        Ok(())
    }
}
