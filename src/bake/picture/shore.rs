//! The distance to the shore, over a map of depths.

use glam::Vec2;
use rayon::prelude::*;

/// In metres. The map's 8 bits are spent within this of the shore.
const MAX_DISTANCE: f32 = 64.0;

/// The least squared distance along a line of texels, where each starts with a squared distance of its own.
fn spread(squares: &[f32], spacing: f32) -> Vec<f32> {
    let reach = (MAX_DISTANCE / spacing).ceil() as usize;
    let nearest = |at: usize| {
        let within = at.saturating_sub(reach)..squares.len().min(at + reach + 1);
        within
            .map(|other| squares[other] + (spacing * other.abs_diff(at) as f32).powi(2))
            .fold(f32::MAX, f32::min)
    };
    (0..squares.len()).map(nearest).collect()
}

/// Fills the third channel from the depth in the first. It is in metres, and positive over water.
pub(super) fn add_shore_distance(texels: &mut [[f32; 4]], columns: usize, texel_size: Vec2) {
    let is_wet = |index: usize| texels[index][0] > 0.0;
    let is_shore = |index: usize| {
        let neighbours = [(!index.is_multiple_of(columns)).then(|| index - 1), index.checked_sub(columns)];
        neighbours.into_iter().flatten().any(|other| is_wet(other) != is_wet(index))
    };
    let squares = Vec::from_iter(
        (0..texels.len()).map(|index| if is_shore(index) { 0.0 } else { MAX_DISTANCE.powi(2) }),
    );
    // A squared distance is the sum of its squares along the two axes, so each axis can be searched alone.
    let rows: Vec<_> = squares.par_chunks(columns).map(|row| spread(row, texel_size.x)).collect();
    let column = |column: usize| spread(&Vec::from_iter(rows.iter().map(|row| row[column])), texel_size.y);
    let by_column: Vec<_> = (0..columns).into_par_iter().map(column).collect();
    for (index, [depth, _, distance, _]) in texels.iter_mut().enumerate() {
        *distance =
            by_column[index % columns][index / columns].sqrt() * if *depth > 0.0 { 1.0 } else { -1.0 };
    }
}
