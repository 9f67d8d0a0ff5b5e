//! Edits that write a new kind of node into a library.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use super::Session;
use crate::diagnostic::{Diagnostic, Result};
use crate::editor::edits;
use crate::graph::{Graph, free_name};
use crate::library::{Library, Manifest, Role, RootId};
use crate::project;
use crate::text::in_words;

/// A kind, and the home of the graph that uses it.
struct Found {
    home: Option<RootId>,
    manifest: Arc<Manifest>,
}

impl Session {
    /// A name that no kind has, nor any graph that a new file would replace.
    pub fn free_kind(&self, wanted: &str) -> String {
        let graphs = self.files.graph_names();
        free_name(wanted, |kind| self.files.kinds().iter().chain(&graphs).any(|taken| taken == kind))
    }

    pub(super) fn refresh(&mut self) {
        self.reload(Arc::new(self.files.fresh()));
    }

    /// Some kinds of a graph with this `home`, and all that they are made of, except those that are built in.
    fn own_kinds_of<'a>(
        &self,
        home: Option<RootId>,
        kinds: impl IntoIterator<Item = &'a String>,
    ) -> Vec<Found> {
        let mut pending = Vec::from_iter(kinds.into_iter().map(|kind| (home, kind.clone())));
        let mut found = BTreeMap::new();
        while let Some((home, kind)) = pending.pop() {
            let Ok(manifest) = self.library.manifest_from(home, &kind) else { continue };
            let key = (home, manifest.kind.clone());
            if found.insert(key, Found { home, manifest: manifest.clone() }).is_none()
                && let Role::Group(group) = &manifest.role
            {
                pending.extend(group.graph.nodes.values().map(|node| (group.graph.home, node.kind.clone())));
            }
        }
        found.into_values().filter(|it| !self.library.is_built_in(&it.manifest)).collect()
    }

    /// Whether another library gives the same graph a kind of this name: `Some(true)` if that is the same.
    fn is_in(&self, there: &Library, Found { home, manifest }: &Found) -> Option<bool> {
        let home = home.and_then(|home| there.same_root(&self.library, home));
        let theirs = there.manifest_from(home, &manifest.kind).ok().filter(|it| !there.is_built_in(it))?;
        Some(self.library.is_same_kind(manifest, there, &theirs))
    }

    /// Copies into a folder the graph's kinds that cannot be found from there, and those that were made for it.
    pub(super) fn bring_kinds(
        &self,
        graph: &Graph,
        folder: &Path,
        there: &Library,
    ) -> Result<(), Diagnostic> {
        let kinds = self.own_kinds_of(None, graph.nodes.values().map(|node| &node.kind));
        if let Some(clash) = kinds.iter().find(|found| self.is_in(there, found) == Some(false)) {
            let message = format!("from {}, `{}` is another node", folder.display(), clash.manifest.kind);
            return Err(Diagnostic::new(message).help("choose another folder"));
        }
        let is_needed = |it: &&Found| {
            self.is_in(there, it).is_none()
                || (self.file().is_none() && self.made.contains(&it.manifest.kind))
        };
        kinds.iter().filter(is_needed).try_for_each(|Found { manifest, .. }| {
            project::copy_kind(&self.library, manifest, &manifest.kind, folder, false).map(drop)
        })
    }

    /// Moves nodes into a graph of their own, and returns the node that stands in their place.
    pub fn group(&mut self, names: &BTreeSet<String>, typed: &str) -> Result<String> {
        let kind = Library::new_kind(typed)?;
        if self.free_kind(&kind) != kind {
            return Err(Diagnostic::new(format!("there is already a `{kind}`"))
                .help("choose another name")
                .into());
        }
        let mut outer = self.graph().clone();
        let (name, mut inner) = edits::group(&mut outer, &self.library, names, &kind)?;
        inner.about.title = in_words(&kind);
        project::save(&inner, &self.library, &self.folder().join(format!("graphs/{kind}.ron")))?;
        self.document_mut().graph = outer;
        self.made.insert(kind);
        self.refresh();
        Ok(name)
    }

    /// Gives a node a kind that is the project's own and that no other node here has, unless it has one.
    pub fn own_kind(&mut self, name: &str) -> Result<Arc<Manifest>> {
        let node = self.graph().nodes.get(name).ok_or_else(|| self.graph().no_such_node(name))?;
        let manifest = self.manifest(name)?;
        let users =
            self.graph().nodes.values().filter(|other| other.kind.eq_ignore_ascii_case(&node.kind)).count();
        let is_own = self.made.contains(&manifest.kind)
            || (self.file().is_some() && !self.library.is_built_in(&manifest));
        if users == 1 && is_own && Path::new(&manifest.source.name).starts_with(self.folder()) {
            return Ok(manifest);
        }
        let kind = self.free_kind(&format!("my_{}", manifest.kind.trim_start_matches("my_")));
        project::copy_kind(&self.library, &manifest, &kind, &self.folder(), false)?;
        self.made.insert(kind.clone());
        self.document_mut().graph.nodes.entry(name.to_owned()).and_modify(|node| node.kind.clone_from(&kind));
        self.refresh();
        Ok(self.library.manifest(&kind)?)
    }

    /// The kinds in the user's library that `save_to_library` would replace.
    pub fn replaced_in_library(&self, kind: &String) -> Vec<String> {
        let Ok(home) = Library::new(std::slice::from_ref(&self.home), None) else { return Vec::new() };
        let kinds = self.own_kinds_of(self.graph().home, [kind]).into_iter();
        let replaced = kinds.filter(|found| self.is_in(&home, found) == Some(false));
        replaced.map(|found| found.manifest.kind.clone()).collect()
    }

    /// Copies a kind, and those that it is made of, to where every graph finds them.
    pub fn save_to_library(&mut self, kind: &String) -> Result<()> {
        for Found { manifest, .. } in &self.own_kinds_of(self.graph().home, [kind]) {
            if Path::new(&manifest.source.name).starts_with(&self.home) {
                continue;
            }
            let replaces = matches!(manifest.role, Role::Group(_))
                || self.home.join(format!("nodes/{}.ron", manifest.kind)).exists();
            project::copy_kind(&self.library, manifest, &manifest.kind, &self.home, replaces)?;
        }
        self.refresh();
        Ok(())
    }
}
