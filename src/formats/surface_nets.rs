//! A mesh of quads from signed distances on a grid, by naive surface nets (after Gibson 1998).

use glam::{UVec3, Vec3, Vec4};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(crate) struct Net {
    /// In cells from the first sample.
    pub points: Vec<Vec3>,
    pub colors: Vec<Vec3>,
    /// Anticlockwise, seen from outside.
    pub quads: Vec<[u32; 4]>,
}

/// `samples` is a cube of colours and distances, X fastest. Those on its faces must lie outside.
pub(crate) fn surface_net(samples: &[Vec4], side: u32) -> Net {
    let at = |place: UVec3| samples[((place.z * side + place.y) * side + place.x) as usize];
    let places =
        (0..side.pow(3)).map(|index| UVec3::new(index % side, index / side % side, index / side / side));

    // Each edge that the surface crosses joins the four cells round it, whose points are the means of their crossings.
    let (mut net, mut cells, mut crossings) = (Net::default(), FxHashMap::default(), Vec::new());
    for start in places.filter(|place| place.min_element() > 0 && place.max_element() < side - 1) {
        for axis in 0..3 {
            let [along, first, second] = [0, 1, 2].map(|turn| UVec3::AXES[(axis + turn) % 3]);
            // An edge is taken from its inside end.
            for (end, is_forwards) in [(start + along, true), (start - along, false)] {
                let (inside, outside) = (at(start), at(end));
                if !(inside.w < 0.0 && outside.w >= 0.0) {
                    continue;
                }
                let crossing = start.as_vec3().lerp(end.as_vec3(), inside.w / (inside.w - outside.w));
                let low = start.min(end);
                let mut quad = [low - first - second, low - second, low, low - first].map(|cell| {
                    let point = *cells.entry(cell).or_insert_with(|| {
                        net.points.push(Vec3::ZERO);
                        net.colors.push(inside.truncate());
                        crossings.push(0.0);
                        net.points.len() - 1
                    });
                    net.points[point] += crossing;
                    crossings[point] += 1.0;
                    point as u32
                });
                if !is_forwards {
                    quad.reverse();
                }
                net.quads.push(quad);
            }
        }
    }
    net.points.iter_mut().zip(crossings).for_each(|(point, count): (_, f32)| *point /= count);
    net
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_net_of_a_sphere_faces_outwards_and_holds_its_volume() {
        let (side, radius, middle) = (24u32, 9.3, Vec3::splat(11.4));
        let place = |index: u32| UVec3::new(index % side, index / side % side, index / side / side).as_vec3();
        let samples: Vec<_> =
            (0..side.pow(3)).map(|it| Vec3::ONE.extend(place(it).distance(middle) - radius)).collect();
        let net = surface_net(&samples, side);
        let signed_volume = |quad: &[u32; 4]| {
            let [a, b, c, d] = quad.map(|corner| net.points[corner as usize] - middle);
            (a.dot(b.cross(c)) + a.dot(c.cross(d))) / 6.0
        };
        let share = net.quads.iter().map(signed_volume).sum::<f32>()
            / (4.0 / 3.0 * std::f32::consts::PI * radius.powi(3));
        assert!((share - 1.0).abs() < 0.02, "{share}");
    }
}
