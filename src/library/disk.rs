//! The files that have been looked at, so that a change to any of them can be told from a mere event.

use std::any::Any;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use crate::diagnostic::{Diagnostic, Source};
use crate::files;
use crate::formats::sequence::numbered_files;
use crate::threads::lock;

/// What has been made of a file too large to compare, and a number that differs for every making.
pub(crate) struct Asset<T> {
    pub contents: Arc<T>,
    pub identity: u64,
}

impl<T> std::hash::Hash for Asset<T> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.identity.hash(state);
    }
}

/// Such files are known by their lengths and the times that they were written.
type Stamp = Vec<(u64, SystemTime)>;
/// Of each file that an asset was made of.
type Stamps = BTreeMap<PathBuf, Stamp>;
type Made = Result<(Arc<dyn Any + Send + Sync>, u64), Diagnostic>;
/// By path and way of reading.
type Assets = BTreeMap<(PathBuf, String), (Stamps, Made)>;

fn stamp(path: &Path) -> Stamp {
    let files = numbered_files(path).into_iter().flatten().map(|(_, file)| file).chain([path.to_owned()]);
    files.filter_map(|file| file.metadata().and_then(|it| Ok((it.len(), it.modified()?))).ok()).collect()
}

fn are_current(stamps: &Stamps) -> bool {
    stamps.iter().all(|(path, seen)| stamp(path) == *seen)
}

#[derive(Default)]
pub(super) struct Disk {
    files: Mutex<BTreeMap<PathBuf, Result<Arc<Source>, Diagnostic>>>,
    listings: Mutex<BTreeMap<PathBuf, Vec<String>>>,
    assets: Mutex<Assets>,
    /// What the last snapshot decoded, so that saving a shader does not decode it all again.
    inherited: Assets,
}

impl Disk {
    pub fn fresh(&self) -> Self {
        Self { inherited: lock(&self.assets).clone(), ..Self::default() }
    }

    /// `make` calls its argument with each further file, before it reads that.
    pub fn asset<T: Any + Send + Sync>(
        &self,
        path: &Path,
        way: impl std::fmt::Debug,
        make: impl FnOnce(&dyn Fn(&Path)) -> Result<T, Diagnostic>,
    ) -> Result<Asset<T>, Diagnostic> {
        static MAKINGS: AtomicU64 = AtomicU64::new(0);
        let key = (path.to_owned(), format!("{} {way:?}", std::any::type_name::<T>()));
        let known = lock(&self.assets).get(&key).map(|(_, made)| made.clone());
        let (contents, identity) = known.unwrap_or_else(|| {
            let inherited = self.inherited.get(&key).filter(|(stamps, _)| are_current(stamps)).cloned();
            let entry = inherited.unwrap_or_else(|| {
                let stamps = RefCell::new(Stamps::new());
                let note = |file: &Path| {
                    _ = stamps.borrow_mut().entry(file.to_owned()).or_insert_with(|| stamp(file))
                };
                note(path);
                let made =
                    make(&note).map(|made| (Arc::new(made) as _, MAKINGS.fetch_add(1, Ordering::Relaxed)));
                (stamps.into_inner(), made)
            });
            lock(&self.assets).entry(key).or_insert(entry).1.clone()
        })?;
        Ok(Asset { contents: contents.downcast().expect("its type is in its key"), identity })
    }

    /// The file as it was when first read.
    pub fn read(&self, path: &Path) -> Result<Arc<Source>, Diagnostic> {
        lock(&self.files).entry(path.to_owned()).or_insert_with(|| files::read_source(path)).clone()
    }

    /// The names of a folder's RON files when first listed. A missing folder has none.
    pub fn list(&self, folder: &Path) -> Vec<String> {
        lock(&self.listings).entry(folder.to_owned()).or_insert_with(|| ron_files(folder)).clone()
    }

    pub fn has_changed(&self) -> bool {
        let (files, listings) = (lock(&self.files).clone(), lock(&self.listings).clone());
        files.iter().any(|(path, seen)| files::read_source(path) != *seen)
            || listings.iter().any(|(folder, seen)| ron_files(folder) != *seen)
            || lock(&self.assets).values().any(|(stamps, _)| !are_current(stamps))
    }

    /// The folders in which such a change would happen.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let mut folders: BTreeSet<_> = lock(&self.listings).keys().cloned().collect();
        folders.extend(lock(&self.files).keys().map(|path| files::folder_of(path).to_owned()));
        let assets = lock(&self.assets);
        folders.extend(
            assets
                .values()
                .flat_map(|(stamps, _)| stamps.keys())
                .map(|path| files::folder_of(path).to_owned()),
        );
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
