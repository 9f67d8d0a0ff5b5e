// Where a body is now, and how fast it got there. One that rides is placed here; the folder `floating` moves a dynamic one.
import package::bodies::floating::state::{origin_from_state, origin_now, turn_now};
import package::bodies::outline::bounds;
import package::bodies::rotation::rotation_between;
import package::bodies::steering::{steering, turn_of};
import package::bodies::water::water_level;
import spume::math::TICK_SECONDS;

// A riding body rests on four points, this share of the way from its middle to its bow, its stern and its sides.
// More steadies it on short waves.
const FLOAT_SPREAD = 0.6;
// Keeps those points apart under a body with no width. In metres.
const MIN_HALF_SIZE = 0.01;

struct Pose {
    // Of its middle.
    position: vec3f,
    turn: mat3x3f,
    // As in `Steering`.
    untravelled: vec3f,
    travel: vec3f,
}

struct Motion {
    last: Pose,
    velocity: vec3f,
    spin: vec3f,
}

// Of its middle, over the last tick, in m/s and rad/s.
struct Rates {
    velocity: vec3f,
    spin: vec3f,
}

@if(!DYNAMIC)
fn origin() -> vec3f {
    return steering().position;
}

// Every pass that reads a camera which follows the body binds what this reads. So it reads the state or the steering's
// wires, and never both.
@if(DYNAMIC && (wired::position || wired::velocity || ANIMATED))
fn origin() -> vec3f {
    return origin_from_state();
}

@if(DYNAMIC && !(wired::position || wired::velocity || ANIMATED))
fn origin() -> vec3f {
    return origin_now(steering());
}

@if(!DYNAMIC)
fn rates() -> Rates {
    return Rates(read::motion.velocity, read::motion.spin);
}

@if(DYNAMIC)
fn rates() -> Rates {
    return Rates(read::state.shown.velocity, read::state.shown.spin);
}

var<workgroup> levels: array<f32, 4>;

// One invocation each for the bow, the stern and the two sides.
@if(!DYNAMIC)
@compute @workgroup_size(4)
fn place(@builtin(local_invocation_index) side: u32) {
    let asked = steering();
    let angles = asked.angles;
    let to_middle = turn_of(angles) * bounds().middle;
    var pose = Pose(asked.position + to_middle, turn_of(angles), asked.untravelled + to_middle, asked.travel);
    if wired::float_on {
        let half = bounds().half_size;
        let arms = FLOAT_SPREAD * max(half.xz, vec2f(MIN_HALF_SIZE));
        let arm = select(vec3f(arms.x, 0.0, 0.0), vec3f(0.0, 0.0, arms.y), side >= 2u) * select(1.0, -1.0, side % 2u == 1u);
        levels[side] = water_level((pose.position + turn_of(vec3f(angles.x, 0.0, 0.0)) * arm).xz, min(half.x, half.z));
        workgroupBarrier();
        let tilt = degrees(atan(vec2f(levels[0] - levels[1], levels[3] - levels[2]) / (2.0 * arms)));
        pose.turn = turn_of(angles + vec3f(0.0, tilt));
        pose.position.y = 0.25 * (levels[0] + levels[1] + levels[2] + levels[3]) + half.y - input::draft();
        pose.untravelled.y = pose.position.y;
        pose.travel.y = 0.0;
    }
    if side == 0u {
        write::pose = pose;
    }
}

@if(DYNAMIC)
@compute @workgroup_size(1)
fn place() {
    let asked = steering();
    let turn = turn_now(asked);
    let middle = origin_now(asked) + turn * bounds().middle;
    write::pose = Pose(middle, turn, middle, vec3f());
}

@compute @workgroup_size(1)
fn begin() {
    write::motion = Motion(read::pose, input::velocity(), vec3f());
}

// Finds the velocity and the spin from the last tick's pose.
@compute @workgroup_size(1)
fn remember() {
    let last = write::motion.last;
    let spin = rotation_between(last.turn, read::pose.turn);
    // The product rule, for a `velocity` that is itself animated.
    let moved = read::pose.untravelled - last.untravelled + (read::pose.travel - last.travel) * seconds();
    write::motion = Motion(read::pose, last.travel + moved / TICK_SECONDS, spin / TICK_SECONDS);
}
