// What rides on the solved flow and has no effect on it: the foam's age and thickness, and the carried coordinates.
// Each has a semi-Lagrangian pass of its own, which is culled unless its output is read.

import package::filters::ageing::aged;
import package::filters::carrying::{Upstream, carry};
import package::shallow_water::boundary::neighbours_at;
import package::shallow_water::foam::foam_production;
import package::shallow_water::grid::{SIZE, WORKGROUP_SIZE, cell_point, is_inside, nearest_inside};
import package::shallow_water::water::{FILM_DEPTH, WET_DEPTH, water_in};
import package::storage::filtering::bilinear;
import spume::math::TICK_SECONDS;

// `cells` counts from the middle of the first. Past the grid, its edge repeats.
fn between_cells(map: texture_2d<f32>, cells: vec2f) -> vec4f {
    return bilinear(map, (clamp(cells, vec2f(), vec2f(read::grid.count - 1)) + 0.5) / f32(SIZE), 0u, false);
}

// Where the cell's water was a tick ago.
fn departure(cell: vec2i, velocity: vec2f) -> vec2f {
    return vec2f(cell) - velocity * TICK_SECONDS / read::grid.cell_size;
}

@compute @workgroup_size(WORKGROUP_SIZE.x, WORKGROUP_SIZE.y)
fn age_foam(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    if !is_inside(cell) {
        return;
    }
    let here = water_in(cell);
    var texel = vec4f();
    if here.depth > FILM_DEPTH {
        let p = cell_point(cell);
        let upstream = between_cells(read::maturity, departure(cell, here.velocity));
        texel = aged(upstream, saturate(here.foam), foam_production(cell, here, neighbours_at(cell, 1), p, inputs(p)));
    }
    textureStore(write::maturity, cell, texel);
}

// A copy that can be filtered.
@compute @workgroup_size(16, 8)
fn resolve_maturity(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < vec2u(u32(SIZE))) {
        textureStore(write::filtered_maturity, id.xy, textureLoad(read::maturity, nearest_inside(vec2i(id.xy)), 0));
    }
}

@compute @workgroup_size(WORKGROUP_SIZE.x, WORKGROUP_SIZE.y)
fn carry_pattern(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    if !is_inside(cell) {
        return;
    }
    let here = water_in(cell);
    let velocity = here.velocity * f32(here.depth > WET_DEPTH);
    let start = departure(cell, velocity);
    let last = Upstream(
        between_cells(read::offsets, start),
        between_cells(read::offsets, start - vec2f(1.0, 0.0)),
        between_cells(read::offsets, start + vec2f(1.0, 0.0)),
        between_cells(read::offsets, start - vec2f(0.0, 1.0)),
        between_cells(read::offsets, start + vec2f(0.0, 1.0)),
    );
    textureStore(write::offsets, cell, carry(last, velocity, read::grid.cell_size));
}
