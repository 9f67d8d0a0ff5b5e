//! All of a player's state at one tick, as bytes that can be kept in a file.
//!
//! A file is the magic, the header's length as a little-endian `u32`, the header as JSON, the state as one zlib stream,
//! and last the SHA-256 of all that. The stream holds each resource in the header's order: its front copy and then its
//! other, each level from the largest, each layer, and rows with no padding.

use std::io::{Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::Error;
use crate::clock::{require_in_range, seconds_at};
use crate::plan::Shape;
use crate::player::tool::Focus;

/// What every snapshot begins with.
pub const MAGIC: &[u8] = b"SPUMESNAP\n";
const VERSION: u64 = 1;
const HASH_BYTES: usize = 32;
pub(crate) const RELEASE: &str = env!("CARGO_PKG_VERSION");
const NAME: &str = "the snapshot";

/// What a snapshot says of itself.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Header {
    /// Of this format.
    pub version: u64,
    /// Of Spume.
    pub release: String,
    /// As the export's.
    pub graph_key: String,
    /// The tick whose state it holds.
    pub tick: i64,
    /// The time at which that state began, after its warm-up.
    pub start: f64,
    /// Where its windows centred.
    pub focus: Focus,
    /// Each parameter's value, or `None` for one that follows another.
    pub parameters: Vec<Option<[f64; 4]>>,
    pub(crate) resources: Vec<Saved>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Saved {
    pub node: Arc<str>,
    pub name: Arc<str>,
    pub shape: Shape,
    pub copies: usize,
}

/// The state of every simulation at one tick, and the parameters that it had. A run from one is the same, bit for
/// bit, as the run that it was taken from.
///
/// It is a cache, not a document: only the same graph and the same release of Spume can restore it.
#[derive(Clone)]
pub struct Snapshot {
    #[doc(hidden)]
    pub header: Header,
    bytes: Arc<Vec<u8>>,
    /// Where the zlib stream begins.
    state_at: usize,
}

impl std::fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Snapshot").field("seconds", &self.seconds()).finish_non_exhaustive()
    }
}

impl Snapshot {
    /// Reads what [`as_bytes`](Self::as_bytes) gave, or what `spume snapshot` wrote.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, Error> {
        let cut_short = || Error::damaged(NAME, "it has been cut short");
        let rest =
            bytes.strip_prefix(MAGIC).ok_or_else(|| Error::damaged(NAME, "it is not a Spume snapshot"))?;
        let (length, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
        let (json, rest) =
            rest.split_at_checked(u32::from_le_bytes(*length) as usize).ok_or_else(cut_short)?;
        let json: serde_json::Value =
            serde_json::from_slice(json).map_err(|cause| Error::damaged(NAME, cause))?;
        if let Some(found) = json["version"].as_u64().filter(|&found| found > VERSION) {
            return Err(Error::NewerFormat { file: NAME.into(), found, supported: VERSION });
        }
        let (hashed, hash) = bytes.split_last_chunk::<HASH_BYTES>().ok_or_else(cut_short)?;
        if rest.len() < HASH_BYTES || Sha256::digest(hashed)[..] != hash[..] {
            return Err(Error::damaged(NAME, "it has been cut short or changed since it was saved"));
        }
        let header: Header = serde_json::from_value(json).map_err(|cause| Error::damaged(NAME, cause))?;
        require_in_range(seconds_at(header.tick))?;
        Ok(Self { header, state_at: bytes.len() - rest.len(), bytes: Arc::new(bytes) })
    }

    /// Its contents, compressed, to keep in a file or send to another player.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The time that it holds.
    pub fn seconds(&self) -> f64 {
        seconds_at(self.header.tick)
    }

    /// `fill` writes the state.
    pub(crate) fn write(
        mut header: Header,
        fill: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
    ) -> std::io::Result<Self> {
        header.version = VERSION;
        let json = serde_json::to_vec(&header)?;
        let front = [MAGIC, &(json.len() as u32).to_le_bytes(), &json].concat();
        let state_at = front.len();
        let mut stream = ZlibEncoder::new(front, Compression::fast());
        fill(&mut stream)?;
        let mut bytes = stream.finish()?;
        let hash = Sha256::digest(&bytes);
        bytes.extend(hash);
        Ok(Self { header, bytes: Arc::new(bytes), state_at })
    }

    pub(crate) fn state(&self) -> impl Read {
        ZlibDecoder::new(&self.bytes[self.state_at..])
    }
}
