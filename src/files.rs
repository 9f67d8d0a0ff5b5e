//! Reading text within a limit, and writing without ever leaving half a file.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::Path;
use std::sync::Arc;

use crate::fault::{Fault, Source};

const MAX_TEXT_BYTES: u64 = 16 << 20;

pub(crate) fn read_source(path: &Path) -> Result<Arc<Source>, Fault> {
    let read = || {
        let file = File::open(path)?;
        if file.metadata()?.len() > MAX_TEXT_BYTES {
            return Err(io::Error::other("it is over the limit of 16 MiB"));
        }
        io::read_to_string(file.take(MAX_TEXT_BYTES))
    };
    match read() {
        Ok(text) => Ok(Source::new(path.display().to_string(), &text)),
        Err(cause) => Err(Fault::new(format!("cannot read {}: {cause}", path.display()))),
    }
}

/// The folder that holds `path`; for a bare file name, the current one.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(crate) fn absolute(path: &Path) -> std::path::PathBuf {
    std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned())
}

pub(crate) fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn refuse_to_replace(file: &Path) -> Result<(), Fault> {
    if file.exists() {
        return Err(Fault::new(format!("{} already exists", file.display()))
            .help("choose another name, or remove it first"));
    }
    Ok(())
}

pub(crate) trait Sink: Write + Seek {}
impl<T: Write + Seek> Sink for T {}

/// Writes beside `path` and then renames, so that a failure leaves the old file whole.
pub(crate) fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Sink) -> io::Result<()>,
) -> Result<(), Fault> {
    let write = || -> io::Result<()> {
        // Through a link, it is the file behind that is replaced.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        fs::create_dir_all(folder_of(&target))?;
        // `create_new` gives the usual permissions; tempfile's own are for the owner alone.
        let draft = tempfile::Builder::new().make_in(folder_of(&target), |path| File::create_new(path))?;
        let mut sink = BufWriter::new(draft.as_file());
        fill(&mut sink)?;
        let file = sink.into_inner()?;
        if let Ok(old) = fs::metadata(&target) {
            file.set_permissions(old.permissions())?;
        }
        file.sync_all()?;
        draft.persist(&target)?;
        Ok(())
    };
    write().map_err(|cause| Fault::new(format!("cannot write {}: {cause}", path.display())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_whole_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sea.ron");
        fs::write(&path, "old").unwrap();
        let fault = write_atomically(&path, |sink| {
            sink.write_all(&[b'x'; 100_000])?;
            Err(io::ErrorKind::StorageFull.into())
        })
        .unwrap_err();
        assert!(fault.message.contains("sea.ron"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
