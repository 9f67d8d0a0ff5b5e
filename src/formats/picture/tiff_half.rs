//! The samples of a half-float TIFF, decoded by the `tiff` crate.
//!
//! `tiff-reader` reads these only with a feature that needs an older `half` than wgpu does.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff_reader::{Ifd, RasterLayout};

use super::Reading;

const HALF_FLOAT_BITS: u16 = 16;
/// The value of SampleFormat.
const FLOAT: u16 = 3;
/// The value of PlanarConfiguration.
const INTERLEAVED: u16 = 1;

/// `None` if the image's samples are not half floats.
pub(super) fn layout(ifd: &Ifd) -> Option<RasterLayout> {
    let bits_per_sample = *ifd.bits_per_sample().ok()?.first()?;
    let sample_format = *ifd.sample_format().ok()?.first()?;
    (bits_per_sample == HALF_FLOAT_BITS && sample_format == FLOAT).then(|| RasterLayout {
        width: ifd.width() as usize,
        height: ifd.height() as usize,
        samples_per_pixel: ifd.samples_per_pixel().into(),
        bits_per_sample,
        bytes_per_sample: size_of::<half::f16>(),
        sample_format,
        planar_configuration: ifd.planar_configuration(),
        predictor: ifd.predictor(),
    })
}

/// Gives native-endian, interleaved samples, and their layout.
pub(super) fn read(
    path: &Path,
    ifd: &Ifd,
    mut layout: RasterLayout,
    max_bytes: usize,
) -> Reading<(RasterLayout, Vec<u8>)> {
    let explain = |cause| format!("{cause}: export it with 32-bit floats");
    let mut limits = Limits::default();
    limits.decoding_buffer_size = max_bytes;
    limits.intermediate_buffer_size = max_bytes;
    let mut decoder = Decoder::new(BufReader::new(File::open(path)?)).map_err(explain)?.with_limits(limits);
    decoder.seek_to_image(ifd.index.unwrap_or(0)).map_err(explain)?;
    // The crate drops a band after RGB that is not alpha.
    layout.samples_per_pixel = decoder.colortype().map_err(explain)?.num_samples().into();
    let mut decoded = DecodingResult::F16(Vec::new());
    decoder.read_image_to_buffer(&mut decoded).map_err(explain)?;
    let pixels = layout.width * layout.height;
    let samples = match decoded {
        DecodingResult::F16(samples) if samples.len() == pixels * layout.samples_per_pixel => samples,
        _ => return Err("its bands of half floats could not be read: export it with 32-bit floats".into()),
    };
    if layout.planar_configuration == INTERLEAVED {
        return Ok((layout, bytemuck::cast_slice(&samples).to_vec()));
    }
    let interleaved = (0..pixels).flat_map(|pixel| samples[pixel..].iter().step_by(pixels));
    Ok((layout, interleaved.flat_map(|sample| sample.to_ne_bytes()).collect()))
}
