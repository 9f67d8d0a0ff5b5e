// What roughens the surface.
import spume::waves::Statistics;

// Close up, ripples are separate glints and not a blur, so only this share of their slopes roughens the surface.
const NEAR_RIPPLE_SHARE = 0.03;

// The variance of the slopes that a footprint is too wide to show.
fn unseen_slopes(sea: Statistics, footprint: f32) -> f32 {
    return sea.lost.slope + sea.ripple_slope * mix(NEAR_RIPPLE_SHARE, 1.0, smoothstep(0.0, 1.0, footprint));
}
