//! How a bake or an export gets into its folder without harming what is there.
//!
//! All of it is written to a hidden folder first. `record` then says which files may be replaced or removed, and
//! `switch` puts the new ones in their place. Several processes may bake into one folder, as a farm's do, so they take
//! turns at that. Each holds a lock in its hidden folder, which tells the others that it is not one left by a kill.

mod record;
mod switch;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use same_file::Handle;

use crate::diagnostic::Diagnostic;
use crate::files::{Sink, extension_of, folder_of};
use crate::text::megabytes;
use crate::threads::lock;
use record::{Record, hash_of_file};
use switch::Switch;

/// Waves seldom pack to under this share of their size.
const BEST_PACKING: u64 = 3;
const FRAME_EXTENSIONS: [&str; 3] = ["exr", "png", "ply"];
const HIDDEN_PREFIX: &str = ".baking-";
const RANDOM_LETTERS: usize = 6;
/// In the bake's folder it is held for a turn, and in a hidden folder for the whole bake.
const LOCK: &str = ".baking.lock";

/// The files that a bake would replace or remove, and may not. Each fault names one.
pub(crate) type Conflicts = Vec<Diagnostic>;

/// How a bake or an export ended.
pub(crate) enum Written {
    /// With what the artist should know.
    Done(Vec<Diagnostic>),
    /// The folder is as it was.
    Refused(Conflicts),
}

/// The file in which a bake or an export lists the others that it wrote, with their hashes.
pub(crate) struct IndexFormat {
    pub file_name: &'static str,
    /// Such as "bake" and "baked".
    pub noun: &'static str,
    pub participle: &'static str,
    /// Empty if there is no such file, or it is not ours. A hash is `None` where the release that wrote it kept none.
    pub read_hashes: fn(&Path) -> BTreeMap<String, Option<String>>,
    /// What the text's own hash would be, if it were sealed as it now is.
    pub own_hash: fn(&str) -> Option<String>,
}

pub(crate) struct Staging {
    index: &'static IndexFormat,
    switch: Switch,
    /// Whether files that no bake wrote, or that have been changed, may go too.
    is_forced: bool,
    hashes: Mutex<BTreeMap<String, String>>,
    in_use: Option<File>,
}

impl Staging {
    pub fn begin(
        folder: &Path,
        index: &'static IndexFormat,
        raw_bytes: u64,
        is_forced: bool,
    ) -> Result<Self, Diagnostic> {
        let begin = || -> io::Result<_> {
            fs::create_dir_all(folder)?;
            let _turn = Turn::take(folder)?;
            let hidden = tempfile::Builder::new()
                .prefix(HIDDEN_PREFIX)
                .rand_bytes(RANDOM_LETTERS)
                .tempdir_in(folder)?;
            let in_use = File::create(hidden.path().join(LOCK))?;
            let _not_everywhere = in_use.lock();
            Ok(Self {
                index,
                switch: Switch::begin(folder, hidden.keep())?,
                is_forced,
                hashes: Mutex::default(),
                in_use: Some(in_use),
            })
        };
        let staging = begin().map_err(|cause| cannot_write_into(folder, cause))?;
        if let Some(free) = fs4::available_space(folder).ok().filter(|&free| free < raw_bytes / BEST_PACKING)
        {
            let message = format!(
                "the disk that holds {} is too full: it has {} free",
                folder.display(),
                megabytes(free)
            );
            return Err(Diagnostic::new(message).help(format!(
                "the {} needs up to {}",
                index.noun,
                megabytes(raw_bytes)
            )));
        }
        Ok(staging)
    }

    pub fn write(
        &self,
        name: &str,
        fill: impl FnOnce(&mut dyn Sink) -> io::Result<()>,
    ) -> Result<(), Diagnostic> {
        let path = self.switch.new_file(name);
        let write = || {
            fs::create_dir_all(folder_of(&path))?;
            let mut sink = io::BufWriter::new(File::create(&path)?);
            fill(&mut sink)?;
            sink.into_inner()?.sync_all()?;
            hash_of_file(&path)
        };
        let shown = self.switch.folder.join(name);
        let hash =
            write().map_err(|cause| Diagnostic::new(format!("cannot write {}: {cause}", shown.display())))?;
        lock(&self.hashes).insert(name.to_owned(), hash);
        Ok(())
    }

    /// What stands in the way of a bake that lists these files, and will write those that `is_written` holds for.
    pub fn conflicts(
        &self,
        files: &[String],
        is_written: impl Fn(&str) -> bool,
    ) -> Result<Conflicts, Diagnostic> {
        let (_turn, record) = self.take_turn()?;
        self.conflicts_of(&record, &self.touched(&record, files, is_written))
    }

    /// The record holds only while the turn does: half way through another's switch, its files look like a stranger's.
    fn take_turn(&self) -> Result<(Turn, Record), Diagnostic> {
        let folder = &self.switch.folder;
        let turn = Turn::take(folder).map_err(|cause| cannot_write_into(folder, cause))?;
        Ok((turn, Record::read(folder, self.index)))
    }

