//! PNG and EXR. Rows run from the top.

use std::io;
use std::path::Path;

use exr::prelude::{AnyChannel, AnyChannels, Encoding, FlatSamples, Image, WritableImage};
use half::f16;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use crate::diagnostic::Diagnostic;
use crate::files::{Sink, extension_of};

/// Whether a picture's file holds linear light, or else what a screen shows.
pub(crate) fn is_linear(path: &Path) -> Result<bool, Diagnostic> {
    match extension_of(path).as_str() {
        "png" => Ok(false),
        "exr" => Ok(true),
        _ => Err(Diagnostic::new(format!("{} must end in .png or .exr", path.display()))),
    }
}

/// RGBA pixels: floats of linear light as an EXR, or else bytes as a PNG.
pub(crate) fn write_picture(
    sink: &mut dyn Sink,
    size: [u32; 2],
    pixels: &[u8],
    is_linear: bool,
) -> io::Result<()> {
    if !is_linear {
        return write_png_rgba8(sink, size, pixels);
    }
    let channels = split_channels(&bytemuck::pod_collect_to_vec(pixels), 4);
    write_exr(sink, size, ["R", "G", "B", "A"].into_iter().zip(channels).collect())
}

fn write_png_rgba8(sink: &mut dyn Sink, [width, height]: [u32; 2], pixels: &[u8]) -> io::Result<()> {
    PngEncoder::new(sink)
        .write_image(pixels, width, height, ExtendedColorType::Rgba8)
        .map_err(io::Error::other)
}

/// One, three or four channels of 16 bits, in which 0 to 1 fills the range. No gamma is applied.
pub(crate) fn write_png_16(
    sink: &mut dyn Sink,
    [width, height]: [u32; 2],
    channels: &[Vec<f32>],
) -> io::Result<()> {
    let color = match channels.len() {
        1 => ExtendedColorType::L16,
        3 => ExtendedColorType::Rgb16,
        _ => ExtendedColorType::Rgba16,
    };
    let pixel = |index: usize| channels.iter().map(move |channel| (channel[index] * 65_535.0).round() as u16);
    let samples: Vec<u16> = (0..channels[0].len()).flat_map(pixel).collect();
    PngEncoder::new(sink)
        .write_image(bytemuck::cast_slice(&samples), width, height, color)
        .map_err(io::Error::other)
}

/// Named channels of 32-bit floats, as ZIP scanlines, which every reader takes.
pub(crate) fn write_exr(
    sink: &mut dyn Sink,
    [width, height]: [u32; 2],
    channels: Vec<(&str, Vec<f32>)>,
) -> io::Result<()> {
    let channel = |(name, values): (&str, _)| {
        let name = exr::prelude::Text::new_or_none(name)
            .ok_or_else(|| io::Error::other(format!("EXR cannot name a channel `{name}`")))?;
        Ok(AnyChannel::new(name, FlatSamples::F32(values)))
    };
    let channels = AnyChannels::sort(channels.into_iter().map(channel).collect::<io::Result<_>>()?);
    let image =
        Image::from_encoded_channels((width as usize, height as usize), Encoding::SMALL_LOSSLESS, channels);
    image.write().to_buffered(sink).map_err(io::Error::other)
}

/// Splits rows of `count` values into one list for each column.
pub(crate) fn split_channels(values: &[f32], count: usize) -> Vec<Vec<f32>> {
    (0..count).map(|channel| values.iter().skip(channel).step_by(count).copied().collect()).collect()
}

/// R, G, B and A as half floats, in ZIP scanlines, which is what every engine takes.
pub(crate) fn write_exr_half(
    sink: &mut dyn Sink,
    [width, height]: [u32; 2],
    pixels: &[[f16; 4]],
) -> io::Result<()> {
    let pixel =
        |at: exr::math::Vec2<usize>| <(f16, f16, f16, f16)>::from(pixels[at.1 * width as usize + at.0]);
    let channels = exr::prelude::SpecificChannels::rgba(pixel);
    let image =
        Image::from_encoded_channels((width as usize, height as usize), Encoding::SMALL_LOSSLESS, channels);
    image.write().to_buffered(sink).map_err(io::Error::other)
}

pub(crate) fn write_png_rgba16(
    sink: &mut dyn Sink,
    [width, height]: [u32; 2],
    pixels: &[[u16; 4]],
) -> io::Result<()> {
    PngEncoder::new(sink)
        .write_image(bytemuck::cast_slice(pixels), width, height, ExtendedColorType::Rgba16)
        .map_err(io::Error::other)
}
