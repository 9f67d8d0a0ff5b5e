//! Signs that a model is not in the units or the axes that it is being read in.
//!
//! A vessel is its own mirror image from side to side, and in no other way. So the centroid of its surface lies in the
//! middle of its box across the beam alone.

use glam::{DVec3, Vec3, Vec3Swizzles};

use crate::formats::triangles::{Triangle, area_vector, box_of};

/// In metres. The longest ship that has been built was 458.
const LONGEST_SHIP: f32 = 460.0;
/// A centroid that is within the first share of the box from its middle shows symmetry, and one past the second shows none.
const SYMMETRIC: f32 = 0.004;
const LOPSIDED: f32 = 0.012;
/// A vessel is at least this many beams long.
const LEAST_SLENDERNESS: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Misfit {
    /// In the file's units.
    Huge { length: f32 },
    /// What should be up is along Z.
    OnItsSide,
    /// It is upright, and points along Z.
    Athwart,
}

pub(super) fn find(triangles: &[Triangle], is_z_up: bool) -> Vec<Misfit> {
    let (low, high) = box_of(triangles);
    let (mut area, mut moment) = (0.0, DVec3::ZERO);
    for &triangle in triangles {
        let own = area_vector(triangle).length();
        area += own;
        moment += own * triangle.iter().sum::<Vec3>().as_dvec3() / 3.0;
    }
    let upright = |vector: Vec3| if is_z_up { vector.xzy() } else { vector };
    let size = upright(high - low);
    let offset = upright((moment / area).as_vec3() - low.midpoint(high)).abs() / size;

    // Whether it is a vessel with its beam, its length and its height along these axes.
    let fits = |[beam, length, height]: [usize; 3]| {
        offset[beam] < SYMMETRIC && offset[height] > LOPSIDED && size[length] > LEAST_SLENDERNESS * size[beam]
    };
    let [x, y, z] = [0, 1, 2];
    let mut misfits = Vec::new();
    if size.max_element() > LONGEST_SHIP {
        misfits.push(Misfit::Huge { length: size.max_element() });
    }
    // A rig may be taller than its hull is long, but not by much.
    let stands_on_end = fits([x, y, z]) && size.y > 1.5 * size.z;
    if fits([y, x, z]) || stands_on_end {
        misfits.push(Misfit::OnItsSide);
    } else if fits([x, z, y]) {
        misfits.push(Misfit::Athwart);
    }
    misfits
}
