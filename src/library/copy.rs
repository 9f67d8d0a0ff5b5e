//! The files of a node under a new name, for an artist to change.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::manifest::is_identifier;
use super::wgsl::Module;
use super::wgsl::lexer::{text_at, tokenize};
use super::{Library, Manifest};
use crate::diagnostic::Diagnostic;
use crate::files::{read_source, refuse_to_replace, write_atomically};
use crate::graph::ron_text::quote;
use crate::text::in_words;

impl Library {
    /// The kind that a typed name makes. It must do as a file's name and as a WGSL path.
    pub fn new_kind(name: &str) -> Result<String, Diagnostic> {
        let kind = name.trim().to_lowercase().replace([' ', '-'], "_");
        if is_identifier(&kind) && kind != "spume" {
            return Ok(kind);
        }
        Err(Diagnostic::new(format!(
            "the kind `{name}` must be a letter, then letters, digits or `_`, and not `spume`"
        )))
    }

    /// Writes a copy into a library, and returns its files. One that differs is replaced only if `replaces`.
    pub fn write_copy(
        &self,
        original: &Manifest,
        kind: &str,
        library: &Path,
        replaces: bool,
    ) -> Result<Vec<PathBuf>, Diagnostic> {
        let files = self.copy_of(original, kind)?;
        let protected = if replaces { &[] } else { &files[..] };
        for (file, text) in protected {
            // Nodes that keep their names may share a file.
            if original.kind != kind
                || !read_source(&library.join(file)).is_ok_and(|there| there.text == *text)
            {
                refuse_to_replace(&library.join(file))?;
            }
        }
        let write = |(file, text): (String, String)| {
            let path = library.join(file);
            write_atomically(&path, |sink| sink.write_all(text.as_bytes())).map(|()| path)
        };
        files.into_iter().map(write).collect()
    }

    /// Each file's path in a library, and its text. The manifest comes last, so a watcher sees a whole node.
    fn copy_of(&self, original: &Manifest, kind: &str) -> Result<Vec<(String, String)>, Diagnostic> {
        let title = format!("title: {}", quote(&in_words(kind)));
        let mut manifest =
            original.source.text.replacen(&format!("title: {}", quote(&original.title)), &title, 1);
        let modules = self.own_modules(original)?;
        let part_file = |name: &str| format!("nodes/parts/{name}.ron");
        if original.kind == kind && !self.is_built_in(original) {
            let shaders =
                modules.into_iter().map(|(path, it)| (format!("shaders/{path}"), it.source.text.clone()));
            let parts = original.parts.iter().map(|(name, source)| (part_file(name), source.text.clone()));
            return Ok(shaders
                .chain(parts)
                .chain([(format!("nodes/{kind}.ron"), original.source.text.clone())])
                .collect());
        }
        // The copy has parts of its own too, since they name its shaders.
        let mut manifests = Vec::new();
        for (name, source) in &original.parts {
            let (before, after) = manifest.split_at(manifest.find("include:").unwrap_or(0));
            manifest =
                before.to_owned() + &after.replacen(&quote(name), &quote(&format!("{kind}_{name}")), 1);
            manifests.push((part_file(&format!("{kind}_{name}")), source.text.clone()));
        }
        manifests.push((format!("nodes/{kind}.ron"), manifest));
        let is_alone = modules.len() == 1 && !manifests.iter().any(|(_, text)| text.contains("package::"));
        let mut files = Vec::new();
        for (path, module) in modules {
            // A folder of its own keeps the copy's imports apart from any other node's.
            let new_path = if is_alone { format!("{kind}.wgsl") } else { format!("{kind}/{path}") };
            for (_, text) in &mut manifests {
                *text = text.replace(&quote(&path), &quote(&new_path));
            }
            let (mut text, tokens) = (module.source.text.clone(), tokenize(&module.source)?);
            for (index, token) in tokens.iter().enumerate().rev() {
                if token.text == "package" && text_at(&tokens, index + 1) == "::" {
                    text.insert_str(token.span().end, &format!("::{kind}"));
                }
            }
            files.push((format!("shaders/{new_path}"), text));
        }
        files.extend(
            manifests
                .into_iter()
                .map(|(file, text)| (file, text.replace("package::", &format!("package::{kind}::")))),
        );
        Ok(files)
    }

    /// Whether another library's kind is this one, or a copy of it.
    pub fn is_same_kind(&self, ours: &Manifest, other: &Self, theirs: &Manifest) -> bool {
        let whole = |manifest: &Manifest| Path::new(&manifest.source.name).canonicalize().ok();
        let texts = |library: &Self, manifest: &Manifest| {
            let modules = library.own_modules(manifest).unwrap_or_default().into_values();
            Vec::from_iter(
                modules.map(|it| it.source.text.clone()).chain(manifest.sources().map(|it| it.text.clone())),
            )
        };
        whole(ours).is_some_and(|path| Some(path) == whole(theirs))
            || texts(self, ours) == texts(other, theirs)
    }

    /// Every file that a node's shaders reach, other than the `spume::` ones, by path.
    pub fn own_modules(&self, manifest: &Manifest) -> Result<BTreeMap<String, Arc<Module>>, Diagnostic> {
        let mut modules = BTreeMap::new();
        let mut pending: Vec<_> =
            manifest.passes.shaders().into_iter().chain([&*manifest.shader]).map(str::to_owned).collect();
        while let Some(path) = pending.pop() {
            let module = self.module(manifest.root, &path)?;
            if module.is_standard || modules.insert(path, module.clone()).is_some() {
                continue;
            }
            let uses = module.declarations.iter().flat_map(|declaration| &declaration.mentions.uses);
            let imports = module.imports.iter().map(|import| &import.path);
            for path in uses.map(|used| &used.path).chain(imports) {
                // A path names either a file or something in one.
                if let ["package", rest @ ..] = module.expand(path).as_slice() {
                    let files = [rest, &rest[..rest.len().max(1) - 1]].map(|file| file.join("/") + ".wgsl");
                    pending.extend(files.into_iter().find(|file| self.module(manifest.root, file).is_ok()));
                }
            }
        }
        Ok(modules)
    }
}
