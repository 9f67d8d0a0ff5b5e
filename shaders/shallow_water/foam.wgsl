// Where foam is made, and how it decays.

import package::shallow_water::boundary::{EDGE_KINDS, WALL, distance_to_edges};
import package::shallow_water::dispersive::column::is_dispersive;
import package::shallow_water::dispersive::surf::surf_at;
import package::shallow_water::grid::{floor_of, nearest_inside, sanitize, side_offset};
import package::shallow_water::water::{Conserved, FILM_DEPTH, Water, wave_speed};
import spume::math::TICK_SECONDS;

// In m/s. A slower flow is rounding, and makes no foam.
const NOISE_SPEED = 1e-3;
// Shallow water makes its foam in full at this speed, in m/s.
const FULL_STIRRING_SPEED = 1.0;
// With dispersion, the water at the shore starts to foam between these discharges, in m²/s.
const LAPPING_DISCHARGE = 0.03;
const SWASH_DISCHARGE = 0.15;
// Slower water than this, in m/s, slides past a body clear.
const MIN_SCOURING_SPEED = 0.25;
// An eddy with less vorticity than this, in 1/s, draws no air in.
const MIN_VORTICITY = 1.0;
// `open_boundary_weight` applies within this many cells of an edge that is no wall.
const EDGE_CELLS = 4.0;
// For any one source, and for decay, in 1/s.
const MAX_RATE = 1e4;

// How fast the water scours a body beside it, in m/s. It is 0 where there is none.
fn speed_against_bodies(cell: vec2i, here: Water) -> f32 {
    var step = 0.0;
    for (var side = 0; side < 4; side++) {
        step = max(step, floor_of(nearest_inside(cell + side_offset(side))).raised - floor_of(cell).raised);
    }
    return saturate(step / here.depth) * max(length(here.velocity) - MIN_SCOURING_SPEED, 0.0);
}

// In 1/s: from breakers, bores, shear, bodies, moving shallows, and the input. `near` is from `neighbours_at`.
fn foam_production(cell: vec2i, here: Water, near: array<Water, 4>, p: Point, in: Inputs) -> f32 {
    let width = read::grid.cell_size;
    let along_x = near[1].velocity - near[0].velocity;
    let along_z = near[3].velocity - near[2].velocity;
    let compression = max(-(along_x.x + along_z.y) - NOISE_SPEED, 0.0) / (2.0 * width);
    let vorticity = max(abs(along_x.y - along_z.x) / (2.0 * width) - MIN_VORTICITY, 0.0);
    // A bore loses much of the wave speed across one cell, however small the cell. A swell does not.
    var bore = saturate(in.compression_scale * compression * width / wave_speed(here.depth));
    let churn = surf_at(p.world.xz).churn;
    if input::dispersion {
        // A steep wave stays clear until it breaks, and so does the lapping in a harbour.
        let swash = smoothstep(LAPPING_DISCHARGE, SWASH_DISCHARGE, here.depth * length(here.velocity));
        bore *= select(swash, churn, is_dispersive(here.depth));
    }
    let from_edge = saturate(distance_to_edges(p.world.xz, EDGE_KINDS != vec4u(WALL)) / (EDGE_CELLS * width));
    let edge_weight = mix(in.open_boundary_weight, 1.0, from_edge);
    var turbulence = (in.compression_gain * compression * bore + in.shear_gain * vorticity) * edge_weight;
    if input::dispersion {
        turbulence += in.breaking_gain * churn;
    }
    if wired::bodies {
        turbulence += in.body_gain * speed_against_bodies(cell, here);
    }

    let stirring = saturate((length(here.velocity) - NOISE_SPEED) / (FULL_STIRRING_SPEED - NOISE_SPEED));
    let shallowness = saturate(1.0 - here.depth / max(in.shallow_depth, 1e-6));
    let shallows = in.shallow_gain * shallowness * mix(in.shore_rest_gain, 1.0, stirring);
    return sanitize(turbulence, 0.0, MAX_RATE) + sanitize(shallows, 0.0, MAX_RATE) + sanitize(in.foam_source, 0.0, MAX_RATE);
}

// The depth times the foam a tick later, by the exact solution of dc/dt = production (1 - c) - decay c.
fn update_foam(state: Conserved, cell: vec2i, here: Water, near: array<Water, 4>, p: Point, in: Inputs) -> f32 {
    var production = 0.0;
    if here.depth > FILM_DEPTH {
        production = foam_production(cell, here, near, p, in);
    }
    let rate = production + sanitize(in.foam_decay, 0.0, MAX_RATE);
    let x = rate * TICK_SECONDS;
    // (1 - e⁻ˣ) / x, by its series where the difference would be all rounding.
    let share = select((1.0 - exp(-x)) / x, 1.0 - 0.5 * x, x < 1e-2);
    let depth = state.x;
    let depth_times_foam = state.w;
    return depth_times_foam + (production * depth - rate * depth_times_foam) * TICK_SECONDS * share;
}
