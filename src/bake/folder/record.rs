//! Which of a folder's files the last bake wrote, and whether they are still as it wrote them.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::Conflicts;
use crate::diagnostic::Diagnostic;
use crate::files::{extension_of, read_source};
use crate::formats::bake_json::{BakeJson, FILE_NAME, is_plain};

/// All else that a bake writes is text.
pub(super) const BINARY: [&str; 3] = ["exr", "png", "ply"];
const READ_BYTES: usize = 1 << 20;

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The SHA-256, in hexadecimal. Carriage returns in text are left out, since Git adds them on Windows.
pub(super) fn hash_of_file(path: &Path) -> io::Result<String> {
    let is_text = !BINARY.contains(&&*extension_of(path));
    let mut reader = BufReader::with_capacity(READ_BYTES, File::open(path)?);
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

/// The hash of what a `bake.json` says, whatever its spacing, and leaving that hash itself out.
fn hash_of_json(text: &str) -> serde_json::Result<String> {
    let mut json: serde_json::Value = serde_json::from_str(text)?;
    if let Some(hashes) = json["hashes"].as_object_mut() {
        hashes.remove(FILE_NAME);
    }
    json.sort_all_objects();
    Ok(hexadecimal(&Sha256::digest(json.to_string())))
}

/// The text of a `bake.json`, with its own hash among the others.
pub(super) fn sealed(mut json: BakeJson) -> serde_json::Result<String> {
    let own = hash_of_json(&serde_json::to_string(&json)?)?;
    json.hashes.get_or_insert_default().insert(FILE_NAME.to_owned(), own);
    serde_json::to_string_pretty(&json)
}

pub(super) struct Record {
    folder: PathBuf,
    /// Each file that the last bake wrote, with its hash. The first release kept none.
    hashes: BTreeMap<String, Option<String>>,
}

impl Record {
    /// Empty if the folder has no `bake.json`, or one that is no bake's.
    pub fn read(folder: &Path) -> Self {
        let mut hashes: BTreeMap<_, _> = match BakeJson::read(&folder.join(FILE_NAME)) {
            Ok(BakeJson { hashes: Some(hashes), .. }) => {
                hashes.into_iter().map(|(name, hash)| (name, Some(hash))).collect()
            }
            Ok(json) => {
                json.files.into_iter().chain([FILE_NAME.to_owned()]).map(|name| (name, None)).collect()
            }
            Err(_) => BTreeMap::new(),
        };
        // No bake writes outside its folder.
        hashes.retain(|name, _| name.split('.').all(is_plain));
        Self { folder: folder.to_owned(), hashes }
    }

    /// Other than `bake.json`.
    pub fn files(&self) -> impl Iterator<Item = &String> {
        self.hashes.keys().filter(|name| *name != FILE_NAME)
    }

    /// The hash that a file had when it was written.
    pub fn hash(&self, name: &str) -> Option<String> {
        self.hashes.get(name)?.clone().or_else(|| self.present_hash(name))
    }

    fn present_hash(&self, name: &str) -> Option<String> {
        let path = self.folder.join(name);
        if name == FILE_NAME {
            hash_of_json(&read_source(&path).ok()?.text).ok()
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
                None => "no bake into this folder wrote it",
                Some(Some(hash)) if self.present_hash(name).as_ref() != Some(hash) => {
                    "it has been changed since it was baked"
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
