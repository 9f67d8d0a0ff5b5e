//! Which files a node's shaders reach, and which of their declarations exist for that node.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use super::resolve::{NODE_NAMES, NODE_PATHS};
use super::{Key, Linker, SymbolId};
use crate::diagnostic::Diagnostic;
use crate::library::wgsl::{Declaration, Mentions, Module};
use crate::library::{RootId, Setting};

impl Linker<'_> {
    /// The file that a `package::…` or `spume::…` path names.
    pub(super) fn module_at(&self, root: RootId, path: &[&str]) -> Result<Arc<Module>, Diagnostic> {
        match path {
            ["package", rest @ ..] if !rest.is_empty() => {
                self.library.module(root, &(rest.join("/") + ".wgsl"))
            }
            ["spume", _, ..] => self.library.module(root, &(path.join("/") + ".wgsl")),
            _ => {
                Err(Diagnostic::new("a path to another file is `package::FILE::NAME` or `spume::FILE::NAME`"))
            }
        }
    }

    /// One of the node's own files; by default the one that supplies its outputs.
    pub fn module_of(&self, node: usize, shader: Option<&str>) -> Result<Arc<Module>, Diagnostic> {
        let instance = self.node(node);
        let shader = shader.unwrap_or(&instance.manifest.shader);
        self.library
            .module(instance.manifest.root, shader)
            .map_err(|diagnostic| instance.locate(shader, diagnostic))
    }

    /// Every file behind a node, other than those that only declarations with a false `@if` lead to.
    pub fn modules_of(&self, node: usize) -> Result<Vec<Arc<Module>>, Diagnostic> {
        let step_shaders = self.node(node).manifest.passes.shaders().into_iter().map(Some);
        let mut pending = std::iter::once(None)
            .chain(step_shaders)
            .map(|shader| self.module_of(node, shader))
            .collect::<Result<Vec<_>, _>>()?;
        let mut modules = Vec::new();
        while let Some(module) = pending.pop() {
            if modules.contains(&module) {
                continue;
            }
            let mut files = BTreeSet::new();
            for declaration in &module.declarations {
                if self.is_active(&module, declaration, Some(node))? {
                    let paths = declaration.mentions.uses.iter().map(|used| module.expand(&used.path));
                    files.extend(
                        paths
                            .filter(|path| matches!(path[..], ["package" | "spume", _, ..]))
                            .map(|path| path[..path.len() - 1].to_vec()),
                    );
                }
            }
            pending.extend(files.iter().filter_map(|file| self.module_at(module.root, file).ok()));
            modules.push(module.clone());
        }
        Ok(modules)
    }

    /// Whether a file, or any that it imports, refers to the node. If none does, all nodes share one copy, types and all.
    fn refers_to_node(&mut self, head: &Arc<Module>) -> bool {
        if let Some(&known) = self.referring.get(head) {
            return known;
        }
        let (mut family, mut next, mut refers) = (vec![head.clone()], 0, false);
        while !refers && let Some(module) = family.get(next).cloned() {
            next += 1;
            let mut imported = BTreeSet::new();
            for declaration in &module.declarations {
                refers |= declaration.condition.is_some();
                for used in &declaration.mentions.uses {
                    match module.expand(&used.path).as_slice() {
                        [name] => refers |= NODE_NAMES.contains(name) && module.named(name).is_empty(),
                        [head, ..] if NODE_PATHS.contains(head) => refers = true,
                        [file @ .., _] => drop(imported.insert(file.to_vec())),
                        [] => {}
                    }
                }
            }
            // A file that fails to load is reported where a name from it is resolved.
            for other in imported.iter().filter_map(|file| self.module_at(module.root, file).ok()) {
                if !family.contains(&other) {
                    family.push(other);
                }
            }
        }
        *self.referring.entry(head.clone()).or_insert(refers)
    }

    pub fn is_active(
        &self,
        module: &Module,
        declaration: &Declaration,
        node: Option<usize>,
    ) -> Result<bool, Diagnostic> {
        let (Some(condition), Some(node)) = (&declaration.condition, node) else { return Ok(true) };
        let value = self.node(node).evaluate(condition);
        Ok(value
            .map_err(|diagnostic| diagnostic.at(module.source.location(declaration.name_span.clone())))?
            != 0.0)
    }

    /// The declaration of `name` that holds for this node.
    pub fn declaration_of(
        &self,
        module: &Module,
        name: &str,
        node: Option<usize>,
    ) -> Result<Option<usize>, Diagnostic> {
        for &index in module.named(name) {
            if self.is_active(module, &module.declarations[index], node)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    pub fn declared(&mut self, module: &Arc<Module>, index: usize, node: Option<usize>) -> SymbolId {
        let node = if node.is_some() && self.refers_to_node(module) { node } else { None };
        self.symbol(Key::Declared { module: module.clone(), index, node })
    }

    pub fn find(
        &mut self,
        module: &Arc<Module>,
        name: &str,
        node: Option<usize>,
    ) -> Result<Option<SymbolId>, Diagnostic> {
        Ok(self.declaration_of(module, name, node)?.map(|index| self.declared(module, index, node)))
    }

    pub fn require(
        &mut self,
        module: &Arc<Module>,
        name: &str,
        node: Option<usize>,
    ) -> Result<SymbolId, Diagnostic> {
        self.find(module, name, node)?.ok_or_else(|| {
            let diagnostic = Diagnostic::new(format!("{} has no `{name}`", module.source.name));
            if module.named(name).is_empty() {
                diagnostic.suggest(name, module.declarations.iter().map(|declaration| &declaration.name))
            } else {
                diagnostic.help("its `@if` is false for this node")
            }
        })
    }

    /// Fails for an import that leads nowhere, used or not.
    pub fn check_imports(&self, module: &Module) -> Vec<Diagnostic> {
        let check = |path: &[&str]| {
            let Err(not_a_file) = self.module_at(module.root, path) else { return Ok(()) };
            let (name, file) = (path[path.len() - 1], &path[..path.len() - 1]);
            if file.len() < 2 || not_a_file.location.is_some() {
                return Err(not_a_file);
            }
            let other = self.module_at(module.root, file)?;
            if other.named(name).is_empty() {
                let names = other.declarations.iter().map(|declaration| &declaration.name);
                return Err(
                    Diagnostic::new(format!("{} has no `{name}`", other.source.name)).suggest(name, names)
                );
            }
            Ok(())
        };
        let diagnostics = module.imports.iter().filter_map(|import| {
            let path: Vec<_> = import.path.iter().map(String::as_str).collect();
            Some(check(&path).err()?.at(module.source.location(import.span.clone())))
        });
        diagnostics.collect()
    }

    /// The names that could be members of `Inputs` which the node's code reads.
    pub(super) fn members_read(&mut self, node: usize) -> Result<Rc<BTreeSet<String>>, Diagnostic> {
        if let Some(known) = self.members_read.get(&node) {
            return Ok(known.clone());
        }
        let shape = self.node(node).shape();
        if let Some(known) = self.members_by_shape.get(&shape) {
            return Ok(self.members_read.entry(node).or_insert(known.clone()).clone());
        }
        let mut names = BTreeSet::new();
        for module in self.modules_of(node)? {
            if self.refers_to_node(&module) {
                for declaration in &module.declarations {
                    if self.is_active(&module, declaration, Some(node))? {
                        names.extend(declaration.mentions.members.iter().cloned());
                    }
                }
            }
        }
        for (input, resolved) in self.node(node).inputs.iter().enumerate() {
            if let Setting::Code(_) = resolved.setting {
                let mentions = Mentions::of_expression(&self.code_source(node, input))?;
                names.extend(
                    mentions.uses.into_iter().map(|used| used.path.join("::")).chain(mentions.members),
                );
            }
        }
        self.members_by_shape.insert(shape, Rc::new(names));
        self.members_read(node)
    }
}
