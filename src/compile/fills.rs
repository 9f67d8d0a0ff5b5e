//! The files behind buffers that a manifest fills from a `File` input.

use std::path::Path;

use spume_runtime::plan::Frames;

use super::allocate::count;
use super::instance::Instance;
use super::link::Linker;
use crate::diagnostic::Diagnostic;
use crate::formats::flipbook::{self, Flipbook};
use crate::formats::mesh::read_camera;
use crate::formats::model::{Misfit, Model, ModelOptions};
use crate::formats::sequence::{HEADER_FLOATS, PARTICLE_FLOATS, Sequence};
use crate::library::passes::{FileSource, ModelInputs};
use crate::library::{Asset, Setting};
use crate::text::rounded;

const MAX_FIELD_RESOLUTION: u32 = 256;

#[derive(Hash)]
pub(crate) enum Fill {
    Mesh(Asset<Model>),
    /// With the bits of its frames a second.
    Frames(Asset<Sequence>, u64),
    Flipbook(Asset<Flipbook>),
    Camera(Asset<Vec<f32>>),
}

impl Fill {
    pub fn bytes(&self) -> u64 {
        let floats = match self {
            Self::Mesh(model) => model.contents.words.len(),
            Self::Frames(sequence, _) => HEADER_FLOATS + PARTICLE_FLOATS * sequence.contents.capacity,
            Self::Flipbook(flipbook) => flipbook.contents.float_count(),
            Self::Camera(track) => track.contents.len(),
        };
        (floats * size_of::<f32>()) as u64
    }

    /// Reads the frames that are otherwise only read when their time comes.
    pub fn check_every_frame(&self) -> Result<(), Diagnostic> {
        match self {
            Self::Mesh(_) | Self::Camera(_) => Ok(()),
            Self::Frames(sequence, _) => sequence.contents.check_every_file(),
            Self::Flipbook(flipbook) => flipbook.contents.check_every_file(),
        }
    }

    /// `None` for what does not change with the time.
    pub fn frames(&self) -> Option<Frames> {
        match self {
            Self::Mesh(_) | Self::Camera(_) => None,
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
            Self::Mesh(model) => bytemuck::cast_slice(&model.contents.words).to_vec(),
            Self::Frames(sequence, fps) => {
                bytes(&sequence.contents.floats(frame as usize, f64::from_bits(*fps))?)
            }
            Self::Flipbook(flipbook) => bytes(&flipbook.contents.floats(frame)?),
            Self::Camera(track) => bytes(&track.contents),
        })
    }
}

/// `None` if the buffer has no file, or its input names none.
pub(super) fn fill(linker: &Linker, node: usize, buffer: &str) -> Result<Option<Fill>, Diagnostic> {
    let instance = linker.node(node);
    let Some(source) = instance.manifest.passes.buffers.0.get(buffer).and_then(|it| it.file.as_ref()) else {
        return Ok(None);
    };
    let input = source.input();
    let Some(path) = file_named(instance, input)? else { return Ok(None) };
    let cells = |formula| {
        Ok::<_, Diagnostic>(count(linker, node, formula, 1)?.whole(linker.screen).min(MAX_FIELD_RESOLUTION))
    };
    let text = |input| if let Some(Setting::Text(text)) = instance.setting(input) { text.trim() } else { "" };
    let filled = match source {
        FileSource::DistanceField { resolution, .. } => {
            let resolution = cells(resolution)?;
            linker
                .library
                .asset_of_files(path, resolution, |open| Model::distances_alone(path, open, resolution))
                .map(Fill::Mesh)
        }
        FileSource::Model(inputs) => {
            let options = ModelOptions {
                hull: file_named(instance, &inputs.hull)?,
                resolution: cells(&inputs.resolution)?,
                is_z_up: is_z_up(instance, inputs),
                is_animated: instance.constant(&inputs.is_animated)? != 0.0,
            };
            linker
                .library
                .asset_of_files(path, &options, |open| Model::read(path, open, &options))
                .map(Fill::Mesh)
        }
        FileSource::Flipbook { name, .. } => {
            let name = text(name);
            linker.library.asset(path, name, || Flipbook::open(path, name)).map(Fill::Flipbook)
        }
        FileSource::Camera { name, .. } => {
            let name = text(name);
            linker.library.asset_of_files(path, name, |open| read_camera(path, open, name)).map(Fill::Camera)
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

fn file_named<'a>(instance: &'a Instance, input: &str) -> Result<Option<&'a Path>, Diagnostic> {
    match instance.setting(input) {
        Some(Setting::Path(path)) => Ok((!path.is_empty()).then(|| Path::new(path))),
        _ => {
            Err(instance
                .locate(input, Diagnostic::new(format!("`{input}` must be an input of the type File"))))
        }
    }
}

fn is_z_up(instance: &Instance, inputs: &ModelInputs) -> bool {
    instance.choice(&inputs.up_axis) == "z"
}

/// An artist who has set the input has already seen to it.
fn hint(instance: &Instance, inputs: &ModelInputs, misfit: Misfit) -> Option<Diagnostic> {
    let ModelInputs { scale, up_axis, bow, .. } = inputs;
    match misfit {
        Misfit::Huge { length } if !instance.is_given(scale) => Some(
            Diagnostic::note(format!("it is {} m long, which is more than any ship", rounded(length))).help(
                format!("if the file is in centimetres set `{scale}` to 0.01, and for millimetres to 0.001"),
            ),
        ),
        Misfit::OnItsSide => Some(
            Diagnostic::note("it seems to lie on its side, or to stand on its end")
                .help(format!("set `{up_axis}` to {}", if is_z_up(instance, inputs) { "y" } else { "z" })),
        ),
        Misfit::Athwart if !instance.is_given(bow) => Some(
            Diagnostic::note("it is longest along Z, but a body goes ahead along its X")
                .help(format!("if it is a ship, set `{bow}` to the way that it points")),
        ),
        _ => None,
    }
}

/// What the artist should know of how each mesh and cache was read.
pub(super) fn warnings(linker: &Linker) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (node, instance) in linker.checked.nodes.iter().enumerate() {
        for (name, buffer) in &instance.manifest.passes.buffers.0 {
            let Some(source) = buffer.file.as_ref().filter(|it| !matches!(it, FileSource::Flipbook { .. }))
            else {
                continue;
            };
            let mut said = Vec::new();
            // A file that can't be read is reported where its buffer is sized.
            match fill(linker, node, name) {
                Ok(Some(Fill::Mesh(model))) => {
                    said.extend(model.contents.warnings.iter().cloned());
                    if let FileSource::Model(inputs) = source {
                        said.extend(
                            model
                                .contents
                                .misfits
                                .iter()
                                .filter_map(|&misfit| hint(instance, inputs, misfit)),
                        );
                    }
                }
                Ok(Some(Fill::Frames(sequence, _))) => said.extend(sequence.contents.warning.clone()),
                _ => {}
            }
            warnings
                .extend(said.into_iter().map(|warning| warning.about_input(&instance.name, source.input())));
        }
    }
    warnings
}
