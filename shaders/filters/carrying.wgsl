// Carries a pattern's coordinates with a flow (after Neyret 2003), for a producer's output `carried`.
//
// That holds two offsets in metres, as XY and ZW. Each leads from a point to where its water was when that offset was
// last renewed. They are renewed in turn, each at the moment when it has no weight. The period is fixed, so a producer
// and a Material always agree on it, and any two producers' offsets can be added or mixed.

import spume::math::{TAU, TICK_SECONDS, finite_or_zero};

// How long an offset lives, in seconds. More draws longer filaments.
const CARRY_SECONDS = 3.0;
// Where a flow has strained the pattern by more than the first, the offsets diffuse, and in full from the second. So a
// fast eddy or a bore neither winds it up without end nor folds it.
const SLIP_START = 1.0;
const SLIP_END = 3.0;
// The pattern may be stretched until an area of it is this share of the water's, and slips in full by then.
const MIN_AREA = 0.25;
// The share of the way to its neighbours' mean that an offset goes in a tick of full slip.
const MAX_SLIP = 0.8;

// How far each is through its life, from 0 to 1.
fn carried_turns() -> vec2f {
    return fract(cycle(1.0 / CARRY_SECONDS) + vec2f(0.0, 0.5));
}

// They sum to 1.
fn carried_weights() -> vec2f {
    return 0.5 - 0.5 * cos(TAU * carried_turns());
}

// Last tick's offsets, from where the water has come, and a texel to each side of that.
struct Upstream {
    middle: vec4f,
    before_x: vec4f,
    after_x: vec4f,
    before_z: vec4f,
    after_z: vec4f,
}

// From 0 to 1, for an offset with these derivatives along X and Z.
fn slip(along_x: vec2f, along_z: vec2f) -> f32 {
    let strain = sqrt(dot(along_x, along_x) + dot(along_z, along_z));
    let area = (1.0 + along_x.x) * (1.0 + along_z.y) - along_x.y * along_z.x;
    return MAX_SLIP * max(smoothstep(SLIP_START, SLIP_END, strain), 1.0 - smoothstep(MIN_AREA, 2.0 * MIN_AREA, area));
}

// A tick later: o(x) = o(x - u dt) - u dt. `velocity` is in m/s, and `texel` in metres.
fn carry(last: Upstream, velocity: vec2f, texel: f32) -> vec4f {
    let along_x = (last.after_x - last.before_x) / (2.0 * texel);
    let along_z = (last.after_z - last.before_z) / (2.0 * texel);
    let slips = vec2f(slip(along_x.xy, along_z.xy), slip(along_x.zw, along_z.zw));
    let around = 0.25 * (last.before_x + last.after_x + last.before_z + last.after_z);
    let moved = mix(last.middle, around, slips.xxyy) - velocity.xyxy * TICK_SECONDS;
    // One and a half ticks, so that rounding never lets a renewal pass.
    let is_renewed = carried_turns() < vec2f(1.5 * TICK_SECONDS * loop_frequency(1.0 / CARRY_SECONDS));
    return select(finite_or_zero(moved), vec4f(), is_renewed.xxyy);
}
