// One time step: forward Euler at first order, and Heun's two stages at second.

import package::shallow_water::cfl::{Step, current_step, flag_overspeed, is_copy_due, plan_next_step};
import package::shallow_water::flux::cell_flux;
import package::shallow_water::grid::{MAX_HEIGHT, WORKGROUP_SIZE, index_of, is_inside};
import package::shallow_water::water::{Conserved, FILM_DEPTH, MAX_SPEED, signal_speed, to_primitive, water_in};
import spume::math::{GRAVITY, finite_or_zero};

const MAX_DEPTH = 2.0 * MAX_HEIGHT;

// A cell after some seconds of a net flux, and of friction.
fn integrate(state: Conserved, flux: Conserved, seconds: f32) -> Conserved {
    var next = state + seconds / read::grid.cell_size * flux;
    next.x = max(next.x, 0.0);
    let depth = next.x;
    let velocity = clamp(to_primitive(next, 0.0).velocity, vec2f(-MAX_SPEED), vec2f(MAX_SPEED));
    // Manning's friction, g n² |u| / h^(4/3) in 1/s. It is implicit, so that it can stop the water but never turn it round.
    let drag = GRAVITY * input::manning() * input::manning() * length(velocity) * pow(max(depth, FILM_DEPTH), -4.0 / 3.0);
    return Conserved(depth, depth * velocity / (1.0 + seconds * drag), next.w);
}

fn euler_step(cell: vec2i, seconds: f32) -> Conserved {
    return integrate(read::cells[index_of(cell)], cell_flux(cell, water_in(cell)), seconds);
}

// Heun's first stage.
@compute @workgroup_size(WORKGROUP_SIZE.x, WORKGROUP_SIZE.y)
fn predict(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    let step = current_step();
    if step.seconds > 0.0 && is_inside(cell) {
        write::cells[index_of(cell)] = euler_step(cell, step.seconds);
    }
}

// A tick's last step leaves only numbers that the next tick can start from.
fn tidy_if_last(state: Conserved, step: Step) -> Conserved {
    if step.is_last == 0u {
        return state;
    }
    let finite = finite_or_zero(state);
    return Conserved(clamp(finite.x, 0.0, MAX_DEPTH), finite.yz, max(finite.w, 0.0));
}

// What a step does once the tick is done.
fn idle(cell: vec2i) {
    if is_copy_due(read::stepper.steps_taken) && is_inside(cell) {
        write::cells[index_of(cell)] = read::cells[index_of(cell)];
    }
}

fn advance_cell(cell: vec2i, step: Step) {
    if step.seconds == 0.0 {
        idle(cell);
    } else if is_inside(cell) {
        var next = euler_step(cell, step.seconds);
        if input::order == 2 {
            // The copy that is being written still holds the state from before `predict`.
            next = 0.5 * (next + write::cells[index_of(cell)]);
        }
        write::cells[index_of(cell)] = tidy_if_last(next, step);
        flag_overspeed(signal_speed(to_primitive(next, 0.0)), step);
    }
}

@compute @workgroup_size(WORKGROUP_SIZE.x, WORKGROUP_SIZE.y)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    let step = current_step();
    advance_cell(vec2i(id.xy), step);
    if all(id.xy == vec2u()) {
        plan_next_step(step);
    }
}
