// The first pass in a tick of a body with `floating: dynamic`, with an invocation for each column of its hull.
//
// `measure.wgsl` and `weigh.wgsl` have made the columns and the mass. The body first moves on by its velocity, so that it
// meets the waves of this very tick (symplectic Euler). Each column then feels the water (`load.wgsl`) and the bed
// (`ground.wgsl`), and `push.wgsl` finds the next velocity from them all.
import package::bodies::floating::ground::{Contact, contact_of};
import package::bodies::floating::hull::{COLUMNS, Hull};
import package::bodies::floating::launch::{placed, slice_sunk};
import package::bodies::floating::load::{ColumnLoad, column_load, water_at};
import package::bodies::floating::state::{Rigid, Way, needs_launch};
import package::bodies::floating::steered::{is_jump, measured_velocity, next_way, steered_on};
import package::bodies::rotation::rotated;
import package::bodies::steering::{Steering, steering};
import spume::math::TICK_SECONDS;

struct Felt {
    // The body as it met the water.
    asked: Steering,
    moved: Moved,
    loads: array<ColumnLoad, COLUMNS>,
    // Each column's bottom, and then its top.
    contacts: array<Contact, 2u * COLUMNS>,
}

struct Moved {
    rigid: Rigid,
    way: Way,
    // 1 if it starts afresh in this tick.
    is_launch: u32,
}

// A tick later, for a body that nothing steers.
fn drifted_on(last: Rigid, hull: Hull) -> Rigid {
    var rigid = last;
    rigid.turn = rotated(last.turn, last.spin * TICK_SECONDS);
    let fine = last.fine + last.velocity * TICK_SECONDS - (rigid.turn - last.turn) * hull.center_of_mass;
    rigid.coarse += round(fine);
    rigid.fine = fine - round(fine);
    return rigid;
}

fn moved_on(asked: Steering, hull: Hull) -> Moved {
    var moved = Moved(read::state.rigid, read::state.way, 0u);
    if needs_launch(asked) {
        moved.is_launch = 1u;
        moved.way = Way(asked.travel.xz, asked.travel.xz, asked.travel.xz);
    } else if asked.is_steered == 1u {
        let measured = measured_velocity(asked, read::state.asked);
        moved.is_launch = u32(is_jump(measured, moved.way));
        moved.way = next_way(measured, moved.way);
        moved.rigid = steered_on(moved.rigid, read::state.asked.angles.x, asked, hull);
    } else {
        moved.rigid = drifted_on(moved.rigid, hull);
    }
    if moved.is_launch == 1u {
        moved.rigid = placed(asked, hull);
    }
    return moved;
}

@compute @workgroup_size(64)
fn feel(@builtin(global_invocation_id) id: vec3u) {
    let index = id.x;
    let hull = read::weighed.hull;
    let column = read::weighed.columns[index];
    let asked = steering();
    let moved = moved_on(asked, hull);
    let rigid = moved.rigid;
    if index == 0u {
        write::felt.asked = asked;
        write::felt.moved = moved;
    }

    var load = ColumnLoad();
    if column.area > 0.0 {
        let submersion = select(read::state.level - rigid.coarse.y - rigid.fine.y, 0.0, moved.is_launch == 1u);
        let water = water_at(column, hull, rigid, submersion);
        load = column_load(column, water, write::felt.loads[index].flow, hull, rigid, moved.way.smoothed);
    }
    if moved.is_launch == 1u {
        load.sunk = slice_sunk(index, hull, rigid);
    }
    write::felt.loads[index] = load;
    for (var end = 0u; end < 2u; end++) {
        write::felt.contacts[2u * index + end] = contact_of(column, end, hull, rigid);
    }
}
