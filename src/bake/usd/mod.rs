//! An OpenUSD stage: the moving surface with its foam, the whitewater as points, the bodies and the camera.
//!
//! `spume.usda` holds all that is small. Each frame of a surface or of some points is a file of its own, as a value clip,
//! so that neither the bake nor a program that reads it holds more than a few at once.

mod bodies;
mod clips;
mod layer;

use std::collections::BTreeSet;

use glam::Vec2;

use self::clips::{Clipped, Foam, Grid, Source};
use super::job::{Job, plan_jobs};
use super::{Bake, index};
use crate::compile::{Drawn, Exporter, Request};
use crate::diagnostic::{Diagnostic, Result};
use crate::folder::{Staging, Written};
use crate::formats::bake_json::{BakeJson, ItemKind};
use crate::formats::usda::identifier;
use crate::graph::{PortRef, free_name};
use crate::library::Export;
use crate::ocean::{Ocean, Question};
use crate::shot::write_all;

const STAGE_FILE: &str = "spume.usda";

// What a graph with no bake nodes gets: metres round the camera's target, points along each side, frames, and their rate.
const USUAL_SIZE: f32 = 128.0;
const USUAL_RESOLUTION: u32 = 256;
const USUAL_FRAMES: usize = 48;
const USUAL_RATE: f64 = 24.0;

/// Times that differ by less than this share of a frame are one.
const SAME_FRAME: f64 = 1e-6;
/// Frames that are being written at once. Each may hold millions of particles.
const MOST_WRITERS: usize = 8;

/// The names of one prim's children. They differ in more than case, since some are files' names too.
#[derive(Default)]
struct Names(BTreeSet<String>);

impl Names {
    fn take(&mut self, wanted: &str) -> String {
        let name = free_name(&identifier(wanted), |name| self.0.contains(&name.to_lowercase()));
        self.0.insert(name.to_lowercase());
        name
    }
}

/// What is to be written. Times are in frames of the stage's own rate, which USD calls time codes.
struct Contents {
    rate: f64,
    center: [f32; 2],
    clipped: Vec<Clipped>,
    notes: Vec<Diagnostic>,
}

fn source_of(job: &Job) -> Option<Source> {
    let Exporter { name, manifest, .. } = job.exporter;
    match manifest.export.as_ref()? {
        Export::List { output } => Some(Source::Points(PortRef::new(name, output))),
        Export::Flipbook { maps, .. } if job.item.kind == ItemKind::Waves => {
            let foam = maps.iter().find(|map| map.meaning.as_deref() == Some("surface"));
            Some(Source::Surface {
                waves: PortRef::new(name, &manifest.outputs.first()?.name),
                foam: foam.map(|map| Foam::Map(name.clone(), map.texture.clone())),
                grid: Grid {
                    center: job.center.into(),
                    size: job.item.size.into(),
                    side: job.item.resolution,
                },
            })
        }
        _ => None,
    }
}

impl Contents {
    /// What the bake nodes ask for. The picture supplies the waves and the whitewater if they ask for none.
    fn plan(jobs: &[Job], drawn: &Drawn, ocean: &mut Ocean) -> Result<Self> {
        let (mut asked, mut notes) = (Vec::new(), Vec::new());
        for job in jobs {
            match source_of(job) {
                Some(source) => asked.push((job, source)),
                None => notes
                    .push(Diagnostic::warning("a USD stage holds no maps").about_node(&job.exporter.name)),
            }
        }
        let rate = asked.iter().map(|(job, _)| job.item.frame_rate).reduce(f64::max).unwrap_or(USUAL_RATE);
        let center = match asked.first() {
            Some((job, _)) => job.center,
            None => {
                let question = ocean.seen(vec![Request::Stage], [1, 1]);
                let target = ocean.run_to(&question, 0.0, &mut |_, _| {})?.stage(0.0)?.camera.target;
                [target.x, target.z]
            }
        };
        let mut names = Names(["bodies", "camera"].map(String::from).into());
        let mut clipped = Vec::new();
        for (job, source) in asked {
            let code = |frame| (job.time_of(frame) * rate / SAME_FRAME).round() / SAME_FRAME.recip();
            let (name, label) = (names.take(&job.item.name), job.exporter.name.to_string());
            clipped.push(Clipped {
                name,
                label,
                source,
                times: (0..job.item.frames as usize).map(code).collect(),
            });
        }

        let usual_times = || (0..USUAL_FRAMES).map(|frame| frame as f64).collect();
        let times: Vec<f64> = clipped.first().map_or_else(usual_times, |first| first.times.clone());
        let has_surface = clipped.iter().any(|it| matches!(it.source, Source::Surface { .. }));
        let has_points = clipped.iter().any(|it| matches!(it.source, Source::Points(_)));
        let mut add = |label: &str, source| {
            clipped.push(Clipped {
                name: names.take(label),
                label: label.into(),
                source,
                times: times.clone(),
            });
        };
        if let (Some(waves), false) = (drawn.waves.clone(), has_surface) {
            let grid = Grid { center: center.into(), size: Vec2::splat(USUAL_SIZE), side: USUAL_RESOLUTION };
            add("surface", Source::Surface { waves, foam: drawn.foam.clone().map(Foam::Output), grid });
            let note =
                format!("its surface is {USUAL_SIZE} m of the picture's waves, for {} frames", times.len());
            notes
                .push(Diagnostic::note(note).help("add a Bake Waves node to choose the area and the frames"));
        }
        if let (Some(particles), false) = (drawn.particles.clone(), has_points) {
            add("whitewater", Source::Points(particles));
        }
        if clipped.is_empty() {
            let help = "wire waves into a Material, or add a Bake Waves or a Bake Particles node";
            return Err(Diagnostic::new("the graph has no waves or particles to bake").help(help).into());
        }
        Ok(Self { rate, center, clipped, notes })
    }

