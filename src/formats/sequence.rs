//! Numbered files of particles, read a frame at a time.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use super::particles::Particles;
use crate::fault::Fault;
use crate::files::folder_of;

/// The floats in a frame's header, and in each of its particles.
pub(crate) const HEADER_FLOATS: usize = 4;
pub(crate) const PARTICLE_FLOATS: usize = 12;

pub(crate) struct Sequence {
    files: Vec<PathBuf>,
    /// The most particles in any frame.
    pub capacity: usize,
}

/// The files that match a name in which `#`s stand for a number of any length. `None` if it has no `#`.
pub(crate) fn numbered_files(pattern: &Path) -> Option<BTreeMap<u64, PathBuf>> {
    let name = pattern.file_name()?.to_str()?;
    let (before, after) = name.split_once(marks_in(name)?)?;
    let number_of = |path: PathBuf| {
        let digits = path.file_name()?.to_str()?.strip_prefix(before)?.strip_suffix(after)?;
        Some((digits.parse().ok()?, path))
    };
    Some(
        folder_of(pattern)
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|entry| number_of(entry.path()))
            .collect(),
    )
}

/// The longest run of `#`s. Any other is part of the name.
fn marks_in(text: &str) -> Option<&str> {
    text.split(|letter| letter != '#').max_by_key(|run| run.len()).filter(|run| !run.is_empty())
}

/// The number has at least as many digits as the pattern has marks.
pub(crate) fn numbered(pattern: &Path, number: u64) -> PathBuf {
    let fill = |text: &str| {
        marks_in(text)
            .map(|marks| text.replace(marks, &format!("{number:0width$}", width = marks.len())).into())
    };
    pattern.to_str().and_then(fill).unwrap_or_else(|| pattern.to_owned())
}

impl Sequence {
    /// Every frame must be there, from `first`, or else from the lowest, to the highest.
    pub fn open(pattern: &Path, first: Option<u64>) -> Result<Self, Fault> {
        let files = match numbered_files(pattern) {
            None => vec![pattern.to_owned()],
            Some(found) => {
                let first = first.or(found.keys().next().copied()).unwrap_or(0);
                let last = found.keys().next_back().map_or(first, |&last| last.max(first));
                let missing = |number| {
                    Fault::new(format!("the frame {} is missing", numbered(pattern, number).display()))
                };
                (first..=last)
                    .map(|number| found.get(&number).cloned().ok_or_else(|| missing(number)))
                    .collect::<Result<_, _>>()?
            }
        };
        let capacity =
            files.iter().try_fold(0, |most, file| Particles::count_in(file).map(|count| count.max(most)))?;
        // A fault in a later frame shows when it is reached.
        Particles::read(&files[0]).map(|_| Self { files, capacity })
    }

    /// The first frame holds before the start, and the last after the end.
    pub fn frame_at(&self, seconds: f64, fps: f64) -> usize {
        ((seconds * fps + 1e-6) as usize).min(self.files.len() - 1)
    }

    /// The header is the count, the frame's time, how long it lasts, and 1 if it has no velocities.
    /// A particle is its position and size, its velocity and age, and its tier and id.
    pub fn floats(&self, frame: usize, fps: f64) -> Result<Vec<f32>, Fault> {
        let mut particles = Particles::read(&self.files[frame])?;
        if particles.positions.len() > self.capacity {
            return Err(Fault::new(format!("{} has grown since it was opened", self.files[frame].display())));
        }
        if particles.velocities.is_none() {
            particles.velocities = self.derived_velocities(&particles, frame, fps)?;
        }
        let lasts = if frame + 1 < self.files.len() { 1.0 / fps } else { 0.0 };
        let header = [
            particles.positions.len() as f64,
            frame as f64 / fps,
            lasts,
            particles.velocities.is_none().into(),
        ];
        let mut floats = header.map(|number| number as f32).to_vec();
        for (index, &[x, y, z]) in particles.positions.iter().enumerate() {
            let value = |list: &Option<Vec<f64>>, otherwise: f32| {
                list.as_ref().map_or(otherwise, |list| list[index] as f32)
            };
            let [u, v, w] = particles.velocities.as_ref().map_or([0.0; 3], |list| list[index]);
            let (tier, id) = (value(&particles.tiers, 1.0), value(&particles.ids, index as f32));
            floats.extend([
                x,
                y,
                z,
                value(&particles.sizes, -1.0),
                u,
                v,
                w,
                value(&particles.ages, 0.0),
                tier,
                id,
                0.0,
                0.0,
            ]);
        }
        Ok(floats)
    }

    /// From where each id is in the next frame, or in the last frame from where it was.
    fn derived_velocities(
        &self,
        now: &Particles,
        frame: usize,
        fps: f64,
    ) -> Result<Option<Vec<[f32; 3]>>, Fault> {
        let (Some(ids), 2..) = (&now.ids, self.files.len()) else { return Ok(None) };
        let (other, rate) = if frame + 1 < self.files.len() { (frame + 1, fps) } else { (frame - 1, -fps) };
        let other = Particles::read(&self.files[other])?;
        let places: HashMap<_, _> =
            other.ids.iter().flatten().map(|id| id.to_bits()).zip(other.positions).collect();
        let velocity = |(id, here): (&f64, &[f32; 3])| {
            let there = places.get(&id.to_bits()).unwrap_or(here);
            [0, 1, 2].map(|axis| (there[axis] - here[axis]) * rate as f32)
        };
        Ok(Some(ids.iter().zip(&now.positions).map(velocity).collect()))
    }
}
