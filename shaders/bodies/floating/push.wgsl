// The second pass in a tick of a dynamic body. It sums what the columns have felt, in a fixed order, and one invocation
// then finds the body's next velocity.
import package::bodies::floating::ground::{CONTACTS, Contact, meet_bed};
import package::bodies::floating::hull::{COLUMNS, Hull};
import package::bodies::floating::inertia::no_longer_than;
import package::bodies::floating::launch::launched;
import package::bodies::floating::response::respond;
import package::bodies::floating::state::{Rigid, Shown, State};
import package::bodies::floating::steered::steered_shown;
import package::bodies::floating::sum::{Load, add_loads, load_of};
import package::bodies::steering::Steering;
import spume::math::finite_or;

// In m/s and rad/s. The second is half a radian a tick.
const MAX_SPEED = 300.0;
const MAX_SPIN = 30.0;
// Each invocation sums one run of columns. No run spans two quadrants.
const RUNS = 16u;
const RUN_COLUMNS = COLUMNS / RUNS;

// The contact that has the greatest score so far.
struct Best {
    index: u32,
    score: f32,
}

var<workgroup> loads: array<Load, RUNS>;
// For the bottoms of each run, and then for its tops.
var<workgroup> bests: array<Best, 2u * RUNS>;

fn better(a: Best, b: Best) -> Best {
    if b.score > a.score {
        return b;
    }
    return a;
}

fn sum_run(run: u32) {
    var load = Load();
    var bottom = Best(2u * run * RUN_COLUMNS, -3e38);
    var top = bottom;
    for (var index = run * RUN_COLUMNS; index < (run + 1u) * RUN_COLUMNS; index++) {
        load = add_loads(load, load_of(read::felt.loads[index]));
        bottom = better(bottom, Best(2u * index, read::felt.contacts[2u * index].score));
        top = better(top, Best(2u * index + 1u, read::felt.contacts[2u * index + 1u].score));
    }
    loads[run] = load;
    bests[run] = bottom;
    bests[RUNS + run] = top;
}

fn contact_of_eighth(eighth: u32) -> Contact {
    const SHARE = 2u * RUNS / CONTACTS;
    var best = bests[eighth * SHARE];
    for (var index = eighth * SHARE + 1u; index < (eighth + 1u) * SHARE; index++) {
        best = better(best, bests[index]);
    }
    return read::felt.contacts[best.index];
}

fn drifting_shown(rigid: Rigid, asked: Steering, hull: Hull) -> Shown {
    var shown = Shown();
    shown.turn = rigid.turn;
    shown.spin = rigid.spin;
    shown.velocity = rigid.velocity - cross(rigid.spin, rigid.turn * hull.center_of_mass);
    shown.offset = rigid.coarse - vec3f(asked.position.x, 0.0, asked.position.z) + (rigid.fine - rigid.turn * hull.middle);
    shown.offset_rate = shown.velocity - cross(rigid.spin, rigid.turn * hull.middle);
    return shown;
}

fn next_state() -> State {
    var load = Load();
    for (var run = 0u; run < RUNS; run++) {
        load = add_loads(load, loads[run]);
    }
    var contacts: array<Contact, CONTACTS>;
    var depth_in_bed = -3e38;
    for (var eighth = 0u; eighth < CONTACTS; eighth++) {
        let contact = contact_of_eighth(eighth);
        contacts[eighth] = contact;
        depth_in_bed = max(depth_in_bed, contact.depth);
    }

    let hull = read::weighed.hull;
    let is_launch = read::felt.moved.is_launch == 1u;
    var state = State();
    state.is_launched = 1u;
    state.whole_seconds = engine::clock.whole_seconds;
    state.fraction = engine::clock.fraction;
    state.asked = read::felt.asked;
    state.rigid = read::felt.moved.rigid;
    state.way = read::felt.moved.way;
    state.level = load.level / load.weight;
    if is_launch {
        state.rigid = launched(state.rigid, state.asked, hull, load, depth_in_bed);
    }
    let is_steered = state.asked.is_steered == 1u;
    if is_steered {
        state.shown = steered_shown(state, write::state.shown, hull, is_launch);
    } else {
        state.shown = drifting_shown(state.rigid, state.asked, hull);
    }
    if is_launch {
        // It is in the water already, so its first tick is no slam.
        state.waterplane_mass = 1e30;
        return state;
    }

    let response = respond(load, hull, state.rigid, write::state.waterplane_mass);
    let grounded = meet_bed(contacts, response.motion, response.mobility, hull, is_steered);
    state.rigid.velocity = no_longer_than(grounded.motion.linear, MAX_SPEED);
    state.rigid.spin = no_longer_than(grounded.motion.angular, MAX_SPIN);
    state.rigid.fine += grounded.shift;
    state.waterplane_mass = response.waterplane_mass;
    return state;
}

// Whatever is not finite reaches one of these.
fn is_sound(state: State) -> bool {
    let sum = state.rigid.velocity + state.rigid.spin + state.rigid.fine + state.shown.offset + state.shown.velocity;
    return finite_or(abs(sum.x + sum.y + sum.z + state.level), -1.0) >= 0.0;
}

@compute @workgroup_size(RUNS)
fn push(@builtin(local_invocation_index) run: u32) {
    sum_run(run);
    workgroupBarrier();
    if run == 0u {
        var state = next_state();
        // It starts afresh in the next tick, and shows where its inputs put it until then.
        if !is_sound(state) {
            state = State();
        }
        write::state = state;
    }
}