    /// Every time at which anything has a frame, in order.
    fn times(&self) -> Vec<f64> {
        let mut times: Vec<_> = self.clipped.iter().flat_map(|it| it.times.iter().copied()).collect();
        times.sort_by(f64::total_cmp);
        times.dedup();
        times
    }
}

pub(super) fn bake(
    bake: &Bake,
    exporters: &[Exporter],
    drawn: Drawn,
    progress: &mut dyn FnMut(f64),
) -> Result<Written> {
    if bake.range.is_some() {
        return Err(Diagnostic::new("a USD stage is baked whole, so it takes no --range").into());
    }
    let jobs = if exporters.iter().any(Exporter::is_job) { plan_jobs(bake, exporters)? } else { Vec::new() };
    let mut ocean = bake.ocean(bake.graph.clone());
    let contents = Contents::plan(&jobs, &drawn, &mut ocean)?;
    let raw_bytes = contents.clipped.iter().map(Clipped::least_bytes).sum();
    let staging = Staging::begin(&bake.folder, &index::INDEX, raw_bytes, bake.is_forced)?;
    let files: Vec<_> = contents.clipped.iter().flat_map(Clipped::files).chain([STAGE_FILE.into()]).collect();
    let conflicts = staging.conflicts(&files, |_| true)?;
    if !conflicts.is_empty() {
        return Ok(Written::Refused(conflicts));
    }

    // One plan has it all, so that the simulations run once.
    bake.reset(&mut ocean)?;
    ocean.set_focus(Some(contents.center))?;
    let requests = contents.clipped.iter().flat_map(Clipped::requests).chain([Request::Stage]);
    let question = Question::at(contents.center, requests);
    let sea_level = bake.scene("sea_level")[0];
    let (times, mut stages) = (contents.times(), Vec::new());
    let frames = times.iter().enumerate().map(|(done, &time)| {
        progress(done as f64 / times.len() as f64);
        let seconds = time / contents.rate;
        stages.push((time, ocean.run_to(&question, seconds, &mut |_, _| {})?.stage(seconds)?));
        let due = contents
            .clipped
            .iter()
            .filter_map(|it| Some((it, it.times.iter().position(|&own| own == time)?)));
        due.map(|(it, frame)| Ok((it, frame, it.read(&mut ocean, contents.center, seconds)?)))
            .collect::<Result<Vec<_>>>()
    });
    write_all(frames, rayon::current_num_threads().min(MOST_WRITERS), |due| {
        due.iter().try_for_each(|(it, frame, values)| {
            staging.write(&it.file(*frame), |sink| it.write_clip(sink, *frame, values, sea_level))
        })
    })?;
    for clipped in &contents.clipped {
        staging.write(&clipped.manifest_file(), |sink| clipped.write_manifest(sink))?;
    }
    let mut notes = [contents.notes.clone(), ocean.warnings()?].concat();
    let shapes = bodies::shapes(&mut ocean, &stages[0].1, &drawn, &contents, &mut notes)?;
    staging.write(STAGE_FILE, |sink| layer::write(sink, &contents, &stages, &shapes))?;

    bake.commit(staging, BakeJson { files, ..bake.description(&[], None) }, notes)
}
