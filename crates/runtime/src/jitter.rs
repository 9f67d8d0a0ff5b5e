//! Where within its pixel each picture of a series is sampled.

/// The digits of `index` in a base, mirrored about the point.
fn radical_inverse(mut index: u32, base: u32) -> f32 {
    let (mut sum, mut weight) = (0.0, 1.0);
    while index > 0 {
        weight /= base as f32;
        sum += weight * (index % base) as f32;
        index /= base;
    }
    sum
}

/// Offsets from a pixel's centre, in pixels: the Halton sequence in bases 2 and 3, moved so that its mean is 0.
pub fn jitter_offsets(count: u32) -> Vec<[f32; 2]> {
    let points: Vec<_> = (1..=count).map(|index| [2, 3].map(|base| radical_inverse(index, base))).collect();
    let mean = [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f32>() / count as f32);
    points.iter().map(|point| [point[0] - mean[0], point[1] - mean[1]]).collect()
}
