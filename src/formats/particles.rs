//! Opens one frame of another program's particles, in whichever format its first bytes show it to be.

use std::error::Error;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use super::cursor::without_byte_order_mark;
use super::particle_columns::Columns;
pub(crate) use super::particle_columns::Particles;
use super::{Reading, bgeo, ply, unread_formats, vtk, vtk_xml};
use crate::diagnostic::Diagnostic;

/// Enough to tell a file's format, and to hold nearly any header.
const HEAD_BYTES: u64 = 16 << 10;
/// A small gzip file can unpack to a thousand times its size.
const MAX_UNPACKED_BYTES: u64 = 1 << 30;
const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];

const WHAT_TO_EXPORT: &str =
    "export the points as PLY, as VTK (.vtk, .vtu or .vtp) or as Houdini's classic BGEO (.bhclassic)";

struct Reader {
    /// The count of particles. It fails, and never guesses, if the bytes end before the count is certain.
    count: fn(&[u8]) -> Reading<usize>,
    read: fn(&[u8]) -> Reading<Columns>,
}

impl Reader {
    fn for_head(path: &Path, head: &[u8]) -> Reading<Self> {
        if let Some(cause) = unread_formats::explain(path, head, WHAT_TO_EXPORT) {
            return Err(cause.into());
        }
        let text = without_byte_order_mark(head);
        if ply::is_ply(text) {
            Ok(Self { count: ply::count_particles, read: ply::read_particles })
        } else if vtk_xml::is_xml(text) {
            Ok(Self { count: vtk_xml::count_particles, read: vtk_xml::read_particles })
        } else if vtk::is_legacy_vtk(text) {
            Ok(Self { count: vtk::count_particles, read: vtk::read_particles })
        } else if bgeo::is_classic_bgeo(head) {
            Ok(Self { count: bgeo::count_particles, read: bgeo::read_particles })
        } else {
            Err(format!("it does not begin as a PLY, VTK or BGEO file does: {WHAT_TO_EXPORT}").into())
        }
    }
}

/// A file that has been read as far as its head, and is unpacked on the way if it is gzipped.
struct OpenFile {
    reader: Reader,
    bytes: Vec<u8>,
    rest: Box<dyn Read>,
    max_bytes: u64,
}

impl OpenFile {
    fn open(path: &Path) -> Reading<Self> {
        let mut file = BufReader::new(File::open(path)?);
        let is_gzipped = file.fill_buf()?.starts_with(GZIP_MAGIC);
        let max_bytes = if is_gzipped { MAX_UNPACKED_BYTES } else { u64::MAX };
        let mut rest: Box<dyn Read> =
            if is_gzipped { Box::new(flate2::bufread::GzDecoder::new(file)) } else { Box::new(file) };
        let mut bytes = Vec::new();
        rest.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes).map_err(explain_early_end)?;
        Ok(Self { reader: Reader::for_head(path, &bytes)?, bytes, rest, max_bytes })
    }

    fn read_rest(&mut self) -> Reading<()> {
        let mut rest = self.rest.by_ref().take(self.max_bytes - HEAD_BYTES);
        rest.read_to_end(&mut self.bytes).map_err(explain_early_end)?;
        if rest.limit() == 0 {
            return Err("it unpacks to over the limit of 1 GiB".into());
        }
        Ok(())
    }
}

fn explain_early_end(cause: std::io::Error) -> Box<dyn Error> {
    match cause.kind() {
        std::io::ErrorKind::UnexpectedEof => "its gzip stream ends early: it is truncated".into(),
        _ => cause.into(),
    }
}

fn cannot_read(path: &Path, cause: Box<dyn Error>) -> Diagnostic {
    Diagnostic::new(format!("cannot read the particles in {}: {cause}", path.display()))
}

impl Particles {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let read = || {
            let mut file = OpenFile::open(path)?;
            file.read_rest()?;
            Self::from_columns((file.reader.read)(&file.bytes)?)
        };
        read().map_err(|cause| cannot_read(path, cause))
    }

    /// How many `read` will give, if it succeeds. Only the head of the file is read, where that is enough.
    pub fn count_in(path: &Path) -> Result<usize, Diagnostic> {
        let count = || {
            let mut file = OpenFile::open(path)?;
            if let Ok(count) = (file.reader.count)(&file.bytes) {
                return Ok(count);
            }
            file.read_rest()?;
            (file.reader.count)(&file.bytes)
        };
        count().map_err(|cause| cannot_read(path, cause))
    }
}
