// The Path node: travels along straight lines between points, with the corners rounded.
import package::bodies::pace::{is_steady, progress_at, time_to};
import package::scene::clock::position_now;
import spume::math::GRAVITY;

// How many places on the path are averaged to round a corner. More makes the turn smoother.
const TAPS = 32;
// With no rounding the taps give no direction, so this much of the leg's own is always added.
const LEG_WEIGHT = 1e-4;
// The least `rounding` that turns are worked out for, in metres.
const MIN_ROUNDING = 1e-3;

// The node's outputs.
struct Travel {
    position: vec3f,
    speed: f32,
    rotation: vec3f,
}

struct OnPath {
    position: vec3f,
    tangent: vec3f,
}

fn legs() -> u32 {
    return select(max(input::points::length(), 1u) - 1u, input::points::length(), input::closed());
}

fn leg(index: u32) -> vec3f {
    return input::points::at((index + 1u) % max(input::points::length(), 1u)) - input::points::at(index);
}

// An open path carries straight on past its ends.
fn along(metres: f32, whole: f32) -> OnPath {
    var left = select(metres, metres - whole * floor(metres / whole), input::closed());
    var found = OnPath(input::points::at(0u), vec3f(1.0, 0.0, 0.0));
    var is_first = true;
    for (var index = 0u; index < legs(); index++) {
        let span = length(leg(index));
        if span > 0.0 && (left >= 0.0 || is_first) {
            found = OnPath(input::points::at(index) + leg(index) * left / span, leg(index) / span);
            is_first = false;
        }
        left -= span;
    }
    return found;
}

// How far along the straight lines it is, and how fast that changes.
struct Run {
    metres: f32,
    speed: f32,
}

fn run_now(whole: f32) -> Run {
    let speed = input::speed();
    var run = Run(position_now(vec3f(input::start()), vec3f(speed)).x, speed);
    if input::closed() {
        run.metres = input::start() + whole * cycle(speed / whole);
    }
    if !is_steady() {
        let start = input::start() / whole;
        var time = position_now(vec3f(time_to(start)), vec3f(speed / whole)).x;
        if input::closed() {
            let lap = time_to(1.0);
            time = lap * fract(time_to(fract(start)) / lap + cycle(speed / (whole * lap)));
        }
        let progress = progress_at(time);
        run = Run(whole * progress.share, speed * progress.multiplier);
    }
    let is_coming = input::run_up() && select(run.metres < 0.0, whole < run.metres, speed < 0.0);
    if input::closed() || is_coming {
        return run;
    }
    return Run(clamp(run.metres, 0.0, whole), select(0.0, run.speed, run.metres >= 0.0 && run.metres <= whole));
}

// The path's mean over `rounding` either way, weighted by a triangle. Its curvature has no steps.
struct Turn {
    // From the point on the straight lines.
    offset: vec3f,
    // Its first and second derivatives by the distance along those.
    tangent: vec3f,
    bend: vec3f,
    // The first derivative of the mean with even weights.
    even_tangent: vec3f,
}

// What a line adds that sets off in a direction `past` metres back, and never ends.
fn with_ray(turn: Turn, direction: vec3f, past: f32, rounding: f32) -> Turn {
    let near = max(1.0 - abs(past) / rounding, 0.0);
    return Turn(
        turn.offset + direction * rounding * near * near * near / 6.0,
        turn.tangent + direction * select(0.5 * near * near, 1.0 - 0.5 * near * near, past > 0.0),
        turn.bend + direction * near / rounding,
        turn.even_tangent + direction * saturate(0.5 + 0.5 * past / rounding),
    );
}

// A leg is a ray from its start, less a ray from its end. On a closed path, the laps before and after count too.
fn turn_at(metres: f32, whole: f32) -> Turn {
    const FAR = 1e30;
    let rounding = max(select(input::rounding(), min(input::rounding(), whole), input::closed()), MIN_ROUNDING);
    let laps = i32(input::closed());
    let here = select(metres, metres - whole * floor(metres / whole), input::closed());
    var turn = Turn();
    var start = 0.0;
    for (var index = 0u; index < legs(); index++) {
        let span = length(leg(index));
        let end = start + span;
        for (var lap = -laps; lap <= laps; lap++) {
            let at = here + f32(lap) * whole;
            let past_start = select(at - start, FAR, laps == 0 && start == 0.0);
            let past_end = select(at - end, -FAR, laps == 0 && whole - end < MIN_ROUNDING);
            if span > 0.0 && past_start > -rounding && past_end < rounding {
                turn = with_ray(with_ray(turn, leg(index) / span, past_start, rounding), -leg(index) / span, past_end, rounding);
            }
        }
        start = end;
    }
    return turn;
}

var<workgroup> places: array<vec3f, TAPS>;

// From -1 to 1.
fn offset_of(tap: u32) -> f32 {
    return (2.0 * f32(tap) + 1.0) / TAPS - 1.0;
}

@compute @workgroup_size(TAPS)
fn travel(@builtin(local_invocation_index) own: u32) {
    var whole = 1e-9;
    for (var index = 0u; index < legs(); index++) {
        whole += length(leg(index));
    }
    let run = run_now(whole);
    places[own] = along(run.metres + offset_of(own) * input::rounding(), whole).position;
    workgroupBarrier();
    if own != 0u {
        return;
    }
    // The mean over a stretch of the path leaves straight lines as they are.
    var place = vec3f();
    let middle = along(run.metres, whole);
    var tangent = middle.tangent * LEG_WEIGHT;
    for (var tap = 0u; tap < TAPS; tap++) {
        place += places[tap] / TAPS;
        tangent += offset_of(tap) * (places[tap] - middle.position);
    }
    let turn = turn_at(run.metres, whole);
    if input::ease_turns() {
        place = middle.position + turn.offset;
        tangent = middle.tangent * LEG_WEIGHT + turn.tangent;
    }
    tangent *= select(1.0, -1.0, input::speed() < 0.0);
    let heading = atan2(tangent.z, tangent.x + 1e-20);
    let pitch = atan2(tangent.y, length(tangent.xz) + 1e-20);
    var roll = 0.0;
    if input::bank() != 0.0 && input::rounding() > 0.0 {
        let sideways = run.speed * run.speed * dot(turn.bend.xz, vec2f(-sin(heading), cos(heading)));
        roll = input::bank() * atan(sideways / GRAVITY);
    }
    let speed = abs(run.speed) * length(select(turn.even_tangent, turn.tangent, input::ease_turns()));
    write::pose = Travel(place, speed, degrees(vec3f(heading, pitch, roll)));
}

fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(read::pose.position, read::pose.rotation, read::pose.speed);
}
