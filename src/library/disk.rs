//! The files that have been looked at, so that a change to any of them can be told from a mere event.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::fault::{Fault, Source};
use crate::files;

#[derive(Default)]
pub(super) struct Disk {
    files: Mutex<BTreeMap<PathBuf, Result<Arc<Source>, Fault>>>,
    listings: Mutex<BTreeMap<PathBuf, Vec<String>>>,
}

impl Disk {
    /// The file as it was when first read.
    pub fn read(&self, path: &Path) -> Result<Arc<Source>, Fault> {
        super::lock(&self.files).entry(path.to_owned()).or_insert_with(|| files::read_source(path)).clone()
    }

    /// The names of a folder's RON files when first listed. A missing folder has none.
    pub fn list(&self, folder: &Path) -> Vec<String> {
        super::lock(&self.listings).entry(folder.to_owned()).or_insert_with(|| ron_files(folder)).clone()
    }

    pub fn has_changed(&self) -> bool {
        let (files, listings) = (super::lock(&self.files).clone(), super::lock(&self.listings).clone());
        files.iter().any(|(path, seen)| files::read_source(path) != *seen)
            || listings.iter().any(|(folder, seen)| ron_files(folder) != *seen)
    }

    /// The folders in which such a change would happen.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let mut folders: BTreeSet<_> = super::lock(&self.listings).keys().cloned().collect();
        folders.extend(super::lock(&self.files).keys().map(|path| files::folder_of(path).to_owned()));
        folders
    }
}

fn ron_files(folder: &Path) -> Vec<String> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let names = paths.filter(|path| files::extension_of(path) == "ron");
    let names = names.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
    // Text editors keep their locks and drafts in hidden files.
    let mut names: Vec<_> = names.filter(|name| !name.starts_with('.')).collect();
    names.sort();
    names
}
