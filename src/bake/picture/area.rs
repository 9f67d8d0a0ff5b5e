//! Where a baked picture's patch lies.

use glam::Vec2;

use crate::compile::Site;

/// Round a place that has no region of its own, such as a wake, in metres.
const USUAL_SIZE: f32 = 160.0;
/// A region is widened on each side by this share of its length, so that it is blended outside itself.
const MARGIN: f32 = 0.2;
/// In metres. Any more, and its texels would be too coarse for foam.
const MAX_SIZE: f32 = 400.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    pub center: Vec2,
    pub size: Vec2,
}

impl Area {
    /// The smallest region of those that shape the waves, or else of any, since that has the finest detail. `None` if none has one.
    pub(super) fn round(sites: &[Site], target: Vec2) -> Option<Self> {
        let regions = sites.iter().filter_map(|site| Some((site.shapes_waves, site.region?)));
        let order =
            |(shapes_waves, [_, size]): &(bool, [Vec2; 2])| (!shapes_waves, size.element_product() as u64);
        let (_, [center, size]) = regions.min_by_key(order)?;
        let whole = size.abs() + 2.0 * MARGIN * size.abs().max_element();
        let size = whole.clamp(Vec2::ONE, Vec2::splat(MAX_SIZE));
        let play = (whole - size).max(Vec2::ZERO) / 2.0;
        Some(Self { center: target.clamp(center - play, center + play), size })
    }

    pub(super) fn usual(target: Vec2) -> Self {
        Self { center: target, size: Vec2::splat(USUAL_SIZE) }
    }
}
