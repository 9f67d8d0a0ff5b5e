// One tick of a body with `floating: dynamic`, by one workgroup with an invocation for each column of its hull.
//
// `measure.wgsl` and `weigh.wgsl` have made the columns and the mass. The body first moves on by its velocity, so that it
// meets the waves of this very tick (symplectic Euler). Each column then feels the water (`load.wgsl`) and the bed
// (`ground.wgsl`), and one invocation finds the next velocity from their sum (`response.wgsl`).
import package::bodies::floating::ground::{find_contacts, meet_bed};
import package::bodies::floating::hull::{COLUMNS, Hull};
import package::bodies::floating::inertia::no_longer_than;
import package::bodies::floating::launch::{launched, placed, slice_sunk};
import package::bodies::floating::load::{Load, column_load, share_load, total_load, water_at};
import package::bodies::floating::response::respond;
import package::bodies::floating::state::{Rigid, Shown, State, Way, needs_launch};
import package::bodies::floating::steered::{is_jump, measured_velocity, next_way, steered_on, steered_shown};
import package::bodies::rotation::rotated;
import package::bodies::steering::{Steering, steering};
import spume::math::{TICK_SECONDS, finite_or};

// In m/s and rad/s. The second is half a radian a tick.
const MAX_SPEED = 300.0;
const MAX_SPIN = 30.0;

// A tick later, for a body that nothing steers.
fn drifted_on(last: Rigid, hull: Hull) -> Rigid {
    var rigid = last;
    rigid.turn = rotated(last.turn, last.spin * TICK_SECONDS);
    let fine = last.fine + last.velocity * TICK_SECONDS - (rigid.turn - last.turn) * hull.center_of_mass;
    rigid.coarse += round(fine);
    rigid.fine = fine - round(fine);
    return rigid;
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

// The last tick's state, moved on to the present. `is_launched` is 0 if the body starts afresh here.
fn moved_on(asked: Steering, hull: Hull) -> State {
    var state = read::afloat.state;
    if needs_launch(asked) {
        state = State();
        state.way = Way(asked.travel.xz, asked.travel.xz, asked.travel.xz);
    } else if asked.is_steered == 1u {
        let measured = measured_velocity(asked, state.asked);
        state.is_launched = u32(!is_jump(measured, state.way));
        state.way = next_way(measured, state.way);
        state.rigid = steered_on(state.rigid, state.asked.angles.x, asked, hull);
    } else {
        state.rigid = drifted_on(state.rigid, hull);
    }
    if state.is_launched == 0u {
        state.rigid = placed(asked, hull);
        // The level is not known yet, so the body is taken to be at the surface.
        state.level = state.rigid.coarse.y + state.rigid.fine.y;
    }
    state.asked = asked;
    state.whole_seconds = engine::clock.whole_seconds;
    state.fraction = engine::clock.fraction;
    return state;
}

fn pushed(before: State, hull: Hull, load: Load) -> State {
    var state = before;
    let is_launch = before.is_launched == 0u;
    let is_steered = before.asked.is_steered == 1u;
    let response = respond(load, hull, before);
    if is_launch {
        state.rigid = launched(before.rigid, before.asked, hull, load);
    }
    if is_steered {
        state.shown = steered_shown(state, hull, is_launch);
    } else {
        state.shown = drifting_shown(state.rigid, state.asked, hull);
    }
    if !is_launch {
        let grounded = meet_bed(response.motion, response.mobility, hull, is_steered);
        state.rigid.velocity = no_longer_than(grounded.motion.linear, MAX_SPEED);
        state.rigid.spin = no_longer_than(grounded.motion.angular, MAX_SPIN);
        state.rigid.fine += grounded.shift;
    }
    state.is_launched = 1u;
    state.level = load.level / load.weight;
    state.waterplane_mass = response.waterplane_mass;
    return state;
}

// Whatever is not finite reaches one of these.
fn is_sound(state: State) -> bool {
    let sum = state.rigid.velocity + state.rigid.spin + state.rigid.fine + state.shown.offset + state.shown.velocity;
    return finite_or(abs(sum.x + sum.y + sum.z + state.level), -1.0) >= 0.0;
}

@compute @workgroup_size(COLUMNS)
fn push(@builtin(local_invocation_index) index: u32) {
    let hull = read::weighed.hull;
    let column = read::weighed.columns[index];
    let state = moved_on(steering(), hull);
    find_contacts(column, index, hull, state.rigid);

    var load = Load();
    var flow = vec3f();
    if column.area > 0.0 {
        let water = water_at(column, hull, state);
        flow = water.flow;
        load = column_load(column, water, read::afloat.flows[index], hull, state);
    }
    write::afloat.flows[index] = flow;
    if state.is_launched == 0u {
        load.sunk = slice_sunk(index, hull, state.rigid);
    }
    share_load(load, index);

    if index == 0u {
        var next = pushed(state, hull, total_load());
        if !is_sound(next) {
            next = State();
        }
        write::afloat.state = next;
    }
}
