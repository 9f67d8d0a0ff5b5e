//! Time, in a form that 32-bit shaders can keep exact for days.

use crate::Error;

const TICKS_PER_SECOND: f64 = 60.0;
/// Keeps a time such as 0.1 s from falling just short of its tick or frame.
pub(crate) const ROUNDING_MARGIN: f64 = 1e-6;

/// Whole seconds must fit an `i32`.
pub const MAX_SECONDS: f64 = 2e9;

/// How many different times the commands of one submit may visit. Each has a slot of its own in the clock's buffer,
/// since all of a queue's writes land before the submit starts.
pub const CLOCK_SLOTS: u32 = 4096;

/// The tick whose state holds at a time.
pub fn tick_at(seconds: f64) -> i64 {
    (seconds * TICKS_PER_SECOND + ROUNDING_MARGIN).floor() as i64
}

/// The time at which a tick begins.
pub fn seconds_at(tick: i64) -> f64 {
    tick as f64 / TICKS_PER_SECOND
}

pub(crate) fn require_in_range(seconds: f64) -> Result<(), Error> {
    if (-MAX_SECONDS..=MAX_SECONDS).contains(&seconds) {
        return Ok(());
    }
    Err(Error::invalid("the time", format!("{seconds} is outside the limit of ±{MAX_SECONDS} s")))
}

/// The words of `Clock` in `spume/prelude.wgsl`.
pub(crate) fn clock_words(seconds: f64, loop_seconds: f64) -> [u32; 4] {
    let whole = seconds.floor();
    let turn = if loop_seconds > 0.0 { (seconds / loop_seconds).rem_euclid(1.0) } else { 0.0 };
    let turn = (turn * 2f64.powi(32)).round() as u64;
    [(seconds as f32).to_bits(), whole as i32 as u32, ((seconds - whole) as f32).to_bits(), turn as u32]
}
