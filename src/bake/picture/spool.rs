//! A map's frames, kept in a temporary file until their ranges are known, and then written as one PNG of 8 bits a channel.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use glam::{DVec4, FloatExt, Vec4};

use crate::files::Sink;
use crate::formats::baked_picture::Sheet;

const STEPS: f32 = 255.0;
/// What does not loop by itself is cross-faded over 1 in this many of its frames.
const FADE_SHARE: u32 = 4;

type Texels = Vec<[f32; 4]>;

pub(super) struct Spool {
    file: File,
    texels: usize,
    frames: u32,
    /// The frames past the loop's end, from which its first are faded in.
    extra: u32,
    /// The mean over time of each texel, where it is to be taken away.
    level: Option<Texels>,
    /// What its frames are multiplied by.
    gain: f32,
}

impl Spool {
    pub fn new(sheet: &Sheet, is_faded: bool) -> io::Result<Self> {
        let (texels, frames) = ((sheet.cell[0] * sheet.cell[1]) as usize, sheet.frames());
        let extra = if is_faded { frames / FADE_SHARE } else { 0 };
        Ok(Self { file: tempfile::tempfile()?, texels, frames, extra, level: None, gain: 1.0 })
    }

    /// How many frames it takes, in order.
    pub fn length(&self) -> u32 {
        self.frames + self.extra
    }

    pub fn push(&mut self, texels: &[[f32; 4]]) -> io::Result<()> {
        self.file.write_all(bytemuck::cast_slice(texels))
    }

    fn stored(&mut self, number: u32) -> io::Result<Texels> {
        let mut texels = vec![[0.0; 4]; self.texels];
        self.file.seek(SeekFrom::Start(u64::from(number) * size_of_val(&texels[..]) as u64))?;
        self.file.read_exact(bytemuck::cast_slice_mut(&mut texels))?;
        Ok(texels)
    }

    fn frame(&mut self, number: u32) -> io::Result<Texels> {
        let mut texels = self.stored(number)?;
        if number < self.extra {
            let share = (number as f32 / self.extra as f32).smoothstep(0.0, 1.0);
            let later = self.stored(self.frames + number)?;
            texels
                .as_flattened_mut()
                .iter_mut()
                .zip(later.as_flattened())
                .for_each(|(now, later)| *now = later.lerp(*now, share));
        }
        if let Some(level) = &self.level {
            texels
                .as_flattened_mut()
                .iter_mut()
                .zip(level.as_flattened())
                .for_each(|(now, level)| *now -= level);
        }
        texels.as_flattened_mut().iter_mut().for_each(|value| *value *= self.gain);
        Ok(texels)
    }

    pub fn scale(&mut self, sheet: &mut Sheet, gain: f32) {
        self.gain *= gain;
        [sheet.low, sheet.high, sheet.mean] =
            [sheet.low, sheet.high, sheet.mean].map(|it| it.map(|value| gain * value));
    }

    /// Takes from the first channels whatever does not change, such as a river's fall, which no tile could repeat.
    pub fn level(&mut self, channels: usize) -> io::Result<()> {
        let mut level = vec![[0.0; 4]; self.texels];
        for number in 0..self.frames {
            for (mean, texel) in level.iter_mut().zip(self.frame(number)?) {
                (0..channels).for_each(|channel| mean[channel] += texel[channel] / self.frames as f32);
            }
        }
        self.level = Some(level);
        Ok(())
    }

    /// Gives the sheet its ranges and its means. Returns each channel's variance.
    pub fn measure(&mut self, sheet: &mut Sheet) -> io::Result<Vec4> {
        let (mut low, mut high, mut sum, mut squares) = (Vec4::MAX, Vec4::MIN, DVec4::ZERO, DVec4::ZERO);
        for number in 0..self.frames {
            for texel in self.frame(number)?.into_iter().map(Vec4::from) {
                (low, high) = (low.min(texel), high.max(texel));
                sum += texel.as_dvec4();
                squares += (texel * texel).as_dvec4();
            }
        }
        let count = f64::from(self.frames) * self.texels as f64;
        [sheet.low, sheet.high, sheet.mean] = [low, high, (sum / count).as_vec4()].map(Into::into);
        Ok((squares / count - (sum / count).powf(2.0)).as_vec4())
    }

    pub fn write_png(&mut self, sheet: &Sheet, sink: &mut dyn Sink) -> io::Result<()> {
        let [width, height] = sheet.image_size();
        let mut encoder = png::Encoder::new(sink, width, height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut image = encoder.write_header()?;
        let mut stream = image.stream_writer()?;
        self.write_texels(sheet, &mut stream)?;
        stream.finish()?;
        Ok(image.finish()?)
    }

    /// It holds one row of frames at a time.
    pub fn write_texels(&mut self, sheet: &Sheet, stream: &mut dyn Write) -> io::Result<()> {
        let [columns, rows] = sheet.grid;
        let (low, high) = (Vec4::from(sheet.low), Vec4::from(sheet.high));
        // Any step stands for a constant, and a constant alpha should be opaque.
        let steps = |texel: [f32; 4]| {
            Vec4::select(high.cmpgt(low), (Vec4::from(texel) - low) / (high - low), Vec4::ONE) * STEPS
        };
        let in_order = |index: u32, count: u32| if sheet.is_bottom_up { count - 1 - index } else { index };
        let line_bytes = 4 * sheet.cell[0] as usize;
        for row in 0..rows {
            let mut frames = Vec::new();
            for column in 0..columns {
                let texels = self.frame(in_order(row, rows) * columns + column)?;
                frames.push(Vec::from_iter(
                    texels.into_iter().flat_map(|it| (steps(it) + 0.5).to_array().map(|step| step as u8)),
                ));
            }
            for line in (0..sheet.cell[1]).map(|line| in_order(line, sheet.cell[1]) as usize) {
                frames
                    .iter()
                    .try_for_each(|bytes| stream.write_all(&bytes[line * line_bytes..][..line_bytes]))?;
            }
        }
        Ok(())
    }
}

/// Rounds the first channel down to the steps that it will be written in, and puts what is left in the second.
pub(super) fn split_first_channel(texels: &mut [[f32; 4]]) {
    let (low, high) =
        texels.iter().fold((f32::MAX, f32::MIN), |(low, high), [it, ..]| (low.min(*it), high.max(*it)));
    let step = ((high - low) / STEPS).max(f32::MIN_POSITIVE);
    for [first, second, ..] in texels {
        // The greatest must stay on the last step, however it rounds.
        let whole = if *first == high { high } else { low + ((*first - low) / step).floor() * step };
        (*first, *second) = (whole, *first - whole);
    }
}
