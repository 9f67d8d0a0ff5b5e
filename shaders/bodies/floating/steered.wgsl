// A dynamic body whose track and heading are given. The water sets only its heave, pitch and roll.
import package::bodies::floating::hull::Hull;
import package::bodies::floating::state::{Rigid, Shown, State, Way};
import package::bodies::rotation::rotation_between;
import package::bodies::steering::{Steering, turn_of};
import spume::math::{GRAVITY, TICK_SECONDS, turning};

// Steering whose velocity changes by this much in one tick, in m/s, has jumped.
const JUMP_SPEED = 60.0;
// The time constant, in seconds, with which the hull's trim follows its speed.
const TRIM_SECONDS = 0.7;
// The Froude numbers, v / √(g × length), between which the bow rises as the hull climbs its own bow wave, and between
// which the hull then comes up onto the plane.
const HUMP = vec2f(0.3, 0.8);
const PLANING = vec2f(0.6, 1.6);
// On the plane it keeps this share of `bow_lift`. It rises by this share of its mean draft, or less if `bow_lift` is
// small: by no more than that angle lifts a point this share of the length away.
const PLANING_TRIM = 0.6;
const PLANING_RISE = 0.5;
const PLANING_LEVER = 0.25;

fn measured_velocity(asked: Steering, last: Steering) -> vec2f {
    // The product rule, for a `velocity` that is itself animated.
    let moved = asked.untravelled - last.untravelled + (asked.travel - last.travel) * seconds();
    return last.travel.xz + moved.xz / TICK_SECONDS;
}

// Two ticks alike are no jump, however fast they are.
fn is_jump(measured: vec2f, last: Way) -> bool {
    return min(distance(measured, last.velocity), distance(measured, last.measured)) > JUMP_SPEED;
}

fn next_way(measured: vec2f, last: Way) -> Way {
    let velocity = select(measured, last.velocity, is_jump(measured, last));
    return Way(measured, velocity, mix(last.smoothed, velocity, TICK_SECONDS / TRIM_SECONDS));
}

// A tick later. Its spin keeps only pitch and roll, whose axes are at right angles however far it has tilted.
fn steered_on(last: Rigid, last_heading: f32, asked: Steering, hull: Hull) -> Rigid {
    let last_side = turning(last_heading)[1];
    let rates = vec2f(dot(last.spin.xz, last_side), dot(last.spin, last.turn[0]));
    var rigid = last;
    rigid.tilt += degrees(rates) * TICK_SECONDS;
    rigid.tilt -= 360.0 * round(rigid.tilt / 360.0);
    rigid.turn = turn_of(vec3f(asked.angles.x, rigid.tilt));
    let level = turn_of(vec3f(asked.angles.x, 0.0, 0.0));
    rigid.spin = rates.x * level[2] + rates.y * rigid.turn[0];

    let height = last.fine.y + last.velocity.y * TICK_SECONDS - ((rigid.turn - last.turn) * hull.center_of_mass).y;
    let offset = level * (hull.middle + hull.center_of_mass) - rigid.turn * hull.center_of_mass;
    rigid.coarse = vec3f(asked.position.x, last.coarse.y + round(height), asked.position.z);
    rigid.fine = vec3f(offset.x, height - round(height), offset.z);
    return rigid;
}

// What speed does to a hull: degrees of trim by the stern, and metres of rise.
struct Running {
    trim: f32,
    rise: f32,
}

fn running(way: Way, heading: f32, hull: Hull) -> Running {
    let whole_length = hull.extent.high.x - hull.extent.low.x;
    let froude = dot(way.smoothed, turning(heading)[0]) / sqrt(GRAVITY * whole_length);
    let planing = smoothstep(PLANING.x, PLANING.y, froude);
    return Running(
        input::bow_lift() * smoothstep(HUMP.x, HUMP.y, froude) * mix(1.0, PLANING_TRIM, planing),
        planing * min(PLANING_RISE * hull.mean_draft, PLANING_LEVER * whole_length * radians(input::bow_lift())),
    );
}

// Banking and trim are added to what the water does, and the water does not feel them, so no speed can upset the hull.
fn steered_shown(state: State, last: Shown, hull: Hull, is_launch: bool) -> Shown {
    let angles = state.asked.angles;
    let run = running(state.way, angles.x, hull);
    var shown = Shown();
    shown.tilt = state.rigid.tilt + vec2f(run.trim, 0.0);
    shown.turn = turn_of(angles + vec3f(0.0, shown.tilt));
    // The origin keeps to the track. If that lies outside the hull, the nearest point of the hull does.
    let to_pivot = hull.middle + clamp(-hull.middle, hull.extent.low, hull.extent.high);
    shown.offset = (turn_of(angles) - shown.turn) * to_pivot;
    // It banks about its waterline.
    let flotation = vec3f(hull.center_of_mass.x, min(hull.waterline, hull.extent.high.y), hull.center_of_mass.z);
    let height = state.rigid.fine.y + (state.rigid.turn * flotation).y + run.rise - (shown.turn * (hull.middle + flotation)).y;
    shown.offset.y = state.rigid.coarse.y + height;

    if !is_launch {
        let tilted = shown.tilt - last.tilt;
        shown.tilt_rate = (tilted - 360.0 * round(tilted / 360.0)) / TICK_SECONDS;
        shown.offset_rate = (shown.offset - last.offset) / TICK_SECONDS;
        shown.spin = rotation_between(last.turn, shown.turn) / TICK_SECONDS;
    }
    let way = vec3f(state.way.velocity.x, 0.0, state.way.velocity.y);
    shown.velocity = way + shown.offset_rate + cross(shown.spin, shown.turn * hull.middle);
    return shown;
}
