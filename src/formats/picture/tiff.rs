//! TIFF and BigTIFF, by TIFF 6.0. `tiff-reader` decodes the blocks; this file finds the image, its bands and its mask.
//!
//! A GeoTIFF is read as GDAL reads it. Its heights are the stored numbers of its first band, whatever palette or shade
//! of grey they are shown in, and its transform alone says which way up it is.

use std::path::Path;

use half::f16;
use tiff_reader::{ColorModel, ExtraSample, Ifd, OpenOptions, RasterLayout, TiffError, TiffFile};

use super::raster::{MAX_SIDE, Notice, Orientation, Raster, Remedy, Samples, check_size};
use super::{Purpose, Reading, geotiff, tiff_half};

const NEW_SUBFILE_TYPE_TAG: u16 = 254;
const ORIENTATION_TAG: u16 = 274;
const EXTRA_SAMPLES_TAG: u16 = 338;

/// The bits of NewSubfileType.
const IS_OVERVIEW: u32 = 1;
const IS_MASK: u32 = 4;

/// The values of SampleFormat.
const UNSIGNED: u16 = 1;
const SIGNED: u16 = 2;

/// The largest image of four floats a pixel.
const MAX_DECODED_BYTES: usize = MAX_SIDE * MAX_SIDE * 4 * size_of::<f32>();

const EXPORT_ADVICE: &str = "export it with 8, 16 or 32 bits a sample, and with Deflate or LZW compression";

/// A strip or a tile.
struct Block {
    offset: u64,
    bytes: u64,
}

pub(super) fn read(path: &Path, purpose: Purpose) -> Reading<Raster> {
    let file = open(path)?;
    let pages: Vec<&Ifd> =
        file.ifds().iter().filter(|ifd| subfile_type(ifd) & (IS_OVERVIEW | IS_MASK) == 0).collect();
    let page = pages.first().copied().or(file.ifds().first()).ok_or("it holds no image")?;
    let layout = checked_layout(&file, page)?;

    let mut warnings = Vec::new();
    if pages.len() > 1 {
        warnings.push(Notice::note(format!("the first of its {} pages was read", pages.len())));
    }
    let mut survey = geotiff::survey_of(page, &mut warnings);
    let mut raster = read_bands(path, &file, page, purpose, !survey.is_empty())?;

    let tagged =
        Orientation::from_tag(page.tag(ORIENTATION_TAG).and_then(|tag| tag.value.as_u16()).unwrap_or(1));
    if survey.transform.is_none() {
        raster.orientation = tagged;
    } else if tagged != Orientation::default() {
        let text =
            "its Orientation tag was ignored for its map coordinates, as GDAL does, so it may be mirrored";
        warnings.push(Notice::warning(text).with_remedy(Remedy::Flip));
    }

    if purpose != Purpose::Colours {
        if let Some(no_data) = survey.no_data {
            survey.holes = missing_blocks(page, &layout);
            if tiff_half::layout(page).is_some() {
                survey.no_data = Some(half_float_mark(&raster, no_data));
            }
        }
        let is_its_mask = |ifd: &&Ifd| {
            subfile_type(ifd) == IS_MASK && ifd.width() == page.width() && ifd.height() == page.height()
        };
        if let Some(mask) = file.ifds().iter().find(is_its_mask) {
            add_masked_pixels(&file, mask, &mut survey.holes)?;
        }
    }
    raster.survey = survey;
    raster.warnings.extend(warnings);
    Ok(raster)
}

/// Adds the holes of a mask that GDAL keeps in a file of its own.
pub(super) fn read_mask(path: &Path, raster: &mut Raster) -> Reading<()> {
    let file = open(path)?;
    let mask = file.ifd(0).map_err(explain)?;
    if [mask.width(), mask.height()].map(|side| side as usize) != raster.size {
        return Err("it is not the size of the image".into());
    }
    add_masked_pixels(&file, mask, &mut raster.survey.holes)
}

fn open(path: &Path) -> Reading<TiffFile> {
    // No block is read twice, so none is worth keeping.
    let options =
        OpenOptions { decode_output_bytes: MAX_DECODED_BYTES, block_cache_bytes: 0, ..Default::default() };
    Ok(TiffFile::open_with_options(path, options).map_err(explain)?)
}

fn subfile_type(ifd: &Ifd) -> u32 {
    ifd.tag(NEW_SUBFILE_TYPE_TAG).and_then(|tag| tag.value.as_u32()).unwrap_or(0)
}

/// Refuses an image that is too large or is not all there, before any memory is taken for it.
fn checked_layout(file: &TiffFile, ifd: &Ifd) -> Reading<RasterLayout> {
    let layout = tiff_half::layout(ifd).map_or_else(|| ifd.raster_layout(), Ok).map_err(explain)?;
    check_size([layout.width, layout.height])?;
    let blocks = blocks_of(ifd);
    let [across, down] = block_counts(ifd, &layout);
    if blocks.len() < across * down {
        return Err(
            format!("it is damaged: it lists {} of its {} blocks", blocks.len(), across * down).into()
        );
    }
    if blocks.iter().any(|block| block.offset.saturating_add(block.bytes) > file.source().len()) {
        return Err("it is truncated".into());
    }
    Ok(layout)
}

