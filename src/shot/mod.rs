//! Renders frames through the scene's camera, and writes them as images or as a video.
//!
//! One thread drives the GPU. Coding a frame takes far longer than drawing it, so other threads do that meanwhile.

mod exposure;
mod layers;
mod video;
mod writers;

use std::io;
use std::path::{Path, PathBuf};

use crate::compile::Request;
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{Sink, extension_of, write_atomically};
use crate::formats::images::{split_channels, write_exr, write_jpeg, write_png_rgba8};
use crate::formats::sequence::numbered;
use crate::ocean::{Ocean, Progress};
use crate::threads::require_wanted;
pub(crate) use video::{Codec, describe_ffmpeg};
pub(crate) use writers::write_all;

pub(crate) const FRAME_NUMBER: &str = "####";
pub(crate) const MAX_FRAMES: u32 = 10_000_000;
pub(crate) const MAX_SAMPLES: u32 = 4096;
/// Motion blur from fewer pictures than this shows as separate copies.
pub(crate) const SAMPLES_FOR_BLUR: u32 = 8;

/// Frames that wait to be written take no more memory than this, unless one alone does.
const MAX_WAITING_BYTES: u64 = 2 << 30;

#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub number: usize,
    pub seconds: f64,
}

pub(crate) fn is_numbered(pattern: &Path) -> bool {
    pattern.file_name().and_then(|name| name.to_str()).is_some_and(|name| name.contains(FRAME_NUMBER))
}

impl Frame {
    pub fn path(&self, pattern: &Path) -> PathBuf {
        if is_numbered(pattern) { numbered(pattern, self.number as u64) } else { pattern.to_owned() }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Png,
    Jpeg,
    /// Linear light, which is not tone-mapped.
    Exr,
    Video(Codec),
}

impl Format {
    pub fn of(path: &Path) -> Result<Self, Diagnostic> {
        match extension_of(path).as_str() {
            "png" => Ok(Self::Png),
            "jpg" | "jpeg" => Ok(Self::Jpeg),
            "exr" => Ok(Self::Exr),
            "mp4" => Ok(Self::Video(Codec::H264)),
            "webm" => Ok(Self::Video(Codec::Vp9)),
            _ => Err(Diagnostic::new(format!(
                "{} must end in .png, .jpg, .exr, .mp4 or .webm",
                path.display()
            ))),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Shot {
    pub path: PathBuf,
    pub size: [u32; 2],
    pub frames: Vec<Frame>,
    pub fps: f64,
    /// How many pictures each frame is the mean of.
    pub samples: u32,
    /// The share of a frame's time over which they are spread, from its start.
    pub shutter: f64,
    pub has_layers: bool,
}

/// A frame as it comes from the GPU.
struct Rendered {
    /// Four bytes a pixel, or for an EXR four floats.
    pixels: Vec<u8>,
    layers: Option<layers::Layers>,
}

impl Shot {
    /// Refuses settings that do not go together.
    pub fn format(&self) -> Result<Format, Diagnostic> {
        let format = Format::of(&self.path)?;
        if self.has_layers && format != Format::Exr {
            return Err(Diagnostic::new("only an .exr can hold layers"));
        }
        if self.frames.len() > 1 && !matches!(format, Format::Video(_)) && !is_numbered(&self.path) {
            return Err(Diagnostic::new(format!("several frames need {FRAME_NUMBER} in the file's name")));
        }
        Ok(format)
    }

    /// `progress` is told how many frames are done, with a share of the next. Returns what the artist should know.
    pub fn write(&self, ocean: &mut Ocean, progress: &mut dyn FnMut(f64)) -> Result<Vec<Diagnostic>> {
        let format = self.format()?;
        let is_cancelled = ocean.is_cancelled.clone();
        let rendered = self.frames.iter().enumerate().map(|(done, &frame)| {
            progress(done as f64);
            let ticked = &mut |ticks, of: u64| progress(done as f64 + ticks as f64 / of.max(1) as f64);
            Ok((frame, self.render(ocean, format, frame.seconds, ticked)?))
        });

        let Format::Video(codec) = format else {
            write_all(rendered, self.writers(format), |(frame, rendered)| {
                write_atomically(&frame.path(&self.path), |sink| self.write_image(sink, format, rendered))
            })?;
            return Ok(Vec::new());
        };
        let encoder = video::Encoder::start(codec, &self.path, self.size, self.fps)?;
        let sent = write_all(rendered, 1, |(_, rendered)| encoder.send(&rendered.pixels));
        // Ctrl+C ends the encoder too, and then it is not that which has failed.
        require_wanted(&is_cancelled)?;
        sent?;
        encoder.finish(&is_cancelled)?;
        Ok(Vec::from_iter(codec.note_on_size(self.size)))
    }

    fn writers(&self, format: Format) -> usize {
        let channels = if self.has_layers { 4 + layers::FLOATS_A_PIXEL } else { 4 };
        let pixel_bytes = if format == Format::Exr { channels * size_of::<f32>() } else { channels };
        // A writer holds its frame twice: as it came, and as it is coded.
        let bytes = 2 * u64::from(self.size[0]) * u64::from(self.size[1]) * pixel_bytes as u64;
        ((MAX_WAITING_BYTES / bytes) as usize).min(rayon::current_num_threads()).min(self.frames.len()).max(1)
    }

    fn render(
        &self,
        ocean: &mut Ocean,
        format: Format,
        seconds: f64,
        progress: Progress,
    ) -> Result<Rendered> {
        let picture = if format == Format::Exr { Request::Linear } else { Request::Display };
        if !self.has_layers {
            let question = ocean.seen(vec![picture.clone()], self.size);
            let [pixels] = self.expose(ocean, &question, [&picture], seconds, progress)?;
            return Ok(Rendered { pixels, layers: None });
        }
        let (pixels, layers) = self.render_layers(ocean, seconds, progress)?;
        Ok(Rendered { pixels, layers: Some(layers) })
    }

    fn write_image(&self, sink: &mut dyn Sink, format: Format, rendered: Rendered) -> io::Result<()> {
        match format {
            Format::Jpeg => write_jpeg(sink, self.size, &rendered.pixels),
            Format::Exr => {
                let light = split_channels(&bytemuck::pod_collect_to_vec(&rendered.pixels), 4);
                let mut channels: Vec<_> = ["R", "G", "B", "A"].into_iter().zip(light).collect();
                let header = rendered.layers.as_ref().map(|layers| layers.header(self)).unwrap_or_default();
                channels.extend(rendered.layers.into_iter().flat_map(|layers| layers.channels(self)));
                // The low bytes of light are noise. ZIP would make a frame a third smaller, and take most of its time.
                write_exr(sink, self.size, channels, header, exr::compression::Compression::RLE)
            }
            _ => write_png_rgba8(sink, self.size, &rendered.pixels),
        }
    }
}
