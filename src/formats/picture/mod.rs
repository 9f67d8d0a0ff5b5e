//! Images and height grids that artists bring, read without losing bits.
//!
//! `recognise` tells the format, and a reader for each returns a `Raster`: the samples as they are stored, with what
//! the file says about them. For heights, `sidecars` adds what the files beside it say, and `heights` makes one channel
//! with its holes marked. A `Picture` is the result, seen upright with its rows from the top.
//!
//! `raw`, `text_grid`, `text_table` and `xyz` are fuzzed, so they use only `raster`, `survey` and each other.

mod common;
mod direct_draw;
mod exr_layers;
mod gdal_metadata;
mod geotiff;
mod heights;
mod jpeg;
mod open_exr;
mod radiance;
mod raster;
mod raw;
mod recognise;
mod sidecars;
mod survey;
#[cfg(test)]
mod tests;
mod text_grid;
mod text_table;
mod tiff;
mod tiff_half;
mod wkt;
mod xyz;

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

pub(crate) use heights::{Calibration, Encoding};
use raster::{MAX_SIDE, Orientation, Raster, Samples};
pub(crate) use raster::{Notice, Remedy};
pub(crate) use raw::RawLayout;
use recognise::Format;
pub(crate) use sidecars::sidecar_paths;

use super::Reading;
use crate::diagnostic::Diagnostic;
use crate::files::extension_of;
use crate::graph::painting::{BLANK, Painting};

/// A file that is read whole may be as long as the largest image of four floats a pixel, with its mips.
const MAX_FILE_BYTES: u64 = (MAX_SIDE * MAX_SIDE * 4 * size_of::<f32>() * 4 / 3) as u64;
const MAX_RAW_BYTES: u64 = (MAX_SIDE * MAX_SIDE * size_of::<f32>()) as u64;

/// Half floats lose too many of an image's dark values if they are scaled down by more than this.
const MAX_HALF_FLOAT_SCALE: f32 = 65_536.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub raw: RawLayout,
    /// The layer or channel of an EXR. It is empty for the usual one.
    pub layer: String,
    /// Reads heights that are encoded so, and not colours.
    pub heights: Option<Encoding>,
}

/// What a reader needs to know of `ReadOptions::heights` to pick its channels.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Colours,
    Heights,
    EncodedHeights,
}

pub(crate) struct Picture {
    /// Upright.
    pub size: [u32; 2],
    pub calibration: Calibration,
    pub range: FloatRange,
    raster: Raster,
}

/// How an image's colours stand to the range of half floats.
#[derive(Default)]
pub(crate) struct FloatRange {
    /// Half floats hold its values once they are divided by 2 to this power.
    pub exponent: u8,
    /// The samples that are too large even then.
    pub too_large: usize,
    /// The samples that are NaN or infinite.
    pub not_finite: usize,
}

impl Picture {
    pub fn read(path: &Path, options: &ReadOptions) -> Result<Self, Diagnostic> {
        Self::decode(path, options)
            .map_err(|cause| Diagnostic::new(format!("cannot read the image {}: {cause}", path.display())))
    }

    pub fn of_painting(painting: &Painting) -> Result<Self, Diagnostic> {
        let raster = Raster::new(painting.size(), BLANK.len(), Samples::Words(painting.samples()));
        let raster = raster.map_err(|cause| Diagnostic::new(cause.to_string()))?;
        let size = painting.size().map(|side| side as u32);
        Ok(Self { size, calibration: Calibration::NONE, range: FloatRange::default(), raster })
    }

    fn decode(path: &Path, options: &ReadOptions) -> Reading<Self> {
        let mut raster = read_raster(path, options)?;
        if options.heights.is_some() {
            sidecars::read(path, &mut raster)?;
        }
        raster.survey.transform.take_if(|transform| !transform.spans_an_area());
        if let Some(transform) = &raster.survey.transform {
            raster.orientation = transform.orientation();
            if raster.orientation != Orientation::default() {
                raster
                    .warnings
                    .push(Notice::note("it is not stored with north at the top, and was turned so"));
            }
        }
        let (raster, calibration) = match options.heights {
            Some(encoding) => heights::convert(raster, encoding)?,
            None => (raster, Calibration::NONE),
        };
        let size = raster.orientation.upright_size(raster.size).map(|side| side as u32);
        Ok(Self { size, calibration, range: FloatRange::of(&raster), raster })
    }

