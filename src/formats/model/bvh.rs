//! A bounding volume hierarchy over triangles, split by the surface area heuristic on bins (Wald 2007).
//!
//! A node is two rows, one for each child. A row is the child's box, as the least and the greatest of X, Y and Z in
//! 65,535ths of the whole, and then its link: eight times a place, plus a count. With a count, that many triangles start at
//! the place. With none, the place is the row of a node.

use glam::{Vec3, Vec3A};

use super::Row;
use crate::formats::triangles::Triangle;

/// The shader's stack holds this many.
const MAX_DEPTH: u32 = 32;
const MAX_LEAF_TRIANGLES: usize = 4;
const COUNT_BITS: u32 = 3;
const BINS: usize = 16;
/// A flat mesh is given this share of its length as its thickness.
const LEAST_THICKNESS: f32 = 1e-3;

pub(super) struct Tree {
    /// The box that the others are measured in.
    pub corner: Vec3,
    pub size: Vec3,
    pub root: Row,
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy)]
struct Bounds {
    low: Vec3A,
    high: Vec3A,
}

impl Bounds {
    const EMPTY: Self = Self { low: Vec3A::MAX, high: Vec3A::MIN };

    fn join(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    fn middle(self) -> Vec3A {
        self.low.midpoint(self.high)
    }

    fn half_area(self) -> f32 {
        let [x, y, z] = (self.high - self.low).to_array();
        x * y + y * z + z * x
    }
}

struct Item {
    bounds: Bounds,
    triangle: u32,
}

/// The tree, and the order in which its leaves name the triangles.
pub(super) fn build(triangles: &[Triangle], (low, high): (Vec3, Vec3)) -> (Tree, Vec<u32>) {
    let margin = LEAST_THICKNESS * (high - low).max_element();
    let mut tree =
        Tree { corner: low - margin, size: high - low + 2.0 * margin, root: [0; 4], rows: Vec::new() };
    let item = |(&[a, b, c], triangle): (&Triangle, u32)| Item {
        bounds: Bounds { low: a.min(b).min(c).into(), high: a.max(b).max(c).into() },
        triangle,
    };
    let mut items: Vec<_> = triangles.iter().zip(0..).map(item).collect();
    tree.root = tree.add(&mut items, 0, 0);
    (tree, items.iter().map(|item| item.triangle).collect())
}

impl Tree {
    /// Gives the row that leads to some items, which start at `first` among them all.
    fn add(&mut self, items: &mut [Item], first: usize, depth: u32) -> Row {
        let bounds = items.iter().fold(Bounds::EMPTY, |bounds, item| bounds.join(item.bounds));
        let link = if items.len() <= MAX_LEAF_TRIANGLES {
            first << COUNT_BITS | items.len()
        } else {
            let node = self.rows.len();
            self.rows.extend([[0; 4]; 2]);
            let middle = split(items, MAX_DEPTH - depth);
            let (before, after) = items.split_at_mut(middle);
            self.rows[node] = self.add(before, first, depth + 1);
            self.rows[node + 1] = self.add(after, first + middle, depth + 1);
            node << COUNT_BITS
        };
        // A step more each way allows for the rounding of the shader's own test.
        let steps = |place: Vec3A| (Vec3::from(place) - self.corner) / self.size * f32::from(u16::MAX);
        let (low, high) = ((steps(bounds.low) - 1.0).floor(), (steps(bounds.high) + 1.0).ceil());
        let [x, y, z] =
            [0, 1, 2].map(|axis| u32::from(low[axis] as u16) | u32::from(high[axis] as u16) << 16);
        [x, y, z, link as u32]
    }
}

/// Puts the items in two parts, and gives the count of the first. `levels` may lie below them.
fn split(items: &mut [Item], levels: u32) -> usize {
    let at = |item: &Item| Bounds { low: item.bounds.middle(), high: item.bounds.middle() };
    let middles = items.iter().fold(Bounds::EMPTY, |bounds, item| bounds.join(at(item)));
    let spread = middles.high - middles.low;
    let bins_of = |item: &Item| {
        ((item.bounds.middle() - middles.low) / spread * BINS as f32)
            .as_uvec3()
            .min([BINS as u32 - 1; 3].into())
    };
    let mut bins = [[(Bounds::EMPTY, 0.0); BINS]; 3];
    for item in items.iter() {
        for (axis, bin) in bins_of(item).to_array().into_iter().enumerate() {
            let (bounds, count) = &mut bins[axis][bin as usize];
            *bounds = bounds.join(item.bounds);
            *count += 1.0;
        }
    }
    let cheapest = (0..3).filter_map(|axis| Some((cheapest_cut(&bins[axis])?, axis)));
    let cheapest = cheapest.min_by(|((a, _), _), ((b, _), _)| a.total_cmp(b));
    // Halving is sure to end within the levels that are left.
    let Some(((_, cut), axis)) = cheapest.filter(|_| items.len().ilog2() + 1 < levels) else {
        let axis = spread.max_position();
        let half = items.len() / 2;
        items
            .select_nth_unstable_by(half, |a, b| a.bounds.middle()[axis].total_cmp(&b.bounds.middle()[axis]));
        return half;
    };
    let mut before = 0;
    for index in 0..items.len() {
        if bins_of(&items[index])[axis] < cut {
            items.swap(before, index);
            before += 1;
        }
    }
    before
}

/// Its cost, and the first bin after it. There is none if all the items are in one bin.
fn cheapest_cut(bins: &[(Bounds, f32); BINS]) -> Option<(f32, u32)> {
    let join = |(a, a_count): (Bounds, f32), (b, b_count): (Bounds, f32)| (a.join(b), a_count + b_count);
    let mut from = *bins;
    for bin in (1..BINS - 1).rev() {
        from[bin] = join(from[bin], from[bin + 1]);
    }
    let mut before = (Bounds::EMPTY, 0.0);
    let mut cheapest = None;
    for cut in 1..BINS {
        before = join(before, bins[cut - 1]);
        let cost = before.0.half_area() * before.1 + from[cut].0.half_area() * from[cut].1;
        if before.1 > 0.0 && from[cut].1 > 0.0 && cheapest.is_none_or(|(least, _)| cost < least) {
            cheapest = Some((cost, cut as u32));
        }
    }
    cheapest
}
