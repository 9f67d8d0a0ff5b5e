//! Replaces many files in a folder as one step, and leaves its other files alone.
//!
//! The hidden folder holds both versions whole, in `old/` and `new/`, and a link, `shown`, to one of them. Each name in
//! the folder first becomes a link through `shown`, which changes no contents. Renaming `shown` then changes them all
//! at once, and last each link becomes a plain file again. So a kill at any moment leaves one version, whole.
//!
//! Windows and some network shares have no such links. There the files are replaced one by one, and after a kill among
//! those renames it is the next bake that puts the old ones back.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::record::hash_of_file;
use crate::files::folder_of;

const OLD: &str = "old";
const NEW: &str = "new";
const SHOWN: &str = "shown";
/// It exists while the folder's files depend on the hidden folder, and holds the `Changes`.
const UNFINISHED: &str = "unfinished";
/// What is about to be renamed into place.
const DRAFT: &str = "draft";

/// Each name that is switched, with the hash of its new file. `None` removes it.
pub(super) type Changes = BTreeMap<String, Option<String>>;

pub(super) struct Switch {
    pub folder: PathBuf,
    hidden: PathBuf,
}

impl Switch {
    /// `hidden` is a new folder inside `folder`.
    pub fn begin(folder: &Path, hidden: PathBuf) -> io::Result<Self> {
        [OLD, NEW].iter().try_for_each(|version| fs::create_dir(hidden.join(version)))?;
        Ok(Self::resume(folder, hidden))
    }

    pub fn resume(folder: &Path, hidden: PathBuf) -> Self {
        Self { folder: folder.to_owned(), hidden }
    }

    pub fn new_file(&self, name: &str) -> PathBuf {
        self.file(NEW, name)
    }

    /// On failure the old files are put back.
    pub fn run(&self, changes: &Changes) -> io::Result<()> {
        let names = &Vec::from_iter(changes.keys().cloned());
        for name in names.iter().filter(|name| name.contains('/')) {
            fs::create_dir_all(folder_of(&self.folder.join(name)))?;
            fs::create_dir_all(folder_of(&self.file(OLD, name)))?;
        }
        // Where case is ignored, two of the names may be one file.
        for name in
            names.iter().filter(|name| exists(&self.folder.join(name)) && !exists(&self.file(OLD, name)))
        {
            duplicate(&self.folder.join(name), &self.file(OLD, name)).map_err(|cause| about(name, cause))?;
        }
        let _not_everywhere = symlink(Path::new(OLD), &self.hidden.join(SHOWN));
        fs::write(self.hidden.join(UNFINISHED), serde_json::to_string(changes)?)?;
        let outcome = self.show(NEW, names);
        if outcome.is_ok() || self.undo().is_ok() {
            remove(&self.hidden.join(UNFINISHED))?;
        }
        outcome
    }

    /// Makes plain files of one version out of what a killed run left. A file that was changed since is kept.
    pub fn repair(&self) -> io::Result<()> {
        if !exists(&self.hidden.join(UNFINISHED)) {
            return Ok(());
        }
        match self.shown() {
            Some(version) => {
                let linked: Vec<_> =
                    self.changes()?.into_keys().filter(|name| self.is_linked(name)).collect();
                self.show(version, &linked)?;
            }
            None => self.undo()?,
        }
        remove(&self.hidden.join(UNFINISHED))
    }

    /// Removes the hidden folder, unless files still depend on it.
    pub fn clear_away(&self) -> io::Result<()> {
        if exists(&self.hidden.join(UNFINISHED)) {
            return Ok(());
        }
        // Its lock goes last, since that is how the next bake would know the folder for one of ours.
        for entry in self.hidden.read_dir()?.flatten().filter(|entry| entry.file_name() != super::LOCK) {
            if entry.file_type()?.is_dir() {
                fs::remove_dir_all(entry.path())?
            } else {
                fs::remove_file(entry.path())?
            }
        }
        fs::remove_dir_all(&self.hidden)
    }

    fn show(&self, version: &str, names: &[String]) -> io::Result<()> {
        if self.shown().is_some_and(|shown| shown != version) {
            for name in names.iter().filter(|name| !self.is_linked(name)) {
                let linked =
                    self.replace(&self.folder.join(name), |draft| symlink(&self.link_to(name), draft));
                linked.map_err(|cause| about(name, cause))?;
            }
            self.replace(&self.hidden.join(SHOWN), |draft| symlink(Path::new(version), draft))?;
        }
        let settle = |name: &String| {
            let (source, target) = (self.file(version, name), self.folder.join(name));
            let settled = if exists(&source) {
                self.replace(&target, |draft| duplicate(&source, draft))
            } else {
                remove(&target)
            };
            settled.map_err(|cause| about(name, cause))
        };
        // One that fails must not hold up the others.
        let outcomes: Vec<_> = names.iter().map(settle).collect();
        outcomes.into_iter().collect()
    }

    /// Puts the old file back wherever this switch has put something else.
    fn undo(&self) -> io::Result<()> {
        let is_switched = |(name, new): &(String, Option<String>)| {
            let [present, old] =
                [self.folder.join(name), self.file(OLD, name)].map(|path| hash_of_file(&path).ok());
            self.is_linked(name) || (present == *new && present != old)
        };
        self.show(OLD, &Vec::from_iter(self.changes()?.into_iter().filter(is_switched).map(|(name, _)| name)))
    }

    fn file(&self, version: &str, name: &str) -> PathBuf {
        self.hidden.join(version).join(name)
    }

    /// A kill while these were being written came before any file was switched.
    fn changes(&self) -> io::Result<Changes> {
        Ok(serde_json::from_slice(&fs::read(self.hidden.join(UNFINISHED))?).unwrap_or_default())
    }

    /// `None` where there are no links.
    fn shown(&self) -> Option<&'static str> {
        let version = fs::read_link(self.hidden.join(SHOWN)).ok()?;
        Some(if version == Path::new(NEW) { NEW } else { OLD })
    }

    /// It is relative, so that the folder can be moved or copied.
    fn link_to(&self, name: &str) -> PathBuf {
        let to_folder = PathBuf::from_iter(name.matches('/').map(|_| ".."));
        to_folder.join(self.hidden.file_name().unwrap_or_default()).join(SHOWN).join(name)
    }

    fn is_linked(&self, name: &str) -> bool {
        fs::read_link(self.folder.join(name)).is_ok_and(|target| target == self.link_to(name))
    }

    fn replace(&self, target: &Path, make: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
        let draft = self.hidden.join(DRAFT);
        remove(&draft)?;
        make(&draft)?;
        #[cfg(test)]
        tests::may_fail()?;
        fs::rename(draft, target)
    }
}

fn about(name: &str, cause: io::Error) -> io::Error {
    io::Error::new(cause.kind(), format!("{name}: {cause}"))
}

/// A link counts, wherever it leads.
fn exists(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok()
}

fn remove(path: &Path) -> io::Result<()> {
    if !exists(path) {
        return Ok(());
    }
    #[cfg(test)]
    tests::may_fail()?;
    fs::remove_file(path)
}

/// A second name for the same data, or a copy where the disk has no hard links.
fn duplicate(source: &Path, target: &Path) -> io::Result<()> {
    fs::hard_link(source, target).or_else(|_| fs::copy(source, target).map(drop))
}

#[cfg(unix)]
fn symlink(target: &Path, link: &Path) -> io::Result<()> {
    #[cfg(test)]
    tests::may_link()?;
    std::os::unix::fs::symlink(target, link)
}

/// Making one takes a privilege that few accounts have.
#[cfg(not(unix))]
fn symlink(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(test)]
mod tests;
