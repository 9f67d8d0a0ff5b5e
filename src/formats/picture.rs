//! Images that artists bring, read without losing bits. Rows run from the top.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use image::{DynamicImage, ImageDecoder};
use tiff::decoder::DecodingResult;

use super::Reading;
pub(crate) use super::raw::RawLayout;
use crate::fault::Fault;
use crate::files::extension_of;

const MAX_SIDE: usize = 16_384;

pub(crate) struct Picture {
    pub size: [u32; 2],
    channels: usize,
    samples: Samples,
    /// What had to be guessed to read it.
    pub guess: Option<String>,
}

/// Whole numbers span 0 to 1; floats are as they are.
pub(super) enum Samples {
    Bytes(Vec<u8>),
    Words(Vec<u16>),
    Floats(Vec<f32>),
}

impl Picture {
    pub fn read(path: &Path, raw: &RawLayout) -> Result<Self, Fault> {
        let picture = match extension_of(path).as_str() {
            "exr" => read_exr(path),
            "tif" | "tiff" => read_tiff(path),
            extension @ ("raw" | "r8" | "r16" | "r32") => raw.read(path, extension),
            _ => read_common(path),
        };
        picture.map_err(|cause| Fault::new(format!("cannot read the image {}: {cause}", path.display())))
    }

    pub(super) fn new([width, height]: [usize; 2], channels: usize, samples: Samples) -> Reading<Self> {
        check_size([width, height])?;
        let count = match &samples {
            Samples::Bytes(values) => values.len(),
            Samples::Words(values) => values.len(),
            Samples::Floats(values) => values.len(),
        };
        if channels == 0 || count != width * height * channels {
            return Err("its samples must be interleaved, and of 8 bits or more".into());
        }
        Ok(Self { size: [width as u32, height as u32], channels, samples, guess: None })
    }

    /// The bits in a sample, if it is a whole number.
    pub fn whole_bits(&self) -> Option<u32> {
        match self.samples {
            Samples::Bytes(_) => Some(8),
            Samples::Words(_) => Some(16),
            Samples::Floats(_) => None,
        }
    }

    /// Red, green, blue and alpha. Grey fills all three colours.
    pub fn pixel(&self, index: usize) -> [f32; 4] {
        let sample = |channel: usize| match (&self.samples, index * self.channels + channel) {
            (Samples::Bytes(values), at) => f32::from(values[at]) / 255.0,
            (Samples::Words(values), at) => f32::from(values[at]) / 65_535.0,
            (Samples::Floats(values), at) => values[at],
        };
        match self.channels {
            1 => [sample(0), sample(0), sample(0), 1.0],
            2 => [0, 0, 0, 1].map(sample),
            3 => [sample(0), sample(1), sample(2), 1.0],
            _ => [0, 1, 2, 3].map(sample),
        }
    }
}

pub(super) fn check_size([width, height]: [usize; 2]) -> Reading<()> {
    if [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        return Ok(());
    }
    Err(format!("it is {width} × {height}, and the limit is 16,384 a side").into())
}

fn read_common(path: &Path) -> Reading<Picture> {
    let mut reader = image::ImageReader::open(path)?.with_guessed_format()?;
    reader.no_limits();
    let mut decoder = reader.into_decoder()?;
    check_size(<[u32; 2]>::from(decoder.dimensions()).map(|side| side as usize))?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    let (size, channels) = ([image.width() as usize, image.height() as usize], image.color().channel_count());
    let samples = match image.color().bytes_per_pixel() / channels {
        1 => Samples::Bytes(image.into_bytes()),
        2 => Samples::Words(bytemuck::pod_collect_to_vec(image.as_bytes())),
        _ => Samples::Floats(bytemuck::pod_collect_to_vec(image.as_bytes())),
    };
    Picture::new(size, channels.into(), samples)
}

fn read_exr(path: &Path) -> Reading<Picture> {
    for header in exr::meta::MetaData::read_from_file(path, false)?.headers {
        check_size([header.layer_size.0, header.layer_size.1])?;
    }
    let layer = exr::prelude::read_first_flat_layer_from_file(path)?.layer_data;
    let list = &layer.channel_data.list;
    // A render's channels carry their layer's name, as in `ViewLayer.Combined.R`.
    let named =
        |name: &str| list.iter().find(|channel| channel.name.to_string().rsplit('.').next() == Some(name));
    let colours = match ["R", "G", "B"].map(named) {
        [red @ Some(_), green @ Some(_), blue] => vec![red, green, blue],
        [red, ..] => vec![red.or(named("Y")).or(list.first())],
    };
    let channels: Vec<_> = colours.into_iter().chain(named("A").map(Some)).collect();
    let pixel = |index: usize| {
        channels
            .iter()
            .map(move |channel| channel.map_or(0.0, |it| it.sample_data.value_by_flat_index(index).to_f32()))
    };
    let samples = Samples::Floats((0..layer.size.area()).flat_map(pixel).collect());
    Picture::new([layer.size.0, layer.size.1], channels.len(), samples)
}

fn read_tiff(path: &Path) -> Reading<Picture> {
    use tiff::ColorType::{Gray, GrayA, Multiband, RGB, RGBA};
    let mut limits = tiff::decoder::Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (usize::MAX, usize::MAX);
    let mut decoder = tiff::decoder::Decoder::new(BufReader::new(File::open(path)?))?.with_limits(limits);
    let size = <[u32; 2]>::from(decoder.dimensions()?).map(|side| side as usize);
    check_size(size)?;
    let channels = match decoder.colortype()? {
        Gray(_) => 1,
        GrayA(_) => 2,
        RGB(_) => 3,
        RGBA(_) => 4,
        Multiband { num_samples: count @ ..=4, .. } => count.into(),
        other => return Err(format!("it must be grey or RGB, and is {other:?}").into()),
    };
    fn floats<T>(values: Vec<T>, convert: impl Fn(T) -> f32) -> Samples {
        Samples::Floats(values.into_iter().map(convert).collect())
    }
    // Signed whole numbers are survey data, already in metres.
    let samples = match decoder.read_image()? {
        DecodingResult::U8(values) => Samples::Bytes(values),
        DecodingResult::U16(values) => Samples::Words(values),
        DecodingResult::U32(values) => floats(values, |value| value as f32 / u32::MAX as f32),
        DecodingResult::F16(values) => floats(values, f32::from),
        DecodingResult::F32(values) => Samples::Floats(values),
        DecodingResult::F64(values) => floats(values, |value| value as f32),
        DecodingResult::I8(values) => floats(values, f32::from),
        DecodingResult::I16(values) => floats(values, f32::from),
        DecodingResult::I32(values) => floats(values, |value| value as f32),
        _ => return Err("its samples are 64-bit whole numbers".into()),
    };
    Picture::new(size, channels, samples)
}
