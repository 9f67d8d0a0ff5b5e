//! Measures a map's frames as they go by: their ranges, and how they join in space and in time.

use glam::Vec4;
use rayon::prelude::*;

/// A step is a seam when it is this many times the largest other.
const SEAM: f64 = 1.1;

pub(super) struct Survey {
    side: usize,
    pub low: Vec4,
    pub high: Vec4,
    first: Vec<f32>,
    last: Vec<f32>,
    /// The summed squares of the steps from each column to the next, and from each row. The last of each wraps.
    across: [Vec<f64>; 2],
    largest_step: f64,
}

fn squared_distance(a: &[f32], b: &[f32]) -> f64 {
    let pairs = a.as_chunks().0.iter().zip(b.as_chunks().0);
    pairs.map(|(&a, &b)| f64::from(Vec4::from_array(a).distance_squared(Vec4::from_array(b)))).sum()
}

/// The RMS difference between two frames, as a share of the first one's deviation.
pub(super) fn change(a: &[f32], b: &[f32]) -> f64 {
    let pixels = || a.as_chunks().0.iter().map(|&pixel| Vec4::from_array(pixel).as_dvec4());
    let mean = pixels().sum::<glam::DVec4>() / (a.len() / 4) as f64;
    (squared_distance(a, b) / pixels().map(|pixel| pixel.distance_squared(mean)).sum::<f64>().max(1e-12))
        .sqrt()
}

impl Survey {
    pub fn new(side: usize) -> Self {
        let across = [vec![0.0; side], vec![0.0; side]];
        Self {
            side,
            low: Vec4::MAX,
            high: Vec4::MIN,
            first: Vec::new(),
            last: Vec::new(),
            across,
            largest_step: 0.0,
        }
    }

    pub fn add(&mut self, frame: Vec<f32>) {
        let (side, pixels) = (self.side, frame.as_chunks::<4>().0);
        let step = |a: usize, b: usize| f64::from(Vec4::from(pixels[a]).distance_squared(pixels[b].into()));
        self.across.par_iter_mut().zip([[1, side], [side, 1]]).for_each(|(sums, [onward, along])| {
            for (line, sum) in sums.iter_mut().enumerate() {
                // Every fourth texel of a line tells as much as all of them.
                *sum += (0..side)
                    .step_by(4)
                    .map(|at| step(line * onward + at * along, (line + 1) % side * onward + at * along))
                    .sum::<f64>();
            }
        });
        for &pixel in pixels {
            self.low = self.low.min(pixel.into());
            self.high = self.high.max(pixel.into());
        }
        if self.first.is_empty() {
            self.first.clone_from(&frame);
        } else {
            self.largest_step = self.largest_step.max(squared_distance(&self.last, &frame));
        }
        self.last = frame;
    }

    pub fn has_seam_in_space(&self) -> bool {
        let has_seam = |sums: &Vec<f64>| {
            sums.split_last().is_some_and(|(wrap, others)| {
                *wrap > 1e-9 + SEAM * SEAM * others.iter().copied().fold(0.0, f64::max)
            })
        };
        self.across.iter().any(has_seam)
    }

    pub fn has_seam_in_time(&self) -> bool {
        squared_distance(&self.last, &self.first) > 1e-9 + SEAM * SEAM * self.largest_step
    }

    /// The largest step from a frame to the next, as a share of a frame's deviation.
    pub fn pace(&self) -> f64 {
        let zeros = vec![0.0; self.first.len()];
        change(&self.first, &zeros)
            * (self.largest_step / squared_distance(&self.first, &zeros).max(1e-12)).sqrt()
    }
}