fn blocks_of(ifd: &Ifd) -> Vec<Block> {
    let offsets = ifd.tile_offsets().or(ifd.strip_offsets()).unwrap_or_default();
    let lengths = ifd.tile_byte_counts().or(ifd.strip_byte_counts()).unwrap_or_default();
    offsets.into_iter().zip(lengths).map(|(offset, bytes)| Block { offset, bytes }).collect()
}

fn block_size(ifd: &Ifd) -> [usize; 2] {
    let size = [ifd.tile_width().unwrap_or(ifd.width()), ifd.tile_height().unwrap_or(ifd.rows_per_strip())];
    size.map(|side| side.max(1) as usize)
}

fn block_counts(ifd: &Ifd, layout: &RasterLayout) -> [usize; 2] {
    let [width, height] = block_size(ifd);
    [layout.width.div_ceil(width), layout.height.div_ceil(height)]
}

/// The pixels of the first band's blocks that a sparse file leaves out because they hold only the no-data value.
fn missing_blocks(ifd: &Ifd, layout: &RasterLayout) -> Vec<bool> {
    let is_missing: Vec<bool> =
        blocks_of(ifd).iter().map(|block| block.offset == 0 || block.bytes == 0).collect();
    if !is_missing.contains(&true) {
        return Vec::new();
    }
    let [block_width, block_height] = block_size(ifd);
    let [across, _] = block_counts(ifd, layout);
    let block_of =
        |pixel: usize| pixel / layout.width / block_height * across + pixel % layout.width / block_width;
    (0..layout.width * layout.height).map(|pixel| is_missing[block_of(pixel)]).collect()
}

/// A mark such as −9999 has no half float, so the file holds one of the two beside it.
fn half_float_mark(raster: &Raster, no_data: f32) -> f32 {
    let is_beside = |value: &f32| (value - no_data).abs() < no_data.abs() * f16::EPSILON.to_f32();
    if f16::from_f32(no_data).to_f32() == no_data {
        return no_data;
    }
    (0..raster.pixel_count()).map(|pixel| raster.stored(pixel, 0)).find(is_beside).unwrap_or(no_data)
}

fn add_masked_pixels(file: &TiffFile, mask: &Ifd, holes: &mut Vec<bool>) -> Reading<()> {
    let layout = checked_layout(file, mask)?;
    let bytes = file.read_band_bytes_from_ifd(mask, 0).map_err(explain)?;
    holes.resize(layout.width * layout.height, false);
    for (is_hole, sample) in holes.iter_mut().zip(bytes.chunks_exact(layout.bytes_per_sample)) {
        *is_hole |= sample.iter().all(|byte| *byte == 0);
    }
    Ok(())
}

fn read_bands(
    path: &Path,
    file: &TiffFile,
    page: &Ifd,
    purpose: Purpose,
    is_survey: bool,
) -> Reading<Raster> {
    let model = page.color_model().map_err(explain)?;
    let holds_surveyed_heights = is_survey && purpose == Purpose::Heights;
    let (is_stored_as_wanted, colour_bands) = match &model {
        ColorModel::Grayscale { .. } | ColorModel::TransparencyMask => (true, 1),
        ColorModel::Palette { .. } if holds_surveyed_heights => (true, 1),
        ColorModel::Rgb { .. } => (true, 3),
        ColorModel::Separated { .. } => return Err("it is in spot colours: export it as grey or RGB".into()),
        // Palettes, CMYK, YCbCr and Lab are converted to RGB.
        _ => (false, 3),
    };
    let (layout, bytes) = if let Some(layout) = tiff_half::layout(page) {
        tiff_half::read(path, page, layout, MAX_DECODED_BYTES)?
    } else if is_stored_as_wanted {
        (page.raster_layout().map_err(explain)?, file.read_image_bytes_from_ifd(page).map_err(explain)?)
    } else {
        let layout = page.decoded_raster_layout().map_err(explain)?;
        (layout, file.read_decoded_image_bytes_from_ifd(page).map_err(explain)?)
    };
    let bands = wanted_bands(page, &layout, colour_bands, purpose)?;
    let samples = samples_of(only_bands(bytes, &layout, &bands), &layout);
    let mut raster = Raster::new([layout.width, layout.height], bands.len(), samples)?;
    if layout.sample_format == UNSIGNED {
        raster.whole_bits = Some(layout.bits_per_sample.into());
    }

    if purpose == Purpose::Heights && colour_bands == 1 && layout.samples_per_pixel > bands.len() {
        raster
            .warnings
            .push(Notice::note(format!("the first of its {} bands was read", layout.samples_per_pixel)));
    }
    if matches!(model, ColorModel::Grayscale { white_is_zero: true, .. }) {
        if holds_surveyed_heights || layout.sample_format == SIGNED {
            let text = "it is shown with 0 as white, but its stored numbers were read, as GDAL does";
            raster.warnings.push(Notice::note(text));
        } else {
            invert_grey(&mut raster);
        }
    }
    Ok(raster)
}

