//! Which of a folder's files the last bake or export wrote, and whether they are still as it wrote them.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::{Conflicts, IndexFormat};
use crate::diagnostic::Diagnostic;
use crate::files::extension_of;
use crate::formats::bake_json::is_plain;

/// All else that is written is text.
const BINARY: [&str; 6] = ["exr", "png", "ply", "bin", "snapshot", "spv"];
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const READ_BYTES: usize = 1 << 20;

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The SHA-256, in hexadecimal. Of text, a byte-order mark and carriage returns are left out, since editors and Git add
/// them on Windows.
pub(super) fn hash_of_file(path: &Path) -> io::Result<String> {
    let is_text = !BINARY.contains(&&*extension_of(path));
    let mut reader = BufReader::with_capacity(READ_BYTES, File::open(path)?);
    if is_text && reader.fill_buf()?.starts_with(BYTE_ORDER_MARK) {
        reader.consume(BYTE_ORDER_MARK.len());
    }
    let mut hasher = Sha256::new();
    loop {
        let bytes = reader.fill_buf()?;
        match bytes.len() {
            0 => return Ok(hexadecimal(&hasher.finalize())),
            _ if is_text => bytes.split(|&byte| byte == b'\r').for_each(|part| hasher.update(part)),
            _ => hasher.update(bytes),
        }
        let length = bytes.len();
        reader.consume(length);
    }
}

pub(super) struct Record {
    folder: PathBuf,
    index: &'static IndexFormat,
    /// Each file that the last bake wrote, with its hash. The first release kept none.
    hashes: BTreeMap<String, Option<String>>,
}

impl Record {
    pub fn read(folder: &Path, index: &'static IndexFormat) -> Self {
        let mut hashes = (index.read_hashes)(&folder.join(index.file_name));
        // No bake writes outside its folder.
        hashes.retain(|name, _| name.split(['.', '/']).all(is_plain));
        Self { folder: folder.to_owned(), index, hashes }
    }

    /// Other than the index.
    pub fn files(&self) -> impl Iterator<Item = &String> {
        self.hashes.keys().filter(|name| *name != self.index.file_name)
    }

    /// The hash that a file had when it was written.
    pub fn hash(&self, name: &str) -> Option<String> {
        self.hashes.get(name)?.clone().or_else(|| self.present_hash(name))
    }

    fn present_hash(&self, name: &str) -> Option<String> {
        let path = self.folder.join(name);
        if name == self.index.file_name {
            (self.index.own_hash)(fs::read_to_string(&path).ok()?.trim_start_matches('\u{feff}'))
        } else {
            hash_of_file(&path).ok()
        }
    }

    /// Godot adds to each `.import` file as it imports. While the bake has nothing new to say in one, it is left so.
    pub fn is_godots_now(&self, name: &str, new_hash: Option<&String>) -> bool {
        let is_unchanged = self.hashes.get(name).is_some_and(|old| old.is_some() && old.as_ref() == new_hash);
        name.ends_with(".import") && is_unchanged && self.folder.join(name).exists()
    }

    /// Those of some names that hold something which no bake could give back.
    pub fn conflicts(&self, names: &[String]) -> Conflicts {
        let conflict = |name: &String| {
            let path = self.folder.join(name);
            fs::symlink_metadata(&path).ok()?;
            let cause = match self.hashes.get(name).or_else(|| self.under_another_case(name)) {
                None => format!("no {} into this folder wrote it", self.index.noun),
                Some(Some(hash)) if self.present_hash(name).as_ref() != Some(hash) => {
                    format!("it has been changed since it was {}", self.index.participle)
                }
                Some(_) => return None,
            };
            Some(Diagnostic::new(format!("{} would be lost: {cause}", path.display())))
        };
        names.par_iter().filter_map(conflict).collect()
    }

    /// On Windows and macOS, `Sea.exr` is the file that was written as `sea.exr`.
    fn under_another_case(&self, name: &str) -> Option<&Option<String>> {
        let is_same_file = |other: &str| {
            other.eq_ignore_ascii_case(name)
                && same_file::is_same_file(self.folder.join(other), self.folder.join(name)).unwrap_or(false)
        };
        self.hashes.iter().find(|(other, _)| is_same_file(other)).map(|(_, hash)| hash)
    }
}
