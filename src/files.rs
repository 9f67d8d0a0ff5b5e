//! Reading text within a limit, and writing without ever leaving half a file.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::diagnostic::{Diagnostic, Source};
use crate::threads::lock;

const MAX_TEXT_BYTES: u64 = 16 << 20;

/// The start of the name of a file that is being written.
const DRAFT_PREFIX: &str = ".spume-draft-";

pub(crate) fn read_source(path: &Path) -> Result<Arc<Source>, Diagnostic> {
    let read = || {
        let file = File::open(path)?;
        if file.metadata()?.len() > MAX_TEXT_BYTES {
            return Err(io::Error::other("it is over the limit of 16 MiB"));
        }
        let mut bytes = Vec::new();
        file.take(MAX_TEXT_BYTES).read_to_end(&mut bytes).map(|_| bytes)
    };
    let bytes =
        read().map_err(|cause| Diagnostic::new(format!("cannot read {}: {cause}", path.display())))?;
    let source = Source::new(path.display().to_string(), &String::from_utf8_lossy(&bytes));
    if str::from_utf8(&bytes).is_ok() {
        return Ok(source);
    }
    let mark = char::REPLACEMENT_CHARACTER;
    let location = source.text.find(mark).map(|start| source.location(start..start + mark.len_utf8()));
    let diagnostic = Diagnostic::new(format!("cannot read {}: it is not UTF-8 text", path.display()));
    Err(diagnostic.at(location).help("save it again with the encoding UTF-8"))
}

/// The folder that holds `path`; for a bare file name, the current one.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(crate) fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned())
}

/// The absolute path with its links followed, as far as it exists. A name with `####` in it never does.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let whole = absolute(path);
    let resolve = |existing: &Path| {
        let rest = whole.strip_prefix(existing).ok()?;
        Some(dunce::canonicalize(existing).ok()?.components().chain(rest.components()).collect())
    };
    whole.ancestors().find_map(resolve).unwrap_or_else(|| whole.clone())
}

pub(crate) fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn refuse_to_replace(file: &Path) -> Result<(), Diagnostic> {
    if file.exists() {
        return Err(Diagnostic::new(format!("{} already exists", file.display()))
            .help("choose another name, or remove it first"));
    }
    Ok(())
}

/// For a file whose name may be anything, so that a slip could otherwise cost the graph itself. Ours begin with `magic`.
pub(crate) fn require_replaceable(path: &Path, magic: &[u8], noun: &str) -> Result<(), Diagnostic> {
    let mut start = Vec::new();
    let cause = match File::open(path).and_then(|file| file.take(magic.len() as u64).read_to_end(&mut start))
    {
        Ok(_) if magic.starts_with(&start) => return Ok(()),
        Ok(_) => format!("it is not {noun}"),
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        Err(error) => format!("it cannot be read: {error}"),
    };
    let message = format!("{} would be lost: {cause}", path.display());
    Err(Diagnostic::new(message).help("choose another name, or remove it first"))
}

pub(crate) trait Sink: Write + Seek {}
impl<T: Write + Seek> Sink for T {}

/// Writes beside `path` and then renames, so that a failure leaves the old file whole.
pub(crate) fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Sink) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    Draft::begin(path)?.finish(fill)
}

/// The first half of `write_atomically`, for long work that should learn early whether it can write.
pub(crate) struct Draft {
    path: PathBuf,
    target: PathBuf,
    file: tempfile::NamedTempFile,
}

fn cannot_write(path: &Path, cause: io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot write {}: {cause}", path.display()))
}

impl Draft {
    pub fn begin(path: &Path) -> Result<Self, Diagnostic> {
        // Through a link, it is the file behind that is replaced.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let begin = || {
            fs::create_dir_all(folder_of(&target))?;
            clear_abandoned_drafts(folder_of(&target));
            tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder_of(&target), create_draft)
        };
        let file = begin().map_err(|cause| cannot_write(path, cause))?;
        Ok(Self { path: path.to_owned(), target, file })
    }

    pub fn finish(self, fill: impl FnOnce(&mut dyn Sink) -> io::Result<()>) -> Result<(), Diagnostic> {
        let finish = || -> io::Result<()> {
            let mut sink = BufWriter::new(self.file.as_file());
            fill(&mut sink)?;
            let file = sink.into_inner()?;
            if let Ok(old) = fs::metadata(&self.target) {
                file.set_permissions(old.permissions())?;
            }
            file.sync_all()?;
            self.file.persist(&self.target)?;
            Ok(())
        };
        finish().map_err(|cause| cannot_write(&self.path, cause))
    }
}

/// A draft is locked for as long as it is being written. Where files cannot be locked, none is ever cleared.
fn create_draft(path: &Path) -> io::Result<File> {
    // `create_new` gives the usual permissions; tempfile's own are for the owner alone.
    let file = File::create_new(path)?;
    if file.lock().is_ok() && !path.exists() {
        // Another process cleared it before it was locked. This has tempfile try another name.
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    Ok(file)
}

/// Removes what was being written by processes that were killed. A folder of many frames is only looked through once.
fn clear_abandoned_drafts(folder: &Path) {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !lock(&CLEARED).insert(folder.to_owned()) {
        return;
    }
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX)
            && let Ok(draft) = File::options().write(true).open(entry.path())
            && draft.try_lock().is_ok()
        {
            let _left_for_next_time = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_whole_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sea.ron");
        fs::write(&path, "old").unwrap();
        let diagnostic = write_atomically(&path, |sink| {
            sink.write_all(&[b'x'; 100_000])?;
            Err(io::ErrorKind::StorageFull.into())
        })
        .unwrap_err();
        assert!(diagnostic.message.contains("sea.ron"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
