//! PNG, TGA, BMP, WebP and Netpbm, which the `image` crate reads.

use std::io::{Cursor, ErrorKind};

use image::{ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::Reading;
use super::raster::{Orientation, Raster, Samples, check_size};

/// A RIFF file's length field counts what follows its first 8 bytes.
const RIFF_HEADER_BYTES: usize = 8;

pub(super) fn read(bytes: &[u8], format: ImageFormat) -> Reading<Raster> {
    // The WebP decoder takes missing bytes as zeros.
    if format == ImageFormat::WebP && is_shorter_than_its_riff_header_says(bytes) {
        return Err("it is truncated".into());
    }
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.no_limits();
    decode(reader.into_decoder().map_err(explain)?)
}

pub(super) fn decode(mut decoder: impl ImageDecoder) -> Reading<Raster> {
    let size = <[u32; 2]>::from(decoder.dimensions()).map(|side| side as usize);
    check_size(size)?;
    let orientation = Orientation::from_tag(decoder.orientation().map_err(explain)?.to_exif().into());
    let channels = usize::from(decoder.color_type().channel_count());
    let bytes_per_sample = usize::from(decoder.color_type().bytes_per_pixel()) / channels;
    let mut decoded = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut decoded).map_err(explain)?;
    Ok(Raster { orientation, ..Raster::new(size, channels, Samples::from_bytes(decoded, bytes_per_sample))? })
}

fn explain(error: ImageError) -> String {
    match error {
        ImageError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => {
            "it is truncated: unexpected end of file".to_owned()
        }
        other => other.to_string(),
    }
}

fn is_shorter_than_its_riff_header_says(bytes: &[u8]) -> bool {
    match *bytes {
        [_, _, _, _, a, b, c, d, ..] => {
            bytes.len() - RIFF_HEADER_BYTES < u32::from_le_bytes([a, b, c, d]) as usize
        }
        _ => true,
    }
}
