//! What every image reader returns: the samples as they are stored, and what the file says about them.

use super::Reading;
use super::survey::Survey;

pub(super) const MAX_SIDE: usize = 16_384;

pub(super) struct Raster {
    pub size: [usize; 2],
    /// 1 is grey, 2 is grey and alpha, 3 is RGB and 4 is RGBA.
    pub channels: usize,
    pub samples: Samples,
    /// The bits in a sample, if it is an unsigned whole number. The greatest such number is white.
    pub whole_bits: Option<u32>,
    pub orientation: Orientation,
    pub survey: Survey,
    pub warnings: Vec<Notice>,
}

/// Row by row, with the channels of a pixel together.
pub(super) enum Samples {
    Bytes(Vec<u8>),
    Words(Vec<u16>),
    Floats(Vec<f32>),
}

/// How to turn the stored rows upright: transpose them first, then mirror them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Orientation {
    pub transposes: bool,
    pub reverses_columns: bool,
    pub reverses_rows: bool,
}

/// Something that the artist should know about how a file was read.
#[derive(Clone, Debug)]
pub(crate) struct Notice {
    pub text: String,
    pub is_warning: bool,
    pub remedy: Option<Remedy>,
}

/// The setting that overrides what a remark describes. The node's manifest knows the name of its input.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Remedy {
    Layer,
    Encoding,
    Flip,
}

impl Notice {
    pub fn note(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_warning: false, remedy: None }
    }

    pub fn warning(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_warning: true, remedy: None }
    }

    pub fn with_remedy(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }
}

impl Orientation {
    pub const BOTTOM_UP: Self = Self { transposes: false, reverses_columns: false, reverses_rows: true };

    /// From the Orientation tag of TIFF 6.0, which Exif shares. An unknown code turns nothing.
    pub fn from_tag(code: u16) -> Self {
        Self {
            transposes: matches!(code, 5..=8),
            reverses_columns: matches!(code, 2 | 3 | 6 | 7),
            reverses_rows: matches!(code, 3 | 4 | 7 | 8),
        }
    }

    pub fn upright_size(self, [width, height]: [usize; 2]) -> [usize; 2] {
        if self.transposes { [height, width] } else { [width, height] }
    }

    /// Where a pixel of the upright image is stored, in a raster of `stored_size`.
    pub fn stored_index(self, [x, y]: [usize; 2], stored_size: [usize; 2]) -> usize {
        let [width, height] = self.upright_size(stored_size);
        let x = if self.reverses_columns { width - 1 - x } else { x };
        let y = if self.reverses_rows { height - 1 - y } else { y };
        if self.transposes { x * height + y } else { y * width + x }
    }
}

impl Samples {
    /// Takes a decoder's native-endian `u8`, `u16` or `f32` samples, told apart by their size.
    pub fn from_bytes(bytes: Vec<u8>, bytes_per_sample: usize) -> Self {
        match bytes_per_sample {
            1 => Self::Bytes(bytes),
            2 => Self::Words(bytemuck::pod_collect_to_vec(&bytes)),
            _ => Self::Floats(bytemuck::pod_collect_to_vec(&bytes)),
        }
    }
}

impl Raster {
    pub fn new(size: [usize; 2], channels: usize, samples: Samples) -> Reading<Self> {
        check_size(size)?;
        let (count, whole_bits) = match &samples {
            Samples::Bytes(values) => (values.len(), Some(u8::BITS)),
            Samples::Words(values) => (values.len(), Some(u16::BITS)),
            Samples::Floats(values) => (values.len(), None),
        };
        let expected = size[0] * size[1] * channels;
        if count != expected {
            return Err(format!("it holds {count} samples, but its size calls for {expected}").into());
        }
        Ok(Self {
            size,
            channels,
            samples,
            whole_bits,
            orientation: Orientation::default(),
            survey: Survey::default(),
            warnings: Vec::new(),
        })
    }

    pub fn pixel_count(&self) -> usize {
        self.size[0] * self.size[1]
    }

    pub fn is_colour(&self) -> bool {
        self.channels >= 3
    }

    pub fn alpha_channel(&self) -> Option<usize> {
        matches!(self.channels, 2 | 4).then_some(self.channels - 1)
    }

    /// The stored number that stands for 1.
    pub fn white(&self) -> f32 {
        self.whole_bits.map_or(1.0, |bits| (u64::MAX >> (u64::BITS - bits)) as f32)
    }

    pub fn stored(&self, pixel: usize, channel: usize) -> f32 {
        let index = pixel * self.channels + channel;
        match &self.samples {
            Samples::Bytes(values) => values[index].into(),
            Samples::Words(values) => values[index].into(),
            Samples::Floats(values) => values[index],
        }
    }
}

pub(super) fn check_size([width, height]: [usize; 2]) -> Reading<()> {
    if width == 0 || height == 0 {
        return Err(format!("it is {width} × {height}, so it has no pixels").into());
    }
    if width > MAX_SIDE || height > MAX_SIDE {
        return Err(format!("it is {width} × {height}, and the limit is 16,384 a side").into());
    }
    Ok(())
}
