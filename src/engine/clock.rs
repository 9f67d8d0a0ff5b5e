//! Time, in a form that 32-bit shaders can keep exact for days.

pub(crate) const TICKS_PER_SECOND: f64 = 60.0;

/// Whole seconds must fit an `i32`.
pub(crate) const MAX_SECONDS: f64 = 2e9;

/// The tick whose state holds at a time. The small margin keeps 0.1 s from falling short of tick 6.
pub(crate) fn tick_at(seconds: f64) -> i64 {
    (seconds * TICKS_PER_SECOND + 1e-6).floor() as i64
}

pub(crate) fn seconds_at(tick: i64) -> f64 {
    tick as f64 / TICKS_PER_SECOND
}

/// The words of `Clock` in `spume/prelude.wgsl`.
pub(super) fn clock_words(seconds: f64, loop_seconds: f64) -> [u32; 4] {
    let whole = seconds.floor();
    let turn = if loop_seconds > 0.0 { (seconds / loop_seconds).rem_euclid(1.0) } else { 0.0 };
    let turn = (turn * 2f64.powi(32)).round() as u64;
    [(seconds as f32).to_bits(), whole as i32 as u32, ((seconds - whole) as f32).to_bits(), turn as u32]
}
