//! Flipbooks: their frames are read on this thread, and measured and encoded on the others meanwhile.

use std::sync::mpsc::sync_channel;

use glam::{Vec3, Vec4};
use half::f16;
use rayon::prelude::*;

use super::job::Job;
use super::seams::{Survey, change};
use super::{Bake, GameEngine, read};
use crate::diagnostic::{Diagnostic, Result};
use crate::folder::Staging;
use crate::formats::bake_json::{Axes, FileFormat, Item, Map};
use crate::formats::images::{write_exr_half, write_png_rgba16};
use crate::graph::Value;
use crate::library::Export;
use crate::ocean::Ocean;
use glam::FloatExt;

/// State has come to repeat when a loop changes it by less than this share.
const REPEATING: f64 = 0.002;
/// It is given at least two loops to do so, and otherwise this many seconds.
const MOST_RUN_IN: f64 = 40.0;
/// The share of the loop over which what does not repeat is cross-faded.
const FADE: f64 = 0.4;
/// A blend of frames that differ by this share of their deviation has lost a tenth of its height.
const TOO_FAST: f64 = 0.87;
const LOST_HEIGHT: f32 = 0.9;

/// One list of floats for each map.
type Frame = Vec<Vec<f32>>;

struct Source<'a> {
    job: &'a Job<'a>,
    textures: Vec<&'a str>,
    /// When the first frame is taken.
    start: f64,
    /// A second run, one loop ahead, which the first frames are faded in from.
    ahead: Option<Ocean>,
}

impl Source<'_> {
    fn at(&self, ocean: &mut Ocean, seconds: f64) -> Result<Frame> {
        read(ocean, &self.job.exporter.name, &self.textures, self.job.center, seconds)
    }

    /// Runs loop after loop until one ends as it began, and says whether any did.
    fn run_in(&mut self, ocean: &mut Ocean) -> Result<bool> {
        let (seconds, mut last, mut changed) = (self.job.item.seconds, self.at(ocean, 0.0)?, f64::MAX);
        for loops in 1..=((MOST_RUN_IN / seconds) as u32).clamp(2, 1000) {
            self.start = f64::from(loops) * seconds;
            let next = self.at(ocean, self.start)?;
            let before = std::mem::replace(
                &mut changed,
                next.iter().zip(&last).map(|(a, b)| change(a, b)).fold(0.0, f64::max),
            );
            if changed < REPEATING {
                return Ok(true);
            }
            if changed > 0.9 * before && self.start >= MOST_RUN_IN / 4.0 {
                break;
            }
            last = next;
        }
        Ok(false)
    }

    fn frame(&mut self, ocean: &mut Ocean, number: usize) -> Result<Frame> {
        let (item, seconds) = (&self.job.item, self.start + self.job.time_of(number));
        let mut frame = self.at(ocean, seconds)?;
        let faded = (number as f64 / (FADE * f64::from(item.frames))) as f32;
        if faded < 1.0
            && let Some(mut ahead) = self.ahead.take()
        {
            let (later, weight) = (self.at(&mut ahead, seconds + item.seconds)?, faded.smoothstep(0.0, 1.0));
            frame
                .iter_mut()
                .flatten()
                .zip(later.into_iter().flatten())
                .for_each(|(now, later)| *now = later.lerp(*now, weight));
            self.ahead = Some(ahead);
        }
        Ok(frame)
    }
}

fn to_target(floats: &mut [f32], meaning: &str, axes: &Axes) {
    let (matrix, scale, level) = (axes.matrix(), axes.units_a_metre(), axes.level());
    let convert = |pixel: Vec4| match meaning {
        "vector" => (matrix * pixel.truncate()).extend(pixel.w),
        "normal" => (matrix * pixel.truncate() / scale).extend(pixel.w),
        "flow" => pixel * (level * scale).extend(1.0).extend(1.0),
        "surface" => pixel * level.extend(1.0).extend(1.0),
        "length" => pixel * Vec3::splat(scale).extend(1.0),
        _ => pixel,
    };
    let most = Vec4::splat(f16::MAX.into());
    floats
        .as_chunks_mut()
        .0
        .iter_mut()
        .for_each(|pixel: &mut [f32; 4]| *pixel = convert((*pixel).into()).clamp(-most, most).into());
}

