// The part of the incoming waves that the cells can carry, as a long wave that the solver can be driven with.

import package::shallow_water::grid::{bed_of, cell_point, sanitize};
import package::waves::above::water_above;
import spume::math::GRAVITY;

// In metres.
const MAX_WAVE_HEIGHT = 100.0;
// Added to the depth where it weighs the slope's part in the waves' heading, so that part counts on dry land too. In metres.
const HEADING_DEPTH_BIAS = 1.0;
// Dispersion damps short waves far less, so its footprint is this share of the other.
const DISPERSIVE_FOOTPRINT = 0.6;
// Filtering leaves about half of a wave that is this many footprints long.
const FOOTPRINTS_A_HALVED_WAVE = 3.5;

// The solver would soon damp waves under this footprint, so they are laid on top of it instead.
fn driving_footprint() -> f32 {
    let by_cells = input::ripple_cells() * read::grid.cell_size * select(1.0, DISPERSIVE_FOOTPRINT, input::dispersion);
    return max(by_cells, input::ripple_length() / FOOTPRINTS_A_HALVED_WAVE);
}

struct Incoming {
    velocity: vec2f,
    height: f32,
}

// The velocity is that of a simple wave of height η in depth d, 2 (√(g (d + η)) - √(g d)), along the way that the energy
// goes. The waves' own velocity is that of deep water, and would lose height at the join.
fn incoming_at(cell: vec2i) -> Incoming {
    var p = cell_point(cell);
    p.footprint = driving_footprint();
    let found = water_above(p);
    let height = sanitize(found.water.displacement.y, -MAX_WAVE_HEIGHT, MAX_WAVE_HEIGHT);
    let velocity = input::waves::velocity(found.at_rest);
    let rest_depth = max(-bed_of(cell), 0.0);
    let slope = vec2f(found.water.along_x.y, found.water.along_z.y);
    // Both terms point along a wave's travel, and one peaks where the other is 0.
    let travel = height * velocity.xz - (rest_depth + HEADING_DEPTH_BIAS) * velocity.y * slope;
    let direction = travel / max(length(travel), 1e-9);
    let speed = 2.0 * sqrt(GRAVITY) * (sqrt(max(rest_depth + height, 0.0)) - sqrt(rest_depth));
    return Incoming(speed * vec2f(sanitize(direction.x, -1.0, 1.0), sanitize(direction.y, -1.0, 1.0)), height);
}
