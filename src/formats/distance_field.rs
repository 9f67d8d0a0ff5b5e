//! A mesh as signed distances on a grid. Open sheets and parts thinner than a cell come out solid.

use glam::{IVec3, Vec3, Vec3Swizzles};

use super::triangles::Triangle;

/// The empty cells round the mesh. It is not a whole number, so that faces of boxes miss the grid's lines.
const MARGIN: Vec3 = Vec3::new(2.513_7, 2.527_1, 2.491_3);

/// Four rows of four floats, and then the distances, X fastest: the grid's corner and its cell size; its
/// counts of points; half the mesh's size; and the mesh's middle. Places are measured from the file's origin.
pub(crate) fn distance_field(mesh: &[Triangle], resolution: u32) -> Vec<f32> {
    let corners = || mesh.iter().flatten().copied();
    let (low, high) = (corners().fold(Vec3::MAX, Vec3::min), corners().fold(Vec3::MIN, Vec3::max));
    let cell = (high - low).max_element() / resolution as f32;
    let corner = low - MARGIN * cell;
    let counts = ((high - corner) / cell + MARGIN).ceil().as_ivec3() + 1;
    let in_cells: Vec<_> = mesh.iter().map(|triangle| triangle.map(|at| (at - corner) / cell)).collect();

    let mut grid = Grid { counts, nearest: vec![(f32::MAX, usize::MAX); counts.element_product() as usize] };
    grid.measure(&in_cells);
    let header = [
        corner.extend(cell),
        counts.as_vec3().extend(0.0),
        ((high - low) / 2.0).extend(0.0),
        low.midpoint(high).extend(0.0),
    ];
    let distances = grid.nearest.iter().zip(grid.insides(&in_cells));
    let distances =
        distances.map(|(&(distance, _), is_inside)| cell * if is_inside { -distance } else { distance });
    header.iter().flat_map(|row| row.to_array()).chain(distances).collect()
}

struct Grid {
    counts: IVec3,
    /// Each point's distance, in cells, and the triangle that is so near.
    nearest: Vec<(f32, usize)>,
}

fn points_between(low: IVec3, high: IVec3) -> impl DoubleEndedIterator<Item = IVec3> {
    (low.z..=high.z).flat_map(move |z| {
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec3::new(x, y, z)))
    })
}

fn bounds([a, b, c]: &Triangle) -> (IVec3, IVec3) {
    (a.min(*b).min(*c).floor().as_ivec3(), a.max(*b).max(*c).ceil().as_ivec3())
}

fn distance_to(&[a, b, c]: &Triangle, point: Vec3) -> f32 {
    let normal = (b - a).cross(c - a);
    let edges = [(a, b), (b, c), (c, a)];
    if edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) > 0.0) {
        return (point - a).dot(normal.normalize_or_zero()).abs();
    }
    let to_edge = |(from, to): (Vec3, Vec3)| {
        let along = (point - from).dot(to - from) / (to - from).length_squared().max(f32::MIN_POSITIVE);
        point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
    };
    edges.into_iter().map(to_edge).fold(f32::MAX, f32::min)
}

impl Grid {
    fn index(&self, point: IVec3) -> usize {
        ((point.z * self.counts.y + point.y) * self.counts.x + point.x) as usize
    }

    fn offer(&mut self, mesh: &[Triangle], point: IVec3, triangle: usize) {
        let (index, distance) = (self.index(point), distance_to(&mesh[triangle], point.as_vec3()));
        if distance < self.nearest[index].0 {
            self.nearest[index] = (distance, triangle);
        }
    }

    /// Exact beside the triangles. Sweeps then offer each point the nearest triangles of its neighbours.
    fn measure(&mut self, mesh: &[Triangle]) {
        for (index, triangle) in mesh.iter().enumerate() {
            let (low, high) = bounds(triangle);
            points_between(low.max(IVec3::ZERO), high.min(self.counts - 1))
                .for_each(|point| self.offer(mesh, point, index));
        }
        let points: Vec<_> = points_between(IVec3::ZERO, self.counts - 1).collect();
        for way in [1, -1, 1, -1] {
            for step in 0..points.len() {
                let at = if way > 0 { step } else { points.len() - 1 - step };
                for axis in IVec3::AXES {
                    let (distance, triangle) = self.nearest
                        [self.index((points[at] - way * axis).clamp(IVec3::ZERO, self.counts - 1))];
                    if distance < f32::MAX && self.nearest[at].1 != triangle {
                        self.offer(mesh, points[at], triangle);
                    }
                }
            }
        }
    }

    /// For each line of the grid along an axis, by its first point: where triangles cross it, and which way they face.
    fn crossings(&self, mesh: &[Triangle], axis: usize) -> Vec<(usize, f32, i32)> {
        let mut crossings = Vec::new();
        for triangle in mesh {
            let turned = triangle.map(|at| [at.yzx(), at.zxy(), at][axis].as_dvec3());
            let (mut low, mut high) = bounds(triangle);
            (low[axis], high[axis]) = (0, 0);
            for start in points_between(low.max(IVec3::ZERO), high.min(self.counts - 1)) {
                let line = [start.yzx(), start.zxy(), start][axis].as_dvec3().xy();
                let [a, b, c] = turned.map(|at| at.xy() - line);
                let weights = glam::dvec3(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
                if weights.min_element() > 0.0 || weights.max_element() < 0.0 {
                    let along = weights.dot(turned.map(|at| at.z).into()) / weights.element_sum();
                    crossings.push((self.index(start), along as f32, weights.x.signum() as i32));
                }
            }
        }
        crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        crossings
    }

    /// A point is inside if the mesh winds round it, seen from both sides, along two of the three axes.
    fn insides(&self, mesh: &[Triangle]) -> Vec<bool> {
        let mut votes = vec![0u8; self.nearest.len()];
        let mut crossed = Vec::new();
        for axis in 0..3 {
            let stride = self.index(IVec3::AXES[axis]);
            for line in self.crossings(mesh, axis).chunk_by(|a, b| a.0 == b.0) {
                let (total, mut winding) = (line.iter().map(|crossing| crossing.2).sum::<i32>(), 0);
                for (at, &(start, along, facing)) in line.iter().enumerate() {
                    winding += facing;
                    let point = |step: usize| start + stride * step.min(self.counts[axis] as usize - 1);
                    crossed.push([point(along as usize), point(along as usize + 1)]);
                    if winding != 0
                        && winding != total
                        && let Some(next) = line.get(at + 1)
                    {
                        (along as usize + 1..=next.1 as usize).for_each(|step| votes[point(step)] += 1);
                    }
                }
            }
        }
        let mut insides: Vec<_> = votes.iter().map(|&votes| votes >= 2).collect();
        // A surface between two points that are both outside would be lost, so the nearer is made solid.
        for [a, b] in crossed.into_iter().filter(|ends| ends.iter().all(|&end| votes[end] < 2)) {
            insides[if self.nearest[a].0 < self.nearest[b].0 { a } else { b }] = true;
        }
        insides
    }
}
