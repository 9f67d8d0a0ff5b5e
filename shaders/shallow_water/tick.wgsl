// The cells' first state, and the source terms that each tick applies before its steps.

import package::shallow_water::boundary::{neighbours_at, through_relaxation_zone};
import package::shallow_water::dispersive::column::vertical_index;
import package::shallow_water::dispersive::sides::with_crossing_flow;
import package::shallow_water::foam::update_foam;
import package::shallow_water::grid::{WORKGROUP_SIZE, bed_of, cell_point, from_sea_level, index_of, is_inside, sanitize};
import package::shallow_water::incoming::incoming_at;
import package::shallow_water::water::{Conserved, MAX_SPEED, Water, signal_speed, to_primitive, water_in, wave_speed};
import spume::math::TICK_SECONDS;

// How hard the relaxation zone pulls at the edge, in e-foldings for each crossing of it. More follows the incoming waves
// more closely, and reflects more of what is leaving.
const RELAXATION_STRENGTH = 60.0;
// Both in m/s.
const MAX_WATER_SOURCE = 1e3;
const MAX_SIGNAL_SPEED = 1e4;

// Floats that are not negative sort as their bits do.
var<workgroup> workgroup_top_speed: atomic<u32>;

@compute @workgroup_size(WORKGROUP_SIZE.x, WORKGROUP_SIZE.y)
fn init_cells(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    if !is_inside(cell) {
        return;
    }
    let p = cell_point(cell);
    let bed = bed_of(cell);
    let depth = max(from_sea_level(input::initial_level(p)) - bed, 0.0);
    let given = input::initial_velocity(p);
    let velocity = vec2f(sanitize(given.x, -MAX_SPEED, MAX_SPEED), sanitize(given.y, -MAX_SPEED, MAX_SPEED));
    write::cells[index_of(cell)] = depth * Conserved(1.0, velocity, sanitize(input::initial_foam(p), 0.0, 1.0));
}

// Near an open edge the water is pulled towards the incoming waves, which also absorbs what is leaving.
// `nearness` is 1 at the edge and 0 at the relaxation zone's inner side.
fn relax_to_incoming(state: Conserved, cell: vec2i, nearness: f32) -> Conserved {
    let bed = bed_of(cell);
    let incoming = incoming_at(cell);
    let depth = max(from_sea_level(input::edge_level(cell_point(cell))) + incoming.height - bed, 0.0);
    let wanted = depth * Conserved(1.0, incoming.velocity, to_primitive(state, bed).foam);
    let rate = RELAXATION_STRENGTH * nearness * nearness * nearness * wave_speed(max(depth, state.x)) / input::blend_width();
    return mix(wanted, state, exp(-rate * TICK_SECONDS));
}

@if(!dispersion)
fn with_open_edges(state: Conserved, cell: vec2i) -> Conserved {
    let nearness = 1.0 - through_relaxation_zone(cell_point(cell).world.xz);
    if nearness > 0.0 {
        return relax_to_incoming(state, cell, nearness);
    }
    return state;
}

// The band has a pass of its own.
@if(dispersion)
fn with_open_edges(state: Conserved, cell: vec2i) -> Conserved {
    return Conserved(state.x, with_crossing_flow(cell, state), state.w);
}

fn with_sources(cell: vec2i, near: array<Water, 4>) -> Conserved {
    let p = cell_point(cell);
    let in = inputs(p);
    var state = read::cells[index_of(cell)];
    state.w = update_foam(state, cell, water_in(cell), near, p, in);
    // A drain takes the water as it is. A spring adds still, clear water.
    let added = sanitize(in.water_source, -MAX_WATER_SOURCE, MAX_WATER_SOURCE) * TICK_SECONDS;
    state *= saturate(1.0 + added / max(state.x, 1e-20));
    state.x += max(added, 0.0);
    return with_open_edges(state, cell);
}

// A border cell counts its ghosts too, since water may be about to pour into a dry grid.
fn top_speed_at(cell: vec2i, state: Conserved, near: array<Water, 4>) -> f32 {
    var speed = signal_speed(to_primitive(state, 0.0));
    if !is_inside(cell - 1) || !is_inside(cell + 1) {
        speed = max(max(speed, max(signal_speed(near[0]), signal_speed(near[1]))), max(signal_speed(near[2]), signal_speed(near[3])));
    }
    return sanitize(speed, 0.0, MAX_SIGNAL_SPEED);
}

// It also reduces the grid's top speed, for `plan_steps`.
@compute @workgroup_size(WORKGROUP_SIZE.x, WORKGROUP_SIZE.y)
fn apply_sources(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) invocation: u32) {
    if invocation == 0u {
        atomicStore(&workgroup_top_speed, 0u);
    }
    workgroupBarrier();
    let cell = vec2i(id.xy);
    if is_inside(cell) {
        let near = neighbours_at(cell, 1);
        let state = with_sources(cell, near);
        write::cells[index_of(cell)] = state;
        if input::dispersion {
            // The other copy of the cells needs their second plane too.
            write::cells[vertical_index(cell)] = read::cells[vertical_index(cell)];
        }
        atomicMax(&workgroup_top_speed, bitcast<u32>(top_speed_at(cell, state, near)));
    }
    workgroupBarrier();
    if invocation == 0u {
        atomicMax(&write::top_speed, atomicLoad(&workgroup_top_speed));
    }
}