/// The bands that become grey or RGB, and then alpha.
fn wanted_bands(
    page: &Ifd,
    layout: &RasterLayout,
    colour_bands: usize,
    purpose: Purpose,
) -> Reading<Vec<usize>> {
    let count = layout.samples_per_pixel;
    let extras = page.extra_samples().map_err(explain)?;
    let is_alpha =
        |extra: &ExtraSample| matches!(extra, ExtraSample::AssociatedAlpha | ExtraSample::UnassociatedAlpha);
    let marked_alpha = extras.iter().position(is_alpha).map(|index| colour_bands + index);
    // Programs that pack data into channels often call the file grey, and don't say what its other bands are.
    let is_packed = colour_bands == 1 && marked_alpha != Some(1);
    Ok(match (purpose, count) {
        (Purpose::Colours, _) if is_packed => (0..count.min(4)).collect(),
        (Purpose::EncodedHeights, 3..) if is_packed => {
            (0..3).chain(marked_alpha).filter(|band| *band < count).collect()
        }
        // Old writers of RGBA leave the tag out.
        (_, 4) if colour_bands == 3 && page.tag(EXTRA_SAMPLES_TAG).is_none() => (0..4).collect(),
        _ => (0..colour_bands).chain(marked_alpha).filter(|band| *band < count).collect(),
    })
}

fn only_bands(bytes: Vec<u8>, layout: &RasterLayout, bands: &[usize]) -> Vec<u8> {
    if bands.iter().copied().eq(0..layout.samples_per_pixel) {
        return bytes;
    }
    let width = layout.bytes_per_sample;
    let mut kept = Vec::with_capacity(layout.width * layout.height * bands.len() * width);
    for pixel in bytes.chunks_exact(layout.samples_per_pixel * width) {
        for band in bands {
            kept.extend_from_slice(&pixel[band * width..][..width]);
        }
    }
    kept
}

fn samples_of(bytes: Vec<u8>, layout: &RasterLayout) -> Samples {
    fn floats<const N: usize>(bytes: &[u8], convert: impl Fn([u8; N]) -> f32) -> Samples {
        Samples::Floats(bytes.as_chunks().0.iter().map(|sample| convert(*sample)).collect())
    }
    match (layout.sample_format, layout.bytes_per_sample) {
        (UNSIGNED, width @ (1 | 2)) => Samples::from_bytes(bytes, width),
        (UNSIGNED, 4) => floats(&bytes, |sample| u32::from_ne_bytes(sample) as f32),
        (UNSIGNED, _) => floats(&bytes, |sample| u64::from_ne_bytes(sample) as f32),
        (SIGNED, 1) => floats(&bytes, |sample| i8::from_ne_bytes(sample).into()),
        (SIGNED, 2) => floats(&bytes, |sample| i16::from_ne_bytes(sample).into()),
        (SIGNED, 4) => floats(&bytes, |sample| i32::from_ne_bytes(sample) as f32),
        (SIGNED, _) => floats(&bytes, |sample| i64::from_ne_bytes(sample) as f32),
        (_, 2) => floats(&bytes, |sample| f16::from_ne_bytes(sample).into()),
        (_, 4) => floats(&bytes, f32::from_ne_bytes),
        (_, _) => floats(&bytes, |sample| f64::from_ne_bytes(sample) as f32),
    }
}

fn invert_grey(raster: &mut Raster) {
    let white = raster.white();
    let channels = raster.channels;
    match &mut raster.samples {
        Samples::Bytes(values) => {
            values.iter_mut().step_by(channels).for_each(|grey| *grey = white as u8 - *grey)
        }
        Samples::Words(values) => {
            values.iter_mut().step_by(channels).for_each(|grey| *grey = white as u16 - *grey)
        }
        Samples::Floats(values) => values.iter_mut().step_by(channels).for_each(|grey| *grey = white - *grey),
    }
}

fn explain(error: TiffError) -> String {
    match error {
        TiffError::UnsupportedCompression(code) => {
            let name = match code {
                2..=4 => "as a fax".to_owned(),
                6 => "with old-style JPEG".to_owned(),
                33003 | 33005 | 34712 => "with JPEG 2000".to_owned(),
                34925 => "with LZMA".to_owned(),
                50002 | 52546 => "with JPEG XL".to_owned(),
                _ => format!("by method {code}"),
            };
            format!("it is compressed {name}: export it with Deflate, LZW or ZSTD compression")
        }
        TiffError::UnsupportedBitsPerSample(_)
        | TiffError::UnsupportedSampleFormat(_)
        | TiffError::UnsupportedPredictor(_) => format!("{error}: {EXPORT_ADVICE}"),
        TiffError::DecodeOutputTooLarge { .. } => {
            "it is over the limit of 4 GiB once decoded: export only the band that you need".to_owned()
        }
        TiffError::Truncated { .. } | TiffError::OffsetOutOfBounds { .. } => "it is truncated".to_owned(),
        other => other.to_string(),
    }
}
