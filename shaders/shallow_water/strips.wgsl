// The first-order step for large grids, where arithmetic is the limit. An invocation takes a strip of
// cells, which share their faces. The first row of workgroups takes the rim, so the rest know no edges.
import package::shallow_water::flux::{Face, face, flat_gain, gain};
import package::shallow_water::grid::index_of;
import package::shallow_water::pace::{Step, hand_on, mind_speed, this_step};
import package::shallow_water::step::{advance_cell, stepped};
import package::shallow_water::water::{signal_speed, water_in, water_of};

// One for each edge.
const RIM_ROWS = 4u;
const X = vec2i(1, 0);
const Z = vec2i(0, 1);

// The edges along X have the corners.
fn advance_rim(along: i32, edge: u32, step: Step) {
    let last = read::grid.count - 1;
    let across = i32(edge % 2u) * last;
    if edge < 2u || (along > 0 && along < last.y) {
        advance_cell(select(vec2i(across.x, along), vec2i(along, across.y), edge < 2u), step);
    }
}

fn face_behind(cell: vec2i) -> Face {
    return face(water_in(cell - Z), water_in(cell), vec2f(Z));
}

fn inner(cell: vec2i, seconds: f32) -> vec4f {
    let along_x = flat_gain(water_in(cell - X), water_in(cell), water_in(cell + X), vec2f(X));
    let along_z = gain(face_behind(cell), face_behind(cell + Z), vec2f(Z), 0.0, 0.0);
    return stepped(read::cells[index_of(cell)], along_x + along_z, seconds);
}

// Gives the cell's speed.
fn keep(cell: vec2i, next: vec4f) -> f32 {
    let is_inner = all(vec2u(cell - 1) < vec2u(max(read::grid.count - 2, vec2i())));
    if is_inner {
        write::cells[index_of(cell)] = next;
    }
    return select(0.0, signal_speed(water_of(next, 0.0)), is_inner);
}

@compute @workgroup_size(32, RIM_ROWS)
fn advance_strips(@builtin(global_invocation_id) id: vec3u) {
    let step = this_step();
    if id.y < RIM_ROWS {
        advance_rim(i32(id.x), id.y, step);
        if all(id.xy == vec2u()) {
            hand_on(step);
        }
        return;
    }
    let cell = vec2i(i32(id.x), 4 * i32(id.y - RIM_ROWS));
    if step.seconds > 0.0 && all(cell < read::grid.count) {
        // No branch comes between these, so what neighbours share is worked out once.
        let next = array(inner(cell, step.seconds), inner(cell + Z, step.seconds), inner(cell + 2 * Z, step.seconds), inner(cell + 3 * Z, step.seconds));
        let speeds = vec4f(keep(cell, next[0]), keep(cell + Z, next[1]), keep(cell + 2 * Z, next[2]), keep(cell + 3 * Z, next[3]));
        mind_speed(max(max(speeds.x, speeds.y), max(speeds.z, speeds.w)), step);
    }
}
