// Where a body is now, afloat or not, and how fast it got there.
import package::bodies::outline::bounds;
import package::scene::clock::position_now;
import package::waves::newton::{ROUNDS, newton_step};
import spume::math::{TICK_SECONDS, finite_or_zero, heading};

// A floating body rests on four points, this share of the way from its middle to its bow, its stern and its sides.
// More steadies it on short waves.
const FLOAT_SPREAD = 0.6;
// Keeps those points apart under a body with no width. In metres.
const MIN_HALF_SIZE = 0.01;
// The search for the water over a place ends this near to it, in metres.
const SEARCH_TOLERANCE = 1e-3;
// Below this sine, a tick's turn is taken to be its sine.
const SMALL_ANGLE = 0.01;

struct Pose {
    position: vec3f,
    turn: mat3x3f,
    // `position` is `untravelled + travel * seconds()`. The velocity is found from these two, since far from the
    // origin a tick's change of `position` is lost in its rounding.
    untravelled: vec3f,
    travel: vec3f,
}

struct Motion {
    last: Pose,
    velocity: vec3f,
    spin: vec3f,
}

// Roll about the bow, then pitch the bow up, then head it from +X towards +Z.
fn turn_of(angles: vec3f) -> mat3x3f {
    let h = heading(angles.x);
    let p = heading(angles.y);
    let r = heading(angles.z);
    return mat3x3f(h.x, 0.0, h.y, 0.0, 1.0, 0.0, -h.y, 0.0, h.x) * mat3x3f(p.x, p.y, 0.0, -p.y, p.x, 0.0, 0.0, 0.0, 1.0)
        * mat3x3f(1.0, 0.0, 0.0, 0.0, r.x, r.y, 0.0, -r.y, r.x);
}

fn origin() -> vec3f {
    return finite_or_zero(vec4f(position_now(input::position(), input::velocity()), 0.0)).xyz;
}

// A body does not feel waves that are much shorter than it is.
fn water_level(place: vec2f, footprint: f32) -> f32 {
    var p = point_at(place, footprint);
    var height = 0.0;
    for (var round = 0; round < ROUNDS; round++) {
        p.is_seen = false;
        let water = input::float_on::surface(p);
        let miss = place - p.rest - water.displacement.xz;
        height = water.displacement.y;
        if length(miss) < SEARCH_TOLERANCE {
            break;
        }
        p = point_at(p.rest + newton_step(water, miss), footprint);
    }
    return scene::sea_level() + height;
}

var<workgroup> levels: array<f32, 4>;

// One invocation each for the bow, the stern and the two sides.
@compute @workgroup_size(4)
fn place(@builtin(local_invocation_index) side: u32) {
    let angles = finite_or_zero(vec4f(input::rotation(), 0.0)).xyz;
    let to_middle = turn_of(angles) * bounds().middle;
    let start = finite_or_zero(vec4f(input::position(), 0.0)).xyz;
    let travel = finite_or_zero(vec4f(input::velocity(), 0.0)).xyz;
    var pose = Pose(origin() + to_middle, turn_of(angles), start + to_middle, travel);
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

@compute @workgroup_size(1)
fn begin() {
    write::motion = Motion(read::pose, input::velocity(), vec3f());
}

// Finds the velocity and the spin from the last tick's pose.
@compute @workgroup_size(1)
fn remember() {
    let last = write::motion.last;
    let turned = read::pose.turn * transpose(last.turn);
    let sine = 0.5 * vec3f(turned[1].z - turned[2].y, turned[2].x - turned[0].z, turned[0].y - turned[1].x);
    let spin = sine * select(1.0, asin(min(length(sine), 1.0)) / length(sine), length(sine) > SMALL_ANGLE);
    // The product rule, for a `velocity` that is itself animated.
    let moved = read::pose.untravelled - last.untravelled + (read::pose.travel - last.travel) * seconds();
    write::motion = Motion(read::pose, last.travel + moved / TICK_SECONDS, spin / TICK_SECONDS);
}
