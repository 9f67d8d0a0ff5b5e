// The first-order step for large grids, where arithmetic is the limit. An invocation takes a strip of four cells, which
// share their faces. The first row of workgroups takes the border cells, so the rest need no boundary conditions.

import package::shallow_water::cfl::{Step, current_step, flag_overspeed, plan_next_step};
import package::shallow_water::flux::{Face, X_NORMAL, Z_NORMAL, face_between, first_order_flux, net_flux};
import package::shallow_water::grid::index_of;
import package::shallow_water::step::{MAX_DEPTH, advance_cell, idle, integrate, tidy_if_last};
import package::shallow_water::water::{Conserved, signal_speed, to_primitive, water_in};
import spume::math::finite_or;

// A row of invocations for each edge. The manifest's dispatch counts on both of these.
const BORDER_ROWS = 4u;
const STRIP_CELLS = 4;
const X = vec2i(1, 0);
const Z = vec2i(0, 1);

// The edges along X have the corners.
fn advance_border(along: i32, edge: u32, step: Step) {
    let last = read::grid.count - 1;
    let across = i32(edge % 2u) * last;
    if edge < 2u || (along > 0 && along < last.y) {
        advance_cell(select(vec2i(across.x, along), vec2i(along, across.y), edge < 2u), step);
    }
}

fn face_behind(cell: vec2i) -> Face {
    return face_between(water_in(cell - Z), water_in(cell), Z_NORMAL);
}

fn interior_step(cell: vec2i, seconds: f32) -> Conserved {
    let along_x = first_order_flux(water_in(cell - X), water_in(cell), water_in(cell + X), X_NORMAL);
    let along_z = net_flux(face_behind(cell), face_behind(cell + Z), Z_NORMAL, 0.0, 0.0);
    return integrate(read::cells[index_of(cell)], along_x + along_z, seconds);
}

fn is_interior(cell: vec2i) -> bool {
    return all(vec2u(cell - 1) < vec2u(max(read::grid.count - 2, vec2i())));
}

// Gives the cell's signal speed, or 0 if it is not in the interior.
fn store_interior(cell: vec2i, next: Conserved) -> f32 {
    if is_interior(cell) {
        write::cells[index_of(cell)] = next;
    }
    return select(0.0, signal_speed(to_primitive(next, 0.0)), is_interior(cell));
}

// Tidying every cell would slow each step by a tenth, and hardly any needs it. A sum keeps whatever is not finite.
fn tidy_strip(first: vec2i, states: array<Conserved, STRIP_CELLS>, step: Step) {
    let sum = states[0] + states[1] + states[2] + states[3];
    let least_foam = min(min(states[0].w, states[1].w), min(states[2].w, states[3].w));
    let is_finite = finite_or(abs(sum.x + sum.y + sum.z + sum.w), -1.0) >= 0.0;
    if is_finite && sum.x <= MAX_DEPTH && least_foam >= 0.0 {
        return;
    }
    for (var cell = first; cell.y < first.y + STRIP_CELLS; cell += Z) {
        if is_interior(cell) {
            write::cells[index_of(cell)] = tidy_if_last(write::cells[index_of(cell)], step);
        }
    }
}

@compute @workgroup_size(32, BORDER_ROWS)
fn advance_strips(@builtin(global_invocation_id) id: vec3u) {
    let step = current_step();
    if id.y < BORDER_ROWS {
        advance_border(i32(id.x), id.y, step);
        if all(id.xy == vec2u()) {
            plan_next_step(step);
        }
        return;
    }
    let cell = vec2i(i32(id.x), STRIP_CELLS * i32(id.y - BORDER_ROWS));
    if step.seconds == 0.0 {
        for (var row = 0; row < STRIP_CELLS; row++) {
            idle(cell + row * Z);
        }
    } else if all(cell < read::grid.count) {
        // No branch comes between these, so what neighbours share is worked out once.
        let next = array(
            interior_step(cell, step.seconds),
            interior_step(cell + Z, step.seconds),
            interior_step(cell + 2 * Z, step.seconds),
            interior_step(cell + 3 * Z, step.seconds),
        );
        let speeds = vec4f(
            store_interior(cell, next[0]),
            store_interior(cell + Z, next[1]),
            store_interior(cell + 2 * Z, next[2]),
            store_interior(cell + 3 * Z, next[3]),
        );
        flag_overspeed(max(max(speeds.x, speeds.y), max(speeds.z, speeds.w)), step);
        tidy_strip(cell, next, step);
    }
}
