// What a dynamic body keeps from tick to tick, and its pose between ticks.
import package::bodies::rotation::rotated;
import package::bodies::steering::{Steering, turn_of};
import spume::math::TICK_SECONDS;

// The rigid body that the water pushes. A steered one sways and surges only in `velocity`, which never moves it: that
// keeps the steering from adding any roll of its own.
struct Rigid {
    // Its middle is at their sum. The first is whole metres, so that far from the origin the second still shows a slow drift.
    coarse: vec3f,
    fine: vec3f,
    turn: mat3x3f,
    // Of its centre of mass, over the coming tick.
    velocity: vec3f,
    spin: vec3f,
    // A steered body's pitch and roll, in degrees.
    tilt: vec2f,
}

// How a steered body moves along X and Z, in m/s.
struct Way {
    // Over the last tick, even if that was a jump.
    measured: vec2f,
    // The last that was no jump.
    velocity: vec2f,
    smoothed: vec2f,
}

// What other nodes see. For a steered body it has the steering's own pitch and roll, and the lift that speed gives.
struct Shown {
    // Its origin's Y, and its X and Z from those of the steering; and how fast they change.
    offset: vec3f,
    offset_rate: vec3f,
    turn: mat3x3f,
    // What a steered body adds to the steering's pitch and roll, in degrees, and how fast that changes.
    tilt: vec2f,
    tilt_rate: vec2f,
    // Of its middle, over the last tick.
    velocity: vec3f,
    spin: vec3f,
}

struct State {
    // 0 until it has been put in the water.
    is_launched: u32,
    // The time of the tick.
    whole_seconds: i32,
    fraction: f32,
    asked: Steering,
    rigid: Rigid,
    way: Way,
    shown: Shown,
    // The mean level of the water round it, and the added mass of its waterplane.
    level: f32,
    waterplane_mass: f32,
}

// Whether the body must start afresh: it is new, or it drifts and has been given another place to start from.
fn needs_launch(asked: Steering) -> bool {
    let last = read::state.asked;
    let is_moved = any(asked.untravelled != last.untravelled) || (!wired::rotation && any(asked.angles != last.angles));
    return read::state.is_launched == 0u || asked.is_steered != last.is_steered || (asked.is_steered == 0u && is_moved);
}

// Waves and paths move on between ticks, so a body is carried on too, or it would judder against them.
fn since_tick() -> f32 {
    let whole = f32(engine::clock.whole_seconds - read::state.whole_seconds);
    return clamp(whole + (engine::clock.fraction - read::state.fraction), 0.0, TICK_SECONDS);
}

fn origin_over(track: vec2f) -> vec3f {
    return vec3f(track.x, 0.0, track.y) + read::state.shown.offset + since_tick() * read::state.shown.offset_rate;
}

// The camera may follow this, so it reads no derived buffer: any node may ask for it, in any order.
fn origin_now(asked: Steering) -> vec3f {
    if needs_launch(asked) {
        return asked.position;
    }
    return origin_over(asked.position.xz);
}

// The same for a steered body, with its track carried on from the last tick.
fn origin_from_state() -> vec3f {
    return origin_over(read::state.asked.position.xz + since_tick() * read::state.way.velocity);
}

fn turn_now(asked: Steering) -> mat3x3f {
    let shown = read::state.shown;
    if needs_launch(asked) {
        return turn_of(asked.angles);
    }
    if asked.is_steered == 1u {
        return turn_of(asked.angles + vec3f(0.0, shown.tilt + since_tick() * shown.tilt_rate));
    }
    return rotated(shown.turn, since_tick() * shown.spin);
}
