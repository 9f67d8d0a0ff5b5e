// A scroll that survives the scene's loop, and stays smooth however late it is.
//
// No useful speed would come round in one loop, so near the end it fades into a second copy that is one loop behind.
//
// With no loop, the distance grows until a tick's step is lost in the rounding of a 32-bit coordinate. Before that,
// the scroll begins to replay one lap of its travel, and fades from the end of each lap into the start of the next.

// The share of the loop after which the fade begins.
const LOOP_FADE_FROM = 0.6;
// The scroll is its speed times the time for at least this long, which `seconds()` holds to a millisecond.
const MIN_SECONDS_BEFORE_LAPS = 16384;
// A lap lasts a power of two seconds, so that its start is exact: the first from 2¹¹ that covers this many metres.
const MIN_LAP_METRES = 256.0;
const MIN_LAP_POWER = 11.0;
const MAX_LAP_POWER = 28.0;
const LAP_FADE_SECONDS = 16.0;

struct Scroll {
    // How long each copy has been moving, in seconds.
    times: vec2f,
    weights: vec2f,
    copies: u32,
}

fn cross_fade(from_time: f32, to_time: f32, fade: f32) -> Scroll {
    return Scroll(vec2f(from_time, to_time), vec2f(1.0 - fade, fade), select(1u, 2u, fade > 0.0));
}

fn looped_scroll(period: f32) -> Scroll {
    let turns = cycle(1.0 / period);
    return cross_fade(period * turns, period * (turns - 1.0), smoothstep(LOOP_FADE_FROM, 1.0, turns));
}

// The start of the lap that is played in place of the one that starts at `start`, in seconds.
// It is the second lap from time 0, so what has scrolled away stays away.
fn played_start(start: i32, lap_seconds: i32) -> i32 {
    let horizon = max(MIN_SECONDS_BEFORE_LAPS, 2 * lap_seconds);
    if start >= horizon {
        return lap_seconds;
    }
    return select(start, -2 * lap_seconds, start < -horizon);
}

fn endless_scroll(speed: f32) -> Scroll {
    let lap_power = clamp(ceil(log2(MIN_LAP_METRES / speed)), MIN_LAP_POWER, MAX_LAP_POWER);
    let lap_seconds = 1 << u32(lap_power);
    let start = engine::clock.whole_seconds & -lap_seconds;
    let into_lap = engine::clock.whole_seconds - start;
    let now = played_start(start, lap_seconds) + into_lap;
    let carried_on = played_start(start - lap_seconds, lap_seconds) + lap_seconds + into_lap;
    let fraction = engine::clock.fraction;
    let last_lap_share = 1.0 - smoothstep(0.0, LAP_FADE_SECONDS, f32(into_lap) + fraction);
    return cross_fade(f32(now) + fraction, f32(carried_on) + fraction, select(last_lap_share, 0.0, carried_on == now));
}

// `velocity` is in m/s.
fn scroll(velocity: vec2f) -> Scroll {
    let speed = length(velocity);
    if speed == 0.0 {
        return cross_fade(0.0, 0.0, 0.0);
    }
    if scene::loop_seconds() > 0.0 {
        return looped_scroll(scene::loop_seconds());
    }
    return endless_scroll(speed);
}