/// Half floats for an EXR, and shares of the ranges for a PNG.
fn words(floats: &[f32], map: &Map) -> Vec<[u16; 4]> {
    let ranges = if map.format == FileFormat::Png { &map.ranges[..] } else { &[] };
    let word = |value: f32, channel: usize| match ranges.get(channel) {
        // Any share decodes to a constant, and a constant alpha should be opaque.
        Some([low, high]) if low == high => u16::MAX,
        Some([low, high]) => ((value - low) / (high - low) * 65_535.0).round() as u16,
        None => f16::from_f32(value).to_bits(),
    };
    floats
        .as_chunks::<4>()
        .0
        .iter()
        .map(|pixel| std::array::from_fn(|channel| word(pixel[channel], channel)))
        .collect()
}

fn encode(
    staging: &Staging,
    map: &Map,
    file: usize,
    size: [u32; 2],
    words: &[[u16; 4]],
) -> Result<(), Diagnostic> {
    staging.write(&map.files[file], |sink| match map.format {
        FileFormat::Png => write_png_rgba16(sink, size, words),
        FileFormat::Exr | FileFormat::Ply => write_exr_half(sink, size, bytemuck::cast_slice(words)),
    })
}

/// Takes one map's frames in order. With no `staging`, it only measures them.
fn consume(
    bake: &Bake,
    item: &Item,
    map: &Map,
    frames: impl Iterator<Item = Vec<f32>> + Send,
    staging: Option<&Staging>,
) -> Result<Survey, Diagnostic> {
    let (side, columns, axes) = (item.resolution as usize, item.grid[0] as usize, bake.engine.axes());
    let mut survey = Survey::new(side);
    let frames = frames.enumerate().filter_map(|(number, mut floats)| {
        to_target(&mut floats, &map.meaning, &axes);
        let is_written = staging.is_some() && (bake.writes(number) || item.frames == 1);
        let words = is_written.then(|| (number, words(&floats, map)));
        survey.add(floats);
        words
    });
    let size = item.grid.map(|count| count * item.resolution);
    match staging {
        None => frames.for_each(drop),
        Some(staging) if map.files.len() == 1 => {
            let (mut grid, mut count) = (vec![[0; 4]; size[0] as usize * size[1] as usize], 0);
            for (number, words) in frames {
                let corner = (number / columns * side * columns + number % columns) * side;
                words.chunks(side).enumerate().for_each(|(row, line)| {
                    grid[corner + row * side * columns..][..side].copy_from_slice(line)
                });
                count += 1;
            }
            if count == item.frames {
                encode(staging, map, 0, size, &grid)?;
            }
        }
        Some(staging) => {
            let mut frames = frames.peekable();
            while frames.peek().is_some() {
                let batch: Vec<_> = frames.by_ref().take(rayon::current_num_threads()).collect();
                batch
                    .par_iter()
                    .try_for_each(|(number, words)| encode(staging, map, *number, size, words))?;
            }
        }
    }
    Ok(survey)
}

fn sweep(
    bake: &Bake,
    item: &Item,
    source: &mut Source,
    ocean: &mut Ocean,
    staging: Option<&Staging>,
    progress: &mut dyn FnMut(f64),
) -> Result<Vec<Survey>> {
    std::thread::scope(|scope| {
        let spawn = |map| {
            let (sender, frames) = sync_channel(rayon::current_num_threads());
            (sender, scope.spawn(move || consume(bake, item, map, frames.into_iter(), staging)))
        };
        let (senders, threads): (Vec<_>, Vec<_>) = item.maps.iter().map(spawn).unzip();
        for number in 0..item.frames as usize {
            // A thread that has failed takes no more, and says why when it is joined.
            if senders
                .iter()
                .zip(source.frame(ocean, number)?)
                .any(|(sender, floats)| sender.send(floats).is_err())
            {
                break;
            }
            progress((number + 1) as f64 / f64::from(item.frames));
        }
        drop(senders);
        threads
            .into_iter()
            .map(|thread| Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?))
            .collect()
    })
}

