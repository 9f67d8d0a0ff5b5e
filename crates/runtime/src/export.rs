//! An export's folder, read into memory and checked against its hashes.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::plan::{Command, Plan};
use crate::player::tool::Data;
use crate::{Error, Parameter, Snapshot};

/// The file that describes an export and lists its others.
pub const INDEX_FILE: &str = "spume.json";
/// The newest format that this release reads, and the one that it writes.
pub const VERSION: u64 = 1;
/// The limit on `spume.json` and on each shader.
pub const MAX_TEXT_BYTES: usize = 64 << 20;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// What `spume.json` holds.
#[allow(missing_docs)]
#[derive(Debug, Deserialize, Serialize)]
pub struct Index {
    pub version: u64,
    /// The host that it was written for.
    pub target: String,
    /// The release that wrote it. Other players put this in their snapshots.
    #[serde(default)]
    pub release: String,
    /// The graph's own words for itself, which a page may show.
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub doc: String,
    /// What goes before the name of each file that the plan uses: nothing, or a folder's name and a `/`.
    #[serde(default)]
    pub folder: String,
    /// Tells this graph's snapshots from those of others.
    pub graph_key: String,
    /// The snapshot that it starts from, if it starts warm.
    pub start: Option<String>,
    /// The SHA-256 of each file, this one included, by its path in the export's folder.
    pub hashes: BTreeMap<String, String>,
    pub plan: Arc<Plan>,
}

/// An export in memory.
#[allow(missing_docs)]
#[derive(Debug)]
pub struct Contents {
    pub index: Index,
    /// The WGSL of each of the plan's shaders.
    pub shaders: Vec<String>,
    pub start: Option<Snapshot>,
    data: BTreeMap<String, Arc<Vec<u8>>>,
}

/// A folder that `spume export` wrote, in memory. Cloning it is cheap, and any number of players can share one.
#[derive(Clone, Debug)]
pub struct Export(#[doc(hidden)] pub Arc<Contents>);

impl Export {
    /// Reads an export's folder.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_files(|name| std::fs::read(folder.as_ref().join(name)))
    }

    /// Reads an export from wherever you keep your assets. `read` is given each file's path in the folder.
    ///
    /// ```no_run
    /// # let archive = std::collections::HashMap::<String, Vec<u8>>::new();
    /// let export = spume_runtime::Export::from_files(|name| {
    ///     archive.get(&format!("sea/{name}")).cloned().ok_or(std::io::ErrorKind::NotFound.into())
    /// })?;
    /// # Ok::<(), spume_runtime::Error>(())
    /// ```
    pub fn from_files(mut read: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<Self, Error> {
        let mut read =
            |name: &str| read(name).map_err(|cause| Error::Unreadable { file: name.into(), cause });
        let index = Index::parse(&read(INDEX_FILE)?)?;
        index.plan.validate().map_err(|cause| Error::damaged(INDEX_FILE, cause))?;

        let mut read_checked = |name: &str| {
            let name = &[&index.folder, name].concat();
            let is_plain =
                |part: &str| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':']);
            let (true, Some(hash)) = (name.split('/').all(is_plain), index.hashes.get(name)) else {
                return Err(Error::damaged(INDEX_FILE, format!("`{name}` is not one of its files")));
            };
            let bytes = read(name)?;
            if hash_of(&bytes, name.ends_with(".wgsl")) != *hash {
                return Err(Error::damaged(name, "it has been cut short or changed since it was exported"));
            }
            Ok(bytes)
        };
        let mut shaders = Vec::new();
        for shader in &index.plan.shaders {
            let bytes = read_checked(&shader.file)?;
            let text =
                str::from_utf8(without_mark(&bytes)).map_err(|cause| Error::damaged(&shader.file, cause))?;
            shaders.push(text.to_owned());
        }
        let mut data = BTreeMap::new();
        for pass in &index.plan.passes {
            let Command::Load { resource, frames } = pass.command else { continue };
            for frame in 0..frames.map_or(1, |frames| frames.count) {
                let name = data_file(resource, frame);
                data.insert(name.clone(), Arc::new(read_checked(&name)?));
            }
        }
        let start = index.start.as_ref().map(|name| Snapshot::from_bytes(read_checked(name)?)).transpose()?;
        Ok(Self(Arc::new(Contents { index, shaders, start, data })))
    }

    /// All that can be set while it plays.
    pub fn parameters(&self) -> &[Parameter] {
        &self.0.index.plan.parameters
    }
}

impl Index {
    fn parse(bytes: &[u8]) -> Result<Self, Error> {
        /// What every version has.
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let damaged = |cause: serde_json::Error| Error::damaged(INDEX_FILE, cause);
        if bytes.len() > MAX_TEXT_BYTES {
            return Err(Error::damaged(
                INDEX_FILE,
                format!("it is over the limit of {} MiB", MAX_TEXT_BYTES >> 20),
            ));
        }
        let bytes = without_mark(bytes);
        let Versioned { version } = serde_json::from_slice(bytes).map_err(damaged)?;
        if version > VERSION {
            return Err(Error::NewerFormat { file: INDEX_FILE.into(), found: version, supported: VERSION });
        }
        let index: Self = serde_json::from_slice(bytes).map_err(damaged)?;
        let own = index.hashes.get(INDEX_FILE).map_or("", String::as_str);
        if hash_of_index(&String::from_utf8_lossy(bytes), own) != own {
            return Err(Error::damaged(INDEX_FILE, "it has been edited since it was exported"));
        }
        Ok(index)
    }
}

impl Data for Contents {
    fn bytes(&self, resource: usize, frame: u32) -> Result<Arc<Vec<u8>>, Error> {
        let name = data_file(resource, frame);
        self.data.get(&name).cloned().ok_or_else(|| Error::damaged(INDEX_FILE, format!("it lacks {name}")))
    }
}

/// The file that holds one frame of what a resource is loaded with.
pub fn data_file(resource: usize, frame: u32) -> String {
    format!("data_{resource}_{frame:04}.bin")
}

fn without_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text)
}

/// The SHA-256, in hexadecimal. Of text, a byte-order mark and carriage returns are left out, since Git and editors
/// add them on Windows.
pub fn hash_of(bytes: &[u8], is_text: bool) -> String {
    let mut hasher = Sha256::new();
    if is_text {
        without_mark(bytes).split(|&byte| byte == b'\r').for_each(|part| hasher.update(part));
    } else {
        hasher.update(bytes);
    }
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The hash of a `spume.json` without its white space, and with an empty string in place of its `own` hash.
pub fn hash_of_index(text: &str, own: &str) -> String {
    let mut bare = text.replacen(own, "", 1).into_bytes();
    bare.retain(|byte| !byte.is_ascii_whitespace());
    hash_of(&bare, true)
}
