//! JPEG. The `image` crate uses the same decoder, but always lets it fill a damaged scan with grey.

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::Reading;
use super::raster::{Orientation, Raster, Samples, check_size};

pub(super) fn read(bytes: &[u8]) -> Reading<Raster> {
    let damaged = |cause| format!("it is truncated or damaged: {cause}");
    // Cameras leave stray bytes among the headers, which do the picture no harm.
    let lenient =
        DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), lenient);
    decoder.decode_headers().map_err(damaged)?;
    let size = <[usize; 2]>::from(decoder.dimensions().unwrap_or_default());
    check_size(size)?;

    let is_grey = decoder.input_colorspace() == Some(ColorSpace::Luma);
    let colour_space = if is_grey { ColorSpace::Luma } else { ColorSpace::RGB };
    decoder.set_options(lenient.set_strict_mode(true).jpeg_set_out_colorspace(colour_space));
    let samples = Samples::Bytes(decoder.decode().map_err(damaged)?);
    let mut raster = Raster::new(size, colour_space.num_components(), samples)?;
    if let Some(turn) = decoder.exif().and_then(|exif| image::metadata::Orientation::from_exif_chunk(exif)) {
        raster.orientation = Orientation::from_tag(turn.to_exif().into());
    }
    Ok(raster)
}