    /// The names that are replaced, added or removed.
    fn touched(&self, record: &Record, files: &[String], is_written: impl Fn(&str) -> bool) -> Vec<String> {
        let hashes = lock(&self.hashes);
        let listed: BTreeSet<_> = files.iter().collect();
        let is_left = |name: &String| !self.is_forced && record.is_godots_now(name, hashes.get(name));
        let written = files.iter().filter(|name| is_written(name) && !is_left(name));
        let stale = record.files().filter(|name| !listed.contains(name));
        written.chain(stale).cloned().chain([self.index.file_name.to_owned()]).collect()
    }

    fn conflicts_of(&self, record: &Record, touched: &[String]) -> Result<Conflicts, Diagnostic> {
        if let Some(path) =
            touched.iter().map(|name| self.switch.folder.join(name)).find(|path| path.is_dir())
        {
            return Err(Diagnostic::new(format!("cannot write {}: it is a folder", path.display())));
        }
        Ok(if self.is_forced { Vec::new() } else { record.conflicts(touched) })
    }

    /// Moves the bake in, and removes what the last one wrote and this one does not list.
    /// If it returns any conflict, it has done nothing. `seal` makes the index, given the hashes of the other files.
    pub fn commit(
        self,
        files: &[String],
        seal: impl FnOnce(BTreeMap<String, String>) -> io::Result<String>,
    ) -> Result<Conflicts, Diagnostic> {
        let (_turn, record) = self.take_turn()?;
        let mut hashes = lock(&self.hashes).clone();
        let touched = self.touched(&record, files, |name| hashes.contains_key(name));
        let conflicts = self.conflicts_of(&record, &touched)?;
        if !conflicts.is_empty() {
            return Ok(conflicts);
        }

        // The frames outside a `--range` stay as the other pieces wrote them.
        let others: Vec<_> = files.iter().filter(|name| !hashes.contains_key(*name)).collect();
        hashes.extend(others.into_iter().filter_map(|name| Some((name.clone(), record.hash(name)?))));
        self.write(self.index.file_name, |sink| sink.write_all(seal(hashes)?.as_bytes()))?;
        let written = lock(&self.hashes).clone();
        let changes = touched.into_iter().map(|name| (name.clone(), written.get(&name).cloned())).collect();
        self.switch.run(&changes).map_err(|cause| cannot_write_into(&self.switch.folder, cause))?;
        Ok(Vec::new())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        self.in_use = None;
        let _left_for_next_time = self.switch.clear_away();
    }
}

fn cannot_write_into(folder: &Path, cause: io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot write into {}: {cause}", folder.display()))
}

/// While one is held, no other process changes the folder.
struct Turn {
    path: PathBuf,
    _locked: Handle,
}

impl Turn {
    /// Also clears away what killed bakes have left.
    fn take(folder: &Path) -> io::Result<Self> {
        let path = folder.join(LOCK);
        let turn = loop {
            let file = File::create(&path)?;
            let _not_everywhere = file.lock();
            let locked = Handle::from_file(file)?;
            // The last holder removes the file, and then the lock that was waited for guards nothing.
            if Handle::from_path(&path).is_ok_and(|there| there == locked) {
                break Self { path, _locked: locked };
            }
        };
        for entry in folder.read_dir()?.flatten().filter(|entry| is_abandoned(&entry.path())) {
            let switch = Switch::resume(folder, entry.path());
            switch.repair()?;
            let _left_for_next_time = switch.clear_away();
        }
        Ok(turn)
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let _left_for_next_time = fs::remove_file(&self.path);
    }
}

/// Whether this is the hidden folder of a bake that is no longer running.
fn is_abandoned(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let Some(letters) = name.strip_prefix(HIDDEN_PREFIX).filter(|letters| letters.len() == RANDOM_LETTERS)
    else {
        return false;
    };
    let is_word = letters.chars().skip(1).all(char::is_lowercase);
    match File::options().write(true).open(path.join(LOCK)) {
        Ok(in_use) => in_use.try_lock().is_ok(),
        // The first release took no lock, and wrote its frames straight into the folder. A word may be a user's own.
        Err(_) => path.read_dir().is_ok_and(|entries| {
            entries
                .flatten()
                .all(|entry| !is_word && FRAME_EXTENSIONS.contains(&&*extension_of(&entry.path())))
        }),
    }
}

#[cfg(test)]
mod tests {
    use std::thread;
    use std::time::Duration;

    use super::*;
    use crate::test_support::Folder;

    /// Its file has a name on each line.
    const LIST: IndexFormat = IndexFormat {
        file_name: "list",
        noun: "bake",
        participle: "baked",
        read_hashes: |path| {
            fs::read_to_string(path).unwrap_or_default().lines().map(|name| (name.into(), None)).collect()
        },
        own_hash: |_| None,
    };

    #[test]
    fn a_bake_does_not_take_the_files_that_another_is_moving_in_for_a_strangers() {
        let folder = Folder::new();
        let staging = Staging::begin(&folder.path(""), &LIST, 0, false).unwrap();
        let conflicts = || staging.conflicts(&["frame.exr".into()], |_| true).unwrap();

        let others_turn = Turn::take(&folder.path("")).unwrap();
        folder.write("frame.exr", "");
        thread::scope(|scope| {
            let asking = scope.spawn(conflicts);
            // This only gives the question time to come too early.
            thread::sleep(Duration::from_millis(200));
            folder.write("list", "frame.exr\nlist");
            drop(others_turn);
            assert!(asking.join().unwrap().is_empty());
        });

        folder.write("list", "list");
        assert_eq!(conflicts().len(), 1);
    }
}
