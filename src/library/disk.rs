//! The files that have been looked at, so that a change to any of them can be told from a mere event.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use crate::fault::{Fault, Source};
use crate::files;
use crate::formats::picture::{Picture, RawLayout};

/// A file too large to compare is known by its length and the time it was written.
type Stamp = Option<(u64, SystemTime)>;
type Pictures = BTreeMap<(PathBuf, RawLayout), (Stamp, Result<Arc<Picture>, Fault>)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

#[derive(Default)]
pub(super) struct Disk {
    files: Mutex<BTreeMap<PathBuf, Result<Arc<Source>, Fault>>>,
    listings: Mutex<BTreeMap<PathBuf, Vec<String>>>,
    pictures: Mutex<Pictures>,
    /// What the last snapshot decoded, so that saving a shader does not decode it all again.
    inherited: Pictures,
}

impl Disk {
    pub fn fresh(&self) -> Self {
        Self { inherited: super::lock(&self.pictures).clone(), ..Self::default() }
    }

    pub fn picture(&self, path: &Path, raw: &RawLayout) -> Result<Arc<Picture>, Fault> {
        let key = (path.to_owned(), raw.clone());
        if let Some((_, known)) = super::lock(&self.pictures).get(&key) {
            return known.clone();
        }
        let now = stamp(path);
        let inherited = self.inherited.get(&key).filter(|(then, _)| *then == now).cloned();
        let entry = inherited.unwrap_or_else(|| (now, Picture::read(path, raw).map(Arc::new)));
        super::lock(&self.pictures).entry(key).or_insert(entry).1.clone()
    }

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
            || super::lock(&self.pictures).iter().any(|((path, _), (seen, _))| stamp(path) != *seen)
    }

    /// The folders in which such a change would happen.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let mut folders: BTreeSet<_> = super::lock(&self.listings).keys().cloned().collect();
        folders.extend(super::lock(&self.files).keys().map(|path| files::folder_of(path).to_owned()));
        folders.extend(super::lock(&self.pictures).keys().map(|(path, _)| files::folder_of(path).to_owned()));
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
