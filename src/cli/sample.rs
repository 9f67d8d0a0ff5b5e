//! `spume sample`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::arguments::{GraphOrExport, finite, numbers, size};
use super::frames::{ProgressBar, Run, require_numbered};
use super::{Failure, Outcome, say, to_stdout};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{Sink, extension_of, write_atomically};
use crate::formats::images::{split_channels, write_exr, write_png_16};
use crate::formats::tables::Table;
use crate::ocean::{Ocean, Samples};
use crate::shot::{Frame, is_numbered};

const MAX_POINTS: u64 = 4096 * 4096;

#[derive(clap::Args)]
pub(super) struct Sample {
    #[command(flatten)]
    graph: GraphOrExport,
    /// The output to read
    #[arg(value_name = "NODE.OUTPUT")]
    source: String,
    /// Times in seconds [default: the start]
    #[arg(long, value_name = "T,T…", value_delimiter = ',', value_parser = finite, allow_hyphen_values = true)]
    time: Vec<f64>,
    /// A point (repeatable) [default: 0,0]
    #[arg(long, value_name = "X,Z", value_parser = numbers::<2>, allow_hyphen_values = true)]
    at: Vec<[f64; 2]>,
    /// A rectangle, sampled at the centres of --size cells, X fastest
    #[arg(long, value_name = "X0,Z0,X1,Z1", value_parser = numbers::<4>, allow_hyphen_values = true, requires = "size")]
    region: Option<[f64; 4]>,
    #[arg(long, value_name = "WxH", value_parser = size, requires = "region")]
    size: Option<[u32; 2]>,
    /// Waves that move the points before they are read
    #[arg(long, value_name = "NODE.OUTPUT")]
    on: Option<String>,
    /// A .csv, .exr, .png or .ply [default: CSV on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    run: Run,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Csv,
    Ply,
    Exr([u32; 2]),
    Png([u32; 2]),
}

impl Sample {
    pub fn run(self) -> Outcome {
        let (format, points, frames) = (self.format()?, self.points()?, self.run.frames.list(&self.time)?);
        if format != Format::Csv
            && let Some(pattern) = self.output.as_ref()
        {
            require_numbered(pattern, &frames)?;
        }
        self.run.run(&self.graph, |ocean: &mut Ocean| {
            let bar = ProgressBar::new(frames.len());
            let mut results = frames.iter().enumerate().map(|(index, frame)| {
                let on = self.on.as_deref();
                bar.run(index, |progress| {
                    Ok((*frame, ocean.sample_on(&self.source, on, frame.seconds, &points, progress)?))
                })
            });
            match &self.output {
                Some(pattern) if format != Format::Csv || is_numbered(pattern) => {
                    results.try_for_each(|result: Result<_>| {
                        let (frame, samples) = result?;
                        let path = frame.path(pattern);
                        Ok(write_atomically(&path, |sink| {
                            write_frame(sink, &path, format, frame, &points, &samples)
                        })?)
                    })
                }
                output => write_one_csv(output.as_deref(), &points, results),
            }
        })
    }

    fn format(&self) -> Result<Format, Failure> {
        let Some(path) = &self.output else { return Ok(Format::Csv) };
        let region_size = if self.at.is_empty() { self.size } else { None };
        match (extension_of(path).as_str(), region_size) {
            ("csv", _) => Ok(Format::Csv),
            ("ply", _) => Ok(Format::Ply),
            ("exr", Some(size)) => Ok(Format::Exr(size)),
            ("png", Some(size)) => Ok(Format::Png(size)),
            ("exr" | "png", None) => {
                Err(Failure::Usage("an image needs --region and --size, and no --at".into()))
            }
            _ => Err(Failure::Usage(format!("{} must end in .csv, .exr, .png or .ply", path.display()))),
        }
    }

    fn points(&self) -> Result<Vec<[f32; 2]>, Failure> {
        let mut points: Vec<_> = self.at.iter().map(|point| point.map(|number| number as f32)).collect();
        if let Some(([x0, z0, x1, z1], [width, height])) = self.region.zip(self.size) {
            if u64::from(width) * u64::from(height) > MAX_POINTS {
                return Err(Failure::Usage(format!(
                    "{width}x{height} is over the limit of {MAX_POINTS} points"
                )));
            }
            let centre = |from: f64, to: f64, cell: u32, cells: u32| {
                (from + (to - from) * (f64::from(cell) + 0.5) / f64::from(cells)) as f32
            };
            for row in 0..height {
                points.extend(
                    (0..width).map(|column| [centre(x0, x1, column, width), centre(z0, z1, row, height)]),
                );
            }
        }
        Ok(if points.is_empty() { vec![[0.0; 2]] } else { points })
    }
}

fn table<'a>(points: &'a [[f32; 2]], samples: &'a Samples) -> Table<'a> {
    Table { points: (!samples.is_list).then_some(points), columns: &samples.columns, values: &samples.values }
}

/// Writes each frame as it comes, so that memory does not grow with their number.
fn write_one_csv(
    path: Option<&Path>,
    points: &[[f32; 2]],
    results: impl Iterator<Item = Result<(Frame, Samples)>>,
) -> Outcome {
    let mut failure = None;
    let write = |sink: &mut dyn Write| {
        for (index, result) in results.enumerate() {
            let (frame, samples) = result.map_err(|error| io::Error::other(failure.insert(error).clone()))?;
            if index == 0 {
                table(points, &samples).write_csv_header(sink)?;
            }
            table(points, &samples).write_csv_rows(sink, frame.seconds)?;
        }
        Ok(())
    };
    let written = match path {
        Some(path) => write_atomically(path, |sink| write(sink)).map_err(Failure::from),
        None => to_stdout(write),
    };
    failure.map_or(written, |error| Err(error.into()))
}

fn write_frame(
    sink: &mut dyn Sink,
    path: &Path,
    format: Format,
    frame: Frame,
    points: &[[f32; 2]],
    samples: &Samples,
) -> io::Result<()> {
    let table = table(points, samples);
    let count = samples.columns.len();
    let mut channels = match format {
        Format::Csv => {
            return table.write_csv_header(sink).and_then(|()| table.write_csv_rows(sink, frame.seconds));
        }
        Format::Ply => return table.write_ply(sink),
        _ if samples.is_list => return Err(io::Error::other("a list is no image: use .csv or .ply")),
        _ => split_channels(&samples.values, count),
    };
    if count == 2 {
        channels.push(vec![0.0; points.len()]);
    }
    // Of a longer row, the first three are colours and the rest keep their names.
    let colours = if count == 4 { 4 } else { 3 };
    match format {
        Format::Exr(size) => {
            if count == 1 {
                channels = vec![channels[0].clone(); 3];
            }
            let named = samples.columns.iter().skip(colours).map(String::as_str);
            write_exr(
                sink,
                size,
                ["R", "G", "B", "A"].into_iter().take(colours).chain(named).zip(channels).collect(),
                Default::default(),
                exr::compression::Compression::ZIP16,
            )
        }
        Format::Png(size) => {
            channels.truncate(colours);
            if !channels.iter().flatten().all(|value| (0.0..=1.0).contains(value)) {
                say(Diagnostic::warning(format!("{}: values outside 0 to 1 were clamped", path.display()))
                    .help("an .exr keeps them"));
            }
            write_png_16(sink, size, &channels)
        }
        Format::Csv | Format::Ply => Ok(()),
    }
}
