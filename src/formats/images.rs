//! PNG, JPEG and EXR. Rows run from the top.

use std::io;

use exr::prelude::{
    AnyChannel, AnyChannels, Compression, Encoding, FlatSamples, Image, Layer, LayerAttributes, WritableImage,
};
use half::f16;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use crate::files::Sink;

const JPEG_QUALITY: u8 = 92;

pub(crate) fn write_png_rgba8(
    sink: &mut dyn Sink,
    [width, height]: [u32; 2],
    pixels: &[u8],
) -> io::Result<()> {
    PngEncoder::new(sink)
        .write_image(pixels, width, height, ExtendedColorType::Rgba8)
        .map_err(io::Error::other)
}

/// It leaves the alpha out.
pub(crate) fn write_jpeg(sink: &mut dyn Sink, [width, height]: [u32; 2], pixels: &[u8]) -> io::Result<()> {
    let colors: Vec<_> =
        pixels.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
    JpegEncoder::new_with_quality(sink, JPEG_QUALITY)
        .write_image(colors.as_flattened(), width, height, ExtendedColorType::Rgb8)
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

/// Named channels of 32-bit floats, as scanlines, which every reader takes.
pub(crate) fn write_exr(
    sink: &mut dyn Sink,
    [width, height]: [u32; 2],
    channels: Vec<(&str, Vec<f32>)>,
    header: LayerAttributes,
    compression: Compression,
) -> io::Result<()> {
    let channel = |(name, values): (&str, _)| {
        let name = exr::prelude::Text::new_or_none(name)
            .ok_or_else(|| io::Error::other(format!("EXR cannot name a channel `{name}`")))?;
        Ok(AnyChannel::new(name, FlatSamples::F32(values)))
    };
    let channels = AnyChannels::sort(channels.into_iter().map(channel).collect::<io::Result<_>>()?);
    let encoding = Encoding { compression, ..Encoding::SMALL_LOSSLESS };
    let layer = Layer::new((width as usize, height as usize), header, encoding, channels);
    Image::from_layer(layer).write().to_buffered(sink).map_err(io::Error::other)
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
