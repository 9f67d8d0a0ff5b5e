// One dispersive time step, by Heun's two stages.

import package::shallow_water::boundary::{ghost_cell, mirrored_inside};
import package::shallow_water::cfl::{current_step, flag_overspeed, plan_next_step};
import package::shallow_water::dispersive::breaking::with_breaking;
import package::shallow_water::dispersive::column::{
    Column, GAMMA, STIFFNESS, Vertical, column_in, column_of, is_dispersive, pack_vertical, unpack_vertical, vertical_in, vertical_index,
};
import package::shallow_water::dispersive::flux::{Gains, axis_gains};
import package::shallow_water::dispersive::sides::with_side_model;
import package::shallow_water::flux::{X_NORMAL, Z_NORMAL};
import package::shallow_water::grid::{WORKGROUP_SIZE, index_of, is_inside};
import package::shallow_water::step::{integrate, tidy_if_last};
import package::shallow_water::water::{Conserved, signal_speed, to_primitive};
import spume::math::{GRAVITY, finite_or_zero};

// A breaking front loses W and P at this many times √(g/h), and so becomes a bore.
const BREAKING_DAMPING = 20.0;

fn column_or_ghost(cell: vec2i) -> Column {
    if is_inside(cell) {
        return column_in(cell);
    }
    return column_of(ghost_cell(cell), vertical_in(mirrored_inside(cell)));
}

fn line_through(cell: vec2i, axis: vec2i) -> array<Column, 5> {
    let here = column_in(cell);
    var line = array(column_in(cell - 2 * axis), column_in(cell - axis), here, column_in(cell + axis), column_in(cell + 2 * axis));
    if !is_inside(cell - 2 * axis) || !is_inside(cell + 2 * axis) {
        line = array(column_or_ghost(cell - 2 * axis), column_or_ghost(cell - axis), here, column_or_ghost(cell + axis), column_or_ghost(cell + 2 * axis));
    }
    return line;
}

fn cell_gains(cell: vec2i) -> Gains {
    return with_side_model(cell, axis_gains(line_through(cell, vec2i(1, 0)), X_NORMAL), axis_gains(line_through(cell, vec2i(0, 1)), Z_NORMAL));
}

struct Stage {
    water: Conserved,
    vertical: Vertical,
    gains: Gains,
}

fn euler_stage(cell: vec2i, seconds: f32) -> Stage {
    let here = column_in(cell);
    let gains = cell_gains(cell);
    let width = read::grid.cell_size;
    let water = integrate(read::cells[index_of(cell)], gains.water, seconds);
    var vertical = vertical_in(cell);
    // How far W is from what the surface and the bed ask of it. P grows to close that gap.
    let shortfall = (gains.water.x + gains.climb) / width - 2.0 * here.vertical_velocity;
    let sources = vec2f(GAMMA * here.pressure + gains.boussinesq / width, STIFFNESS * GRAVITY * here.water.depth * shortfall);
    let conserved = vertical.conserved + seconds * (gains.vertical / width + sources);
    vertical.conserved = vec2f();
    if is_dispersive(water.x) {
        let breaking_loss = BREAKING_DAMPING * vertical.breaking * seconds * sqrt(GRAVITY / water.x);
        // W and P ring at ω² = 2γAg/h, which is not physical. Heun's method would feed that by (ω dt)⁴/8 a step.
        let ringing = 2.0 * GAMMA * STIFFNESS * GRAVITY * seconds * seconds / water.x;
        vertical.conserved = conserved / ((1.0 + breaking_loss) * vec2f(1.0, 1.0 + 0.5 * ringing * ringing));
    }
    return Stage(water, vertical, gains);
}

@compute @workgroup_size(WORKGROUP_SIZE.x, WORKGROUP_SIZE.y)
fn predict_dispersive(@builtin(global_invocation_id) id: vec3u) {
    // From the last row back, since those that were just written are still in the GPU's cache.
    let cell = vec2i(i32(id.x), read::grid.count.y - 1 - i32(id.y));
    let step = current_step();
    if step.seconds > 0.0 && is_inside(cell) {
        let stage = euler_stage(cell, step.seconds);
        write::cells[index_of(cell)] = stage.water;
        write::cells[vertical_index(cell)] = pack_vertical(stage.vertical);
    }
}

@compute @workgroup_size(WORKGROUP_SIZE.x, WORKGROUP_SIZE.y)
fn advance_dispersive(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    let step = current_step();
    if step.seconds > 0.0 && is_inside(cell) {
        let stage = euler_stage(cell, step.seconds);
        // The copy that is being written still holds the state from before `predict_dispersive`.
        let water = 0.5 * (stage.water + write::cells[index_of(cell)]);
        var vertical = with_breaking(stage.vertical, cell, water.x, stage.gains, step.seconds);
        vertical.conserved = 0.5 * (vertical.conserved + unpack_vertical(write::cells[vertical_index(cell)]).conserved) * f32(is_dispersive(water.x));
        write::cells[index_of(cell)] = tidy_if_last(water, step);
        write::cells[vertical_index(cell)] = finite_or_zero(pack_vertical(vertical));
        flag_overspeed(signal_speed(to_primitive(water, 0.0)), step);
    }
    if all(id.xy == vec2u()) {
        plan_next_step(step);
    }
}
