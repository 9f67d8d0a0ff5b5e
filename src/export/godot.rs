//! What a Godot project needs besides an export: the addon that plays it, and a project if there is none.
//!
//! A project may hold several exports, which share the addon. So the addon keeps its own record of its files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::players::{Files, files_in};
use super::{INDEX, seal};
use crate::diagnostic::Diagnostic;
use crate::files::{resolved, write_atomically};
use crate::folder::{Conflicts, IndexFormat, Staging};
use crate::library::Library;

/// Keeps some hundred shaders out of the project's top folder.
pub(super) const DATA_FOLDER: &str = "spume_data/";
const PROJECT_FILE: &str = "project.godot";
const ADDON_FOLDER: &str = "addons/spume";
const RECORD_FILE: &str = "files.json";

const RECORD: IndexFormat =
    IndexFormat { file_name: RECORD_FILE, own_hash: |text| super::own_hash(text, RECORD_FILE), ..INDEX };

/// All of it is ready to be moved in.
pub(super) struct Project {
    folder: PathBuf,
    addon: Staging,
    addon_names: Vec<String>,
    /// Empty where there is a project already. Once written they are the user's, and no export touches them again.
    starter_files: Files,
    is_forced: bool,
}

impl Project {
    /// For the project that an export's folder lies in, or else a new one in that folder.
    pub fn stage(export_folder: &Path, library: &Library, is_forced: bool) -> Result<Self, Diagnostic> {
        let whole = resolved(export_folder);
        let existing = whole.ancestors().find(|folder| folder.join(PROJECT_FILE).is_file());
        let folder = existing.unwrap_or(export_folder).to_owned();
        let starter_files =
            if existing.is_some() { Files::new() } else { files_in(library, "godot/project")? };

        let addon = Staging::begin(&folder.join(ADDON_FOLDER), &RECORD, 0, is_forced)?;
        let mut addon_names = Vec::new();
        for (name, text) in files_in(library, "godot/addon")? {
            addon.write(&name, |sink| sink.write_all(text.as_bytes()))?;
            addon_names.push(name);
        }
        Ok(Self { folder, addon, addon_names, starter_files, is_forced })
    }

    pub fn conflicts(&self) -> Result<Conflicts, Diagnostic> {
        let mut conflicts = self.addon.conflicts(&self.addon_names, |_| true)?;
        for (name, text) in &self.starter_files {
            let path = self.folder.join(name);
            if !self.is_forced && path.exists() && fs::read(&path).ok().as_deref() != Some(text.as_bytes()) {
                let cause = "a new project has a file of that name";
                conflicts.push(Diagnostic::new(format!("{} would be lost: {cause}", path.display())));
            }
        }
        Ok(conflicts)
    }

    /// Takes away the addon's folders, if staging made them.
    pub fn abandon(self) {
        drop(self.addon);
        for folder in Path::new(ADDON_FOLDER).ancestors().filter(|folder| !folder.as_os_str().is_empty()) {
            let _only_if_empty = fs::remove_dir(self.folder.join(folder));
        }
    }

    pub fn commit(mut self) -> Result<Conflicts, Diagnostic> {
        let record = |hashes| {
            seal(hashes, RECORD_FILE, |hashes| {
                serde_json::to_string_pretty(&BTreeMap::from([("hashes", hashes)]))
            })
        };
        let conflicts = self.addon.commit(&self.addon_names, record)?;
        if conflicts.is_empty() {
            // The project's file goes last, so that the next export finishes what a killed one began.
            self.starter_files.sort_by_key(|(name, _)| name == PROJECT_FILE);
            for (name, text) in &self.starter_files {
                write_atomically(&self.folder.join(name), |sink| sink.write_all(text.as_bytes()))?;
            }
        }
        Ok(conflicts)
    }
}