pub(super) fn bake(
    bake: &Bake,
    job: &mut Job,
    ocean: &mut Ocean,
    staging: &Staging,
    progress: &mut dyn FnMut(f64),
) -> Result<()> {
    let Some(Export::Flipbook { maps, height }) = &job.exporter.manifest.export else { return Ok(()) };
    let (mut item, mut losses) = (job.item.clone(), Vec::new());
    if let Some(buffer) = height {
        losses.extend(lost_height(bake, job, buffer, ocean)?);
    }
    let mut source = Source {
        job,
        textures: maps.iter().map(|map| map.texture.as_str()).collect(),
        start: 0.0,
        ahead: None,
    };
    if item.loops && !source.run_in(ocean)? {
        source.ahead.insert(bake.ocean(bake.graph.clone())).use_snapshots(&bake.snapshots)?;
        losses.push(Diagnostic::note(
            "some of it does not loop by itself, so its first frames are cross-faded",
        ));
    }
    // A PNG needs its ranges before its first frame can be written.
    let is_png = item.maps.iter().any(|map| map.format == FileFormat::Png);
    let sweeps = if is_png { vec![None, Some(staging)] } else { vec![Some(staging)] };
    let mut surveys = Vec::new();
    for (done, &staging) in sweeps.iter().enumerate() {
        surveys = sweep(bake, &item, &mut source, ocean, staging, &mut |share| {
            progress((done as f64 + share) / sweeps.len() as f64)
        })?;
        if done == 0 {
            for (map, survey) in item.maps.iter_mut().zip(&surveys) {
                map.ranges = (0..4).map(|channel| [survey.low[channel], survey.high[channel]]).collect();
            }
        }
    }

    let mut lose = |is_lost: bool, what: String, help: &str| {
        losses.extend(is_lost.then(|| Diagnostic::warning(what).help(help)))
    };
    let should_tile = height.is_some() || bake.scene("tile_size")[0] > 0.0;
    let help = "set the scene's `tile_size`, leave `size` at 0, and use only what repeats with the tile";
    lose(
        should_tile && surveys.iter().any(Survey::has_seam_in_space),
        "it has a seam in space, where its edges meet".into(),
        help,
    );
    let help = "set the scene's `loop_seconds`, and leave `seconds` at 0";
    lose(
        item.frames > 2 && surveys.iter().any(Survey::has_seam_in_time),
        "it has a seam in time, from its last frame to its first".into(),
        help,
    );
    let what = format!("its waves are too fast for {:.3} frames a second, and will pulse", item.frame_rate);
    lose(
        height.is_some() && surveys.iter().any(|survey| survey.pace() > TOO_FAST),
        what,
        "raise `frames`, or leave the shortest waves out",
    );
    lose(
        is_png && bake.engine == GameEngine::Godot,
        "Godot cuts a PNG to 8 bits".into(),
        "set `format` to `exr`",
    );
    job.item = item;
    job.losses.extend(losses);
    Ok(())
}

/// Holds the height that the maps keep against that of the same sea with no tile.
fn lost_height(bake: &Bake, job: &Job, buffer: &str, ocean: &mut Ocean) -> Result<Option<Diagnostic>> {
    let mut open_sea = bake.graph.clone();
    open_sea.set_scene("tile_size", Value::Number(0.0));
    let height =
        |ocean: &mut Ocean| read(ocean, &job.exporter.name, &[buffer], job.center, 0.0).map(|it| it[0][0]);
    ocean.replace(crate::ocean::Source::graph(open_sea, bake.library.clone()));
    let whole = height(ocean)?;
    bake.reset(ocean)?;
    let kept = height(ocean)?;
    let diagnostic =
        Diagnostic::warning(format!("the tile holds {kept:.2} m of the sea's {whole:.2} m of wave height"));
    Ok((kept < LOST_HEIGHT * whole)
        .then(|| diagnostic.help("raise the scene's `tile_size` to several times the longest waves")))
}
