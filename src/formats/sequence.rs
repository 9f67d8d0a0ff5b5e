//! Numbered files of particles, read a frame at a time.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::particles::Particles;
use crate::diagnostic::Diagnostic;
use crate::files::folder_of;

/// The floats in a frame's header, and in each of its particles.
pub(crate) const HEADER_FLOATS: usize = 4;
pub(crate) const PARTICLE_FLOATS: usize = 12;

pub(crate) struct Sequence {
    files: Vec<PathBuf>,
    /// The most particles in any frame.
    pub capacity: usize,
    /// About the first frame.
    pub warning: Option<Diagnostic>,
}

/// The files that match a name in which `#`s stand for a number of any length.
///
/// `None` if it is the name of one file: it has no such `#`s, or there is a file of that very name.
pub(crate) fn numbered_files(pattern: &Path) -> Option<BTreeMap<u64, PathBuf>> {
    let name = pattern.file_name()?.to_str()?;
    let marks = number_marks(name)?;
    if pattern.is_file() {
        return None;
    }
    let number_in = |file: &str| {
        let digits = file.strip_prefix(&name[..marks.start])?.strip_suffix(&name[marks.end..])?;
        if digits.starts_with('+') { None } else { digits.parse().ok() }
    };
    let mut files = BTreeMap::new();
    for entry in folder_of(pattern).read_dir().into_iter().flatten().flatten() {
        let Some(number) = entry.file_name().to_str().and_then(number_in) else { continue };
        // Of `f_1.ply` and `f_0001.ply`, it is the one that the pattern spells, in whatever order they are listed.
        let is_spelled = numbered(pattern, number).file_name() == Some(&entry.file_name());
        if is_spelled || !files.contains_key(&number) {
            files.insert(number, entry.path());
        }
    }
    Some(files)
}

/// Where the longest run of `#`s is in a file's name. Any other is part of the name, as is the `#` of `take #2`.
fn number_marks(name: &str) -> Option<Range<usize>> {
    let mut longest = 0..0;
    let mut start = 0;
    for run in name.as_bytes().chunk_by(|a, b| a == b) {
        let end = start + run.len();
        let is_number_sign = run.len() == 1 && name.as_bytes().get(end).is_some_and(u8::is_ascii_digit);
        if run[0] == b'#' && !is_number_sign && run.len() > longest.len() {
            longest = start..end;
        }
        start = end;
    }
    if longest.is_empty() { None } else { Some(longest) }
}

/// Puts a number in the file's name, and never in its folder's. It has at least as many digits as there are marks.
pub(crate) fn numbered(pattern: &Path, number: u64) -> PathBuf {
    let name = pattern.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let Some(marks) = number_marks(name) else { return pattern.to_owned() };
    let digits = format!("{number:0width$}", width = marks.len());
    let after = match marks.len() {
        1 => name[marks.end..].to_owned(),
        // A name may have the number more than once.
        _ => name[marks.end..].replace(&name[marks.clone()], &digits),
    };
    pattern.with_file_name(format!("{}{digits}{after}", &name[..marks.start]))
}

/// `None` for a number that is not finite as the GPU holds it.
fn finite(number: f64) -> Option<f32> {
    let number = number as f32;
    number.is_finite().then_some(number)
}

/// These attributes have defaults, and a liquid does not use them, so a bad value does not refuse the file.
fn non_finite_warning(particles: &Particles, file: &Path) -> Option<Diagnostic> {
    let attributes = [
        ("id", &particles.ids),
        ("tier", &particles.tiers),
        ("size", &particles.sizes),
        ("age", &particles.ages),
    ];
    for (name, values) in attributes {
        if let Some(index) = values.iter().flatten().position(|&value| finite(value).is_none()) {
            let file = file.display();
            return Some(Diagnostic::warning(format!(
                "the {name} of particle {index} in {file} is not finite, so it is read as if the file had none"
            )));
        }
    }
    None
}

impl Sequence {
    /// Every frame must be there, from `first`, or else from the lowest, to the highest.
    pub fn open(pattern: &Path, first: Option<u64>) -> Result<Self, Diagnostic> {
        let files = match numbered_files(pattern) {
            None => vec![pattern.to_owned()],
            Some(found) => {
                let first = first.or(found.keys().next().copied()).unwrap_or(0);
                let last = found.keys().next_back().map_or(first, |&last| last.max(first));
                let missing = |number| {
                    Diagnostic::new(format!("the frame {} is missing", numbered(pattern, number).display()))
                };
                (first..=last)
                    .map(|number| found.get(&number).cloned().ok_or_else(|| missing(number)))
                    .collect::<Result<_, _>>()?
            }
        };
        let capacity =
            files.iter().try_fold(0, |most, file| Particles::count_in(file).map(|count| count.max(most)))?;
        // A fault in a later frame shows when it is reached.
        let warning = non_finite_warning(&Particles::read(&files[0])?, &files[0]);
        Ok(Self { files, capacity, warning })
    }

    pub fn check_every_file(&self) -> Result<(), Diagnostic> {
        self.files[1..].par_iter().find_map_first(|file| Particles::read(file).err()).map_or(Ok(()), Err)
    }

    /// The first frame holds before the start, and the last after the end.
    pub fn frame_count(&self) -> usize {
        self.files.len()
    }

    /// The header is the count, the frame's time, how long it lasts, and 1 if it has no velocities.
    /// A particle is its position and size, its velocity and age, and its tier and id.
    pub fn floats(&self, frame: usize, fps: f64) -> Result<Vec<f32>, Diagnostic> {
        let mut particles = Particles::read(&self.files[frame])?;
        if particles.positions.len() > self.capacity {
            return Err(Diagnostic::new(format!(
                "{} has grown since it was opened",
                self.files[frame].display()
            )));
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
                list.as_ref().and_then(|list| finite(list[index])).unwrap_or(otherwise)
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
    ) -> Result<Option<Vec<[f32; 3]>>, Diagnostic> {
        let (Some(ids), 2..) = (&now.ids, self.files.len()) else { return Ok(None) };
        let (other, rate) = if frame + 1 < self.files.len() { (frame + 1, fps) } else { (frame - 1, -fps) };
        let other = Particles::read(&self.files[other])?;
        let places: HashMap<_, _> =
            other.ids.iter().flatten().map(|id| id.to_bits()).zip(other.positions).collect();
        let velocity = |(id, here): (&f64, &[f32; 3])| {
            let there = places.get(&id.to_bits()).unwrap_or(here);
            [0, 1, 2].map(|axis| finite(((there[axis] - here[axis]) * rate as f32).into()).unwrap_or(0.0))
        };
        Ok(Some(ids.iter().zip(&now.positions).map(velocity).collect()))
    }
}
