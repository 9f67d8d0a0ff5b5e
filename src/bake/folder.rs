//! A bake is written to a hidden folder and then moved into place, so one that fails leaves the last whole.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::fault::Fault;
use crate::files::{Sink, write_atomically};
use crate::formats::bake_json::{BakeJson, FILE_NAME, is_plain};
use crate::text::megabytes;

/// Waves seldom pack to under this share of their size.
const BEST_PACKING: u64 = 3;

pub(super) struct Staging {
    hidden: tempfile::TempDir,
    folder: PathBuf,
}

impl Staging {
    pub fn begin(folder: &Path, raw_bytes: u64) -> Result<Self, Fault> {
        let refuse =
            |cause: io::Error| Fault::new(format!("cannot write into {}: {cause}", folder.display()));
        fs::create_dir_all(folder).map_err(refuse)?;
        let hidden = tempfile::Builder::new().prefix(".baking-").tempdir_in(folder).map_err(refuse)?;
        if let Some(free) = fs4::available_space(folder).ok().filter(|&free| free < raw_bytes / BEST_PACKING)
        {
            let message = format!(
                "the disk that holds {} is too full: it has {} free",
                folder.display(),
                megabytes(free)
            );
            return Err(Fault::new(message).help(format!("the bake needs up to {}", megabytes(raw_bytes))));
        }
        Ok(Self { hidden, folder: folder.to_owned() })
    }

    pub fn write(&self, name: &str, fill: impl FnOnce(&mut dyn Sink) -> io::Result<()>) -> Result<(), Fault> {
        let write = || {
            let mut sink = io::BufWriter::new(fs::File::create(self.hidden.path().join(name))?);
            fill(&mut sink)?;
            sink.into_inner()?.sync_all()
        };
        write().map_err(|cause| {
            Fault::new(format!("cannot write {}: {cause}", self.folder.join(name).display()))
        })
    }

    /// Also removes what the last bake wrote and this one has not. Other files are left alone.
    pub fn commit(self, json: &BakeJson) -> Result<(), Fault> {
        let path = self.folder.join(FILE_NAME);
        let old = BakeJson::read(&path).map_or(Vec::new(), |old| old.files);
        if let Some(name) = json
            .files
            .iter()
            .map(String::as_str)
            .chain([FILE_NAME])
            .find(|name| self.folder.join(name).is_dir())
        {
            return Err(Fault::new(format!(
                "cannot write {}: it is a folder",
                self.folder.join(name).display()
            )));
        }
        for name in json.files.iter().filter(|name| self.hidden.path().join(name).exists()) {
            let moved = fs::rename(self.hidden.path().join(name), self.folder.join(name));
            moved.map_err(|cause| {
                Fault::new(format!("cannot write {}: {cause}", self.folder.join(name).display()))
            })?;
        }
        write_atomically(&path, |sink| Ok(serde_json::to_writer_pretty(sink, json)?))?;
        for name in old.iter().filter(|name| name.split('.').all(is_plain) && !json.files.contains(name)) {
            let _already_gone = fs::remove_file(self.folder.join(name));
        }
        Ok(())
    }
}
