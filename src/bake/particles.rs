//! A list, such as whitewater, as a PLY a frame.

use std::sync::mpsc::sync_channel;

use glam::Vec3;
use rayon::prelude::*;

use super::Bake;
use super::job::Job;
use crate::diagnostic::{Diagnostic, Result};
use crate::folder::Staging;
use crate::formats::tables::Table;
use crate::ocean::{Ocean, Samples};

fn to_target(samples: &mut Samples, bake: &Bake) {
    let (axes, columns) = (bake.engine.axes(), &samples.columns);
    let [place, velocity, size] =
        ["x", "vx", "size"].map(|name| columns.iter().position(|column| column == name));
    for row in samples.values.chunks_mut(columns.len()) {
        for first in [place, velocity].into_iter().flatten().filter(|first| first + 3 <= columns.len()) {
            (axes.matrix() * Vec3::from_slice(&row[first..])).write_to_slice(&mut row[first..]);
        }
        size.inspect(|&at| row[at] *= axes.units_a_metre());
    }
}

pub(super) fn bake(
    bake: &Bake,
    job: &mut Job,
    output: &str,
    ocean: &mut Ocean,
    staging: &Staging,
    progress: &mut dyn FnMut(f64),
) -> Result<()> {
    let (output, files) = (format!("{}.{output}", job.exporter.name), &job.item.maps[0].files);
    let write = |(frame, mut samples): (usize, Samples)| {
        to_target(&mut samples, bake);
        staging.write(&files[frame], |sink| {
            Table { points: None, columns: &samples.columns, values: &samples.values }.write_ply(sink)
        })
    };
    let columns = ocean.sample(&output, 0.0, &[job.center])?.columns;
    std::thread::scope(|scope| -> Result<()> {
        let threads = rayon::current_num_threads();
        let (sender, frames) = sync_channel(threads);
        let writer = scope.spawn(move || -> Result<(), Diagnostic> {
            // The pool's own threads must never wait for a frame, since the compiler needs them to make one.
            while let Ok(first) = frames.recv() {
                let batch: Vec<_> = [first].into_iter().chain(frames.try_iter().take(threads)).collect();
                batch.into_par_iter().try_for_each(write)?;
            }
            Ok(())
        });
        for frame in (0..files.len()).filter(|&frame| bake.writes(frame)) {
            let samples = ocean.sample(&output, job.time_of(frame), &[job.center])?;
            if sender.send((frame, samples)).is_err() {
                break;
            }
            progress((frame + 1) as f64 / files.len() as f64);
        }
        drop(sender);
        Ok(writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
    })?;
    if bake.scene("loop_seconds")[0] > 0.0 && files.len() > 1 {
        job.losses.push(Diagnostic::warning("particles do not loop, so they have a seam in time"));
    }
    job.item.maps[0].channels = columns;
    Ok(())
}
