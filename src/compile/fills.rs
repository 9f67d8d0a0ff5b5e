//! The files behind buffers that a manifest fills from a `File` input.

use std::path::Path;

use spume_runtime::plan::Frames;

use super::allocate::count;
use super::link::Linker;
use crate::diagnostic::Diagnostic;
use crate::formats::distance_field::distance_field;
use crate::formats::flipbook::{self, Flipbook};
use crate::formats::lost_parts::lost_bulk_warning;
use crate::formats::mesh::read_mesh;
use crate::formats::sequence::{HEADER_FLOATS, PARTICLE_FLOATS, Sequence};
use crate::library::passes::FileSource;
use crate::library::{Asset, Setting};

const MAX_FIELD_RESOLUTION: u32 = 256;

/// A mesh, as the distances that a shader reads.
pub(crate) struct MeshField {
    floats: Vec<f32>,
    warning: Option<Diagnostic>,
}

impl MeshField {
    fn read(path: &Path, resolution: u32) -> Result<Self, Diagnostic> {
        let mesh = read_mesh(path)?;
        Ok(Self { floats: distance_field(&mesh, resolution), warning: lost_bulk_warning(&mesh, resolution) })
    }
}

#[derive(Hash)]
pub(crate) enum Fill {
    Mesh(Asset<MeshField>),
    /// With the bits of its frames a second.
    Frames(Asset<Sequence>, u64),
    Flipbook(Asset<Flipbook>),
}

impl Fill {
    pub fn bytes(&self) -> u64 {
        let floats = match self {
            Self::Mesh(field) => field.contents.floats.len(),
            Self::Frames(sequence, _) => HEADER_FLOATS + PARTICLE_FLOATS * sequence.contents.capacity,
            Self::Flipbook(flipbook) => flipbook.contents.float_count(),
        };
        (floats * size_of::<f32>()) as u64
    }

    /// Reads the frames that are otherwise only read when their time comes.
    pub fn check_every_frame(&self) -> Result<(), Diagnostic> {
        match self {
            Self::Mesh(_) => Ok(()),
            Self::Frames(sequence, _) => sequence.contents.check_every_file(),
            Self::Flipbook(flipbook) => flipbook.contents.check_every_file(),
        }
    }

    /// `None` for what does not change with the time.
    pub fn frames(&self) -> Option<Frames> {
        match self {
            Self::Mesh(_) => None,
            Self::Frames(sequence, fps) => {
                let count = sequence.contents.frame_count() as u32;
                Some(Frames { count, rate: f64::from_bits(*fps), repeats_with_time_at: None })
            }
            Self::Flipbook(flipbook) => {
                let (count, rate) = flipbook.contents.frames();
                (count > 1).then_some(Frames {
                    count,
                    rate,
                    repeats_with_time_at: Some(flipbook::TIME_WORDS),
                })
            }
        }
    }

    pub fn contents(&self, frame: u32) -> Result<Vec<u8>, Diagnostic> {
        let bytes = |floats: &[f32]| bytemuck::cast_slice(floats).to_vec();
        Ok(match self {
            Self::Mesh(field) => bytes(&field.contents.floats),
            Self::Frames(sequence, fps) => {
                bytes(&sequence.contents.floats(frame as usize, f64::from_bits(*fps))?)
            }
            Self::Flipbook(flipbook) => bytes(&flipbook.contents.floats(frame)?),
        })
    }
}

/// `None` if the buffer has no file, or its input names none.
pub(super) fn fill(linker: &Linker, node: usize, buffer: &str) -> Result<Option<Fill>, Diagnostic> {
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
            return Err(instance
                .locate(input, Diagnostic::new(format!("`{input}` must be an input of the type File"))));
        }
    };
    let filled = match source {
        FileSource::DistanceField { resolution, .. } => {
            let resolution =
                count(linker, node, resolution, 1)?.whole(linker.screen).min(MAX_FIELD_RESOLUTION);
            linker.library.asset(path, resolution, || MeshField::read(path, resolution)).map(Fill::Mesh)
        }
        FileSource::Flipbook { name, .. } => {
            let name = if let Some(Setting::Text(name)) = instance.setting(name) { name.trim() } else { "" };
            linker.library.asset(path, name, || Flipbook::open(path, name)).map(Fill::Flipbook)
        }
        FileSource::Particles { first_frame, fps, .. } => {
            let first = instance.constant(first_frame)?;
            let first = if first >= 0.0 { Some(first as u64) } else { None };
            let fps = instance.constant(fps)?.to_bits();
            linker
                .library
                .asset(path, first, || Sequence::open(path, first))
                .map(|sequence| Fill::Frames(sequence, fps))
        }
    };
    filled.map(Some).map_err(|diagnostic| diagnostic.about_input(&instance.name, input))
}

/// What the artist should know of how each mesh and cache was read.
pub(super) fn warnings(linker: &Linker) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (node, instance) in linker.checked.nodes.iter().enumerate() {
        for (name, buffer) in &instance.manifest.passes.buffers.0 {
            let Some(FileSource::DistanceField { input, .. } | FileSource::Particles { input, .. }) =
                &buffer.file
            else {
                continue;
            };
            // A file that can't be read is reported where its buffer is sized.
            let warning = match fill(linker, node, name) {
                Ok(Some(Fill::Mesh(field))) => field.contents.warning.clone(),
                Ok(Some(Fill::Frames(sequence, _))) => sequence.contents.warning.clone(),
                _ => None,
            };
            warnings.extend(warning.map(|warning| warning.about_input(&instance.name, input)));
        }
    }
    warnings
}
