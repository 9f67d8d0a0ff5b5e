//! A mesh as signed distances on a grid. Open sheets and parts thinner than a cell come out solid.

use glam::{IVec3, Vec3, Vec3Swizzles, Vec4};

use super::triangles::{Triangle, box_of};

/// The empty cells round the mesh. It is not a whole number, so that faces of boxes miss the grid's lines.
const MARGIN: Vec3 = Vec3::new(2.513_7, 2.527_1, 2.491_3);

pub(crate) struct DistanceField {
    /// The grid's corner and its cell size; its counts of points; half the mesh's size; and the mesh's middle. Places are
    /// measured from the file's origin.
    pub header: [Vec4; 4],
    /// X runs fastest.
    pub distances: Vec<f32>,
    /// To what displaces water, in cells: an open hull counts as filled, and a sheet as nothing.
    pub hull_distances: Vec<f32>,
}

/// `up` is the axis that points up.
pub(crate) fn distance_field(mesh: &[Triangle], resolution: u32, up: usize) -> DistanceField {
    let (low, high) = box_of(mesh);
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
    let crossings = [0, 1, 2].map(|axis| grid.crossings(&in_cells, axis));
    let (enclosed, solid) = grid.insides(&crossings);
    let signed = |(&(distance, _), is_inside): (&(f32, usize), bool)| {
        cell * if is_inside { -distance } else { distance }
    };
    DistanceField {
        header,
        distances: grid.nearest.iter().zip(solid).map(signed).collect(),
        hull_distances: grid.hull_distances(&crossings, enclosed, up),
    }
}

/// Where a triangle crosses a line of the grid: the line's first point, how far along it, and which way the triangle faces.
type Crossing = (usize, f32, i32);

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

    /// Of the lines along an axis, in order.
    fn crossings(&self, mesh: &[Triangle], axis: usize) -> Vec<Crossing> {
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

    /// A point is inside if the mesh winds round it, seen from both sides, along two of the three axes. The second
    /// list adds the points that stand for thin parts.
    fn insides(&self, crossings: &[Vec<Crossing>; 3]) -> (Vec<bool>, Vec<bool>) {
        let mut votes = vec![0u8; self.nearest.len()];
        let mut crossed = Vec::new();
        for (axis, crossings) in crossings.iter().enumerate() {
            let stride = self.index(IVec3::AXES[axis]);
            for line in crossings.chunk_by(|a, b| a.0 == b.0) {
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
        let enclosed: Vec<_> = votes.iter().map(|&votes| votes >= 2).collect();
        let mut insides = enclosed.clone();
        // A surface between two points that are both outside would be lost, so the nearer is made solid.
        for [a, b] in crossed.into_iter().filter(|ends| ends.iter().all(|&end| votes[end] < 2)) {
            insides[if self.nearest[a].0 < self.nearest[b].0 { a } else { b }] = true;
        }
        (enclosed, insides)
    }

    /// Water is also kept from a point that has a floor under it and walls on three of its four sides, as in a boat with
    /// an open stern, or a roof and all four walls, as in a hull with no bottom. A crack spoils only the lines through it.
    fn hull_distances(
        &self,
        crossings: &[Vec<Crossing>; 3],
        mut is_inside: Vec<bool>,
        up: usize,
    ) -> Vec<f32> {
        let strides = IVec3::AXES.map(|axis| self.index(axis));
        let mut walls = vec![0u8; is_inside.len()];
        let mut has_floor = vec![false; is_inside.len()];
        let mut has_roof = has_floor.clone();
        for (axis, crossings) in crossings.iter().enumerate() {
            for line in crossings.chunk_by(|a, b| a.0 == b.0) {
                let ((start, first, _), (_, last, _)) = (line[0], line[line.len() - 1]);
                for step in 0..self.counts[axis] as usize {
                    let (point, is_past_first, is_before_last) =
                        (start + strides[axis] * step, step as f32 > first, (step as f32) < last);
                    if axis == up {
                        has_floor[point] = is_past_first;
                        has_roof[point] = is_before_last;
                    } else {
                        walls[point] += u8::from(is_past_first) + u8::from(is_before_last);
                    }
                }
            }
        }
        for (point, is_inside) in is_inside.iter_mut().enumerate() {
            *is_inside |= (has_floor[point] && walls[point] >= 3) || (has_roof[point] && walls[point] == 4);
        }

        // Inner walls are no part of the hull's outside, and the lid of an open one has no triangles to be near to.
        // The grid's margin is never inside, so a point that is has all its neighbours.
        let mut distances: Vec<_> = self.nearest.iter().map(|&(distance, _)| distance).collect();
        for point in (0..is_inside.len()).filter(|&point| is_inside[point]) {
            let neighbours = strides.into_iter().flat_map(|stride| [point - stride, point + stride]);
            let mut depth = distances[point].max(1.0);
            for outside in neighbours.filter(|&neighbour| !is_inside[neighbour]) {
                distances[outside] = distances[outside].min(1.0);
                depth = distances[point].min(1.0);
            }
            distances[point] = -depth;
        }
        distances
    }
}
