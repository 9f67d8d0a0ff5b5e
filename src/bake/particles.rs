//! A list, such as whitewater, as a PLY a frame.

use glam::Vec3;

use super::Bake;
use super::job::Job;
use crate::diagnostic::{Diagnostic, Result};
use crate::folder::Staging;
use crate::formats::tables::Table;
use crate::ocean::{Ocean, Samples};
use crate::shot::write_all;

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
    let frames = (0..files.len()).filter(|&frame| bake.writes(frame)).map(|frame| {
        let samples = ocean.sample(&output, job.time_of(frame), &[job.center])?;
        progress((frame + 1) as f64 / files.len() as f64);
        Ok((frame, samples))
    });
    write_all(frames, rayon::current_num_threads(), write)?;
    if bake.scene("loop_seconds")[0] > 0.0 && files.len() > 1 {
        job.losses.push(Diagnostic::warning("particles do not loop, so they have a seam in time"));
    }
    job.item.maps[0].channels = columns;
    Ok(())
}