    /// The bits in a sample, if it is a whole number.
    pub fn whole_bits(&self) -> Option<u32> {
        self.raster.whole_bits
    }

    /// Whether the file's first row is the picture's last, and that is all that was turned.
    pub fn is_stored_bottom_up(&self) -> bool {
        self.raster.orientation == Orientation::BOTTOM_UP
    }

    pub fn warnings(&self) -> &[Notice] {
        &self.raster.warnings
    }

    /// Red, green, blue and alpha. Grey fills all three colours. Whole numbers span 0 to 1; floats are as they are.
    pub fn pixel(&self, index: usize) -> [f32; 4] {
        let raster = &self.raster;
        let width = self.size[0] as usize;
        let pixel = if raster.orientation == Orientation::default() {
            index
        } else {
            raster.orientation.stored_index([index % width, index / width], raster.size)
        };
        let white = raster.white();
        let sample = |channel: usize| raster.stored(pixel, channel) / white;
        let [red, green, blue] = if raster.is_colour() { [0, 1, 2].map(sample) } else { [sample(0); 3] };
        [red, green, blue, raster.alpha_channel().map_or(1.0, sample)]
    }
}

impl FloatRange {
    fn of(raster: &Raster) -> Self {
        let mut range = Self::default();
        let (Samples::Floats(values), None) = (&raster.samples, raster.whole_bits) else { return range };
        let largest_half = half::f16::MAX.to_f32();
        let mut peak = largest_half;
        for value in values {
            if !value.is_finite() {
                range.not_finite += 1;
            } else if value.abs() > largest_half * MAX_HALF_FLOAT_SCALE {
                range.too_large += 1;
            } else {
                peak = peak.max(value.abs());
            }
        }
        range.exponent = (peak / largest_half).log2().ceil() as u8;
        range
    }
}

fn read_raster(path: &Path, options: &ReadOptions) -> Reading<Raster> {
    let extension = extension_of(path);
    let mut head = Vec::new();
    File::open(path)?.take(recognise::HEAD_BYTES).read_to_end(&mut head)?;
    let format = recognise::format_of(&head, &extension)?;
    let purpose = match options.heights {
        None => Purpose::Colours,
        Some(Encoding::Plain) => Purpose::Heights,
        Some(_) => Purpose::EncodedHeights,
    };
    let bytes = |limit: u64| -> Reading<Vec<u8>> {
        if path.metadata()?.len() > limit {
            return Err("it is too long for any image within the limit of 16,384 a side".into());
        }
        Ok(std::fs::read(path)?)
    };
    let mut raster = match format {
        Format::OpenExr => {
            return open_exr::read(BufReader::new(File::open(path)?), options.layer.trim(), purpose);
        }
        Format::Tiff => tiff::read(path, purpose)?,
        Format::Common(format) => common::read(&bytes(MAX_FILE_BYTES)?, format)?,
        Format::DirectDraw => direct_draw::read(&bytes(MAX_FILE_BYTES)?)?,
        Format::Jpeg => jpeg::read(&bytes(MAX_FILE_BYTES)?)?,
        Format::Radiance => radiance::read(&bytes(MAX_FILE_BYTES)?)?,
        Format::Text => text_grid::read(&bytes(MAX_FILE_BYTES)?, &extension)?,
        Format::Raw => options.raw.read(&bytes(MAX_RAW_BYTES)?, &extension)?,
        Format::Hgt => {
            raw::read_hgt(&bytes(MAX_RAW_BYTES)?, &path.file_name().unwrap_or_default().to_string_lossy())?
        }
    };
    if !options.layer.trim().is_empty() {
        let text = format!("only an EXR has layers, so `{}` was not looked for", options.layer);
        raster.warnings.push(Notice::warning(text));
    }
    Ok(raster)
}
