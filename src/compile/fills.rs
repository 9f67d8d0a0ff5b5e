//! The files behind buffers that a manifest fills from a `File` input.

use std::path::Path;
use std::sync::Arc;

use super::allocate::count;
use super::link::Linker;
use crate::fault::Fault;
use crate::formats::distance_field::distance_field;
use crate::formats::flipbook::Flipbook;
use crate::formats::mesh::read_mesh;
use crate::formats::sequence::{HEADER_FLOATS, PARTICLE_FLOATS, Sequence};
use crate::library::passes::FileSource;
use crate::library::{Asset, Setting};

const MAX_FIELD_RESOLUTION: u32 = 256;

#[derive(Hash)]
pub(crate) enum Fill {
    Fixed(Asset<Vec<f32>>),
    /// With the bits of its frames a second.
    Frames(Asset<Sequence>, u64),
    Flipbook(Asset<Flipbook>),
}

impl Fill {
    pub fn bytes(&self) -> u64 {
        let floats = match self {
            Self::Fixed(floats) => floats.contents.len(),
            Self::Frames(sequence, _) => HEADER_FLOATS + PARTICLE_FLOATS * sequence.contents.capacity,
            Self::Flipbook(flipbook) => flipbook.contents.float_count(),
        };
        (floats * size_of::<f32>()) as u64
    }

    pub fn frame_at(&self, seconds: f64) -> i64 {
        match self {
            Self::Fixed(_) => 0,
            Self::Frames(sequence, fps) => sequence.contents.frame_at(seconds, f64::from_bits(*fps)) as i64,
            Self::Flipbook(flipbook) => flipbook.contents.frame_at(seconds),
        }
    }

    pub fn floats(&self, frame: i64) -> Result<Arc<Vec<f32>>, Fault> {
        match self {
            Self::Fixed(floats) => Ok(floats.contents.clone()),
            Self::Frames(sequence, fps) => {
                sequence.contents.floats(frame as usize, f64::from_bits(*fps)).map(Arc::new)
            }
            Self::Flipbook(flipbook) => flipbook.contents.floats(frame).map(Arc::new),
        }
    }
}

/// `None` if the buffer has no file, or its input names none.
pub(super) fn fill(linker: &Linker, node: usize, buffer: &str) -> Result<Option<Fill>, Fault> {
    let instance = linker.node(node);
    let Some(source) = instance.manifest.passes.buffers.0.get(buffer).and_then(|it| it.file.as_ref()) else {
        return Ok(None);
    };
    let (FileSource::DistanceField { input, .. }
    | FileSource::Particles { input, .. }
    | FileSource::Flipbook { input, .. }) = source;
    let path = match instance.setting(input) {
        Some(Setting::Path(path)) if path.is_empty() => return Ok(None),
        Some(Setting::Path(path)) => Path::new(path),
        _ => {
            return Err(
                instance.blame(input, Fault::new(format!("`{input}` must be an input of the type File")))
            );
        }
    };
    let filled = match source {
        FileSource::DistanceField { resolution, .. } => {
            let resolution = count(linker, node, resolution, 1)?.min(MAX_FIELD_RESOLUTION);
            linker
                .library
                .asset(path, resolution, || Ok(distance_field(&read_mesh(path)?, resolution)))
                .map(Fill::Fixed)
        }
        FileSource::Flipbook { name, .. } => {
            let name = if let Some(Setting::Text(name)) = instance.setting(name) { name.trim() } else { "" };
            linker.library.asset(path, name, || Flipbook::open(path, name)).map(Fill::Flipbook)
        }
        FileSource::Particles { first_frame, fps, .. } => {
            let first =
                Some(instance.constant(first_frame)?).filter(|first| *first >= 0.0).map(|first| first as u64);
            let fps = instance.constant(fps)?.to_bits();
            linker
                .library
                .asset(path, first, || Sequence::open(path, first))
                .map(|sequence| Fill::Frames(sequence, fps))
        }
    };
    filled.map(Some).map_err(|fault| fault.about_input(&instance.name, input))
}
