//! An artist's own presets, which a library keeps as `presets/KIND/NAME.ron`.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{Library, Manifest, Preset};
use crate::diagnostic::Diagnostic;
use crate::files::{refuse_to_replace, write_atomically};
use crate::graph::ron_text::{self, Table, quote};
use crate::graph::{FORMAT_VERSION, Value};
use crate::text::as_file_name;

#[derive(Deserialize)]
#[serde(rename = "Preset", deny_unknown_fields)]
struct PresetFile {
    #[serde(rename = "version")]
    _version: f64,
    name: String,
    values: Table<Value>,
}

fn folder_of(library: &Path, kind: &str) -> PathBuf {
    library.join("presets").join(kind)
}

impl Library {
    /// Those in every library's folder, each with its file.
    pub fn own_presets(&self, manifest: &Manifest) -> Vec<(PathBuf, Result<Preset, Diagnostic>)> {
        let read = |file: &Path| {
            let source = self.disk.read(file)?;
            let PresetFile { name, values, .. } = ron_text::parse_versioned(&source)?;
            let preset = Preset { name, values };
            preset.check(manifest).map_err(|(input, diagnostic)| diagnostic.at(source.quoted(input)))?;
            Ok(preset)
        };
        let folders = self.roots.iter().flatten().map(|root| folder_of(root, &manifest.kind));
        let files =
            folders.flat_map(|folder| self.disk.list(&folder).into_iter().map(move |it| folder.join(it)));
        files.map(|file| (file.clone(), read(&file))).collect()
    }
}

impl Preset {
    /// Fails with the input at fault.
    pub(super) fn check(&self, manifest: &Manifest) -> Result<(), (&str, Diagnostic)> {
        for (input, value) in &self.values.0 {
            let accepted = manifest.find_input(input).and_then(|index| manifest.inputs[index].accept(value));
            let about = format!("preset `{}`, input `{input}`", self.name);
            accepted.map_err(|diagnostic| (input.as_str(), diagnostic.about(about)))?;
        }
        Ok(())
    }

    pub fn save(&self, library: &Path, kind: &str) -> Result<(), Diagnostic> {
        let file = folder_of(library, kind).join(format!("{}.ron", as_file_name(&self.name)));
        refuse_to_replace(&file)?;
        let mut text =
            format!("(\n    version: {FORMAT_VERSION},\n    name: {},\n    values: {{\n", quote(&self.name));
        for (input, value) in &self.values.0 {
            writeln!(text, "        {}: {value},", quote(input)).unwrap_or_default();
        }
        write_atomically(&file, |sink| writeln!(sink, "{text}    }},\n)"))
    }
}
