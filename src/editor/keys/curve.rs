//! The value between keys. It must agree with `shaders/maths/interpolate.wgsl`, which names the sources.

use glam::Vec2;

fn secant(start: Vec2, end: Vec2) -> f32 {
    if end.x > start.x { (end.y - start.y) / (end.x - start.x) } else { 0.0 }
}

fn tangent(before: f32, after: f32) -> f32 {
    if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
}

/// `keys` are pairs of seconds and values, in order. `ease_at` is given a key's time.
pub(super) fn value_at(keys: &[Vec2], seconds: f32, is_smooth: bool, ease_at: impl Fn(f32) -> f32) -> f32 {
    let Some(last) = keys.len().checked_sub(1) else { return 0.0 };
    let first = keys.partition_point(|key| key.x <= seconds).saturating_sub(1);
    let [before, low, high, after] =
        [first.saturating_sub(1), first, first + 1, first + 2].map(|it| keys[it.min(last)]);
    let (width, own) = (high.x - low.x, secant(low, high));
    let t = if width > 0.0 { ((seconds - low.x) / width).clamp(0.0, 1.0) } else { 0.0 };
    let rounded = Vec2::new(tangent(secant(before, low), own), tangent(own, secant(high, after)));
    let slopes = if is_smooth { rounded } else { Vec2::splat(own) }
        * (1.0 - Vec2::new(ease_at(low.x), ease_at(high.x)));
    let bend = width * t * (1.0 - t) * ((1.0 - t) * slopes.x - t * slopes.y);
    low.y + (high.y - low.y) * t * t * (3.0 - 2.0 * t) + bend
}
