// The two forms of a cell's water: the conserved variables that are stored, and the primitive ones that fluxes use.

import package::shallow_water::grid::{bed_of, index_of};
import spume::math::GRAVITY;

// Below this depth, in metres, a film slows to a stop instead of dividing by nothing.
const FILM_DEPTH = 1e-4;
// Ground under less water than this, in metres, is shown as dry.
const WET_DEPTH = 2e-3;
// Along each axis, in m/s.
const MAX_SPEED = 200.0;

// (h, hu, hw, hc): the depth in metres, the discharges along X and Z in m²/s, and the depth times the foam.
// It is a vector, since a step does the same arithmetic to all four.
alias Conserved = vec4f;

struct Water {
    depth: f32,
    // In m/s.
    velocity: vec2f,
    foam: f32,
    // The height of the surface: the bed plus the depth.
    level: f32,
}

// The division by the depth is desingularised as by Kurganov and Petrova 2007.
fn to_primitive(state: Conserved, bed: f32) -> Water {
    let h = state.x;
    let floored = max(h, FILM_DEPTH);
    let per_depth = 2.0 * h / (h * h + floored * floored);
    return Water(h, state.yz * per_depth, state.w * per_depth, h + bed);
}

fn water_in(cell: vec2i) -> Water {
    return to_primitive(read::cells[index_of(cell)], bed_of(cell));
}

// c = √(gh), in m/s.
fn wave_speed(depth: f32) -> f32 {
    return sqrt(GRAVITY * depth);
}

// How fast anything crosses the cell, along both axes together. Dispersion adds a wave that is faster than √(gh).
fn signal_speed(water: Water) -> f32 {
    return abs(water.velocity.x) + abs(water.velocity.y) + select(2.0, 3.0, input::dispersion) * wave_speed(water.depth);
}
