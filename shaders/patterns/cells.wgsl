// Worley noise: cells round scattered sites (Worley 1996). Distances are in cells.

import package::patterns::lattice::{Lattice, wrap_cell};
import spume::math::{hash_cell, pcg, unit_float};

struct Scatter {
    seed: u32,
    // How far a site may lie from the middle of its square: 0 is a regular grid, and 1 anywhere in it.
    jitter: f32,
    // Cells' sizes differ by up to this share either way.
    unevenness: f32,
    // The more of it, the thinner the walls.
    sharpness: f32,
    // A unit vector. As it goes round, so does each site.
    turn: vec2f,
}

struct Cells {
    nearest: f32,
    second: f32,
    // How much the point lies among several cells: 0 inside one, 1/2 on a border and 2/3 where three meet.
    wall: f32,
    // The nearest cell's own number, from 0 to 1.
    random: f32,
}

// It searches 4 × 4 squares, since sites wander and cells differ in size. `wall` is 1 less the nearest site's softmin weight.
fn cells_at(grid: Lattice, scatter: Scatter) -> Cells {
    var found = Cells(1e3, 1e3, 0.0, 0.0);
    var softmin_sum = 0.0;
    for (var neighbour = 0; neighbour < 16; neighbour++) {
        let cell = vec2i(floor(grid.at - 1.5)) + vec2i(neighbour % 4, neighbour / 4);
        let bits = hash_cell(wrap_cell(cell, grid.period), scatter.seed);
        let jitter_offset = scatter.jitter * (vec2f(vec2u(bits & 0xffffu, bits >> 16u)) / 65536.0 - 0.5);
        let site = 0.5 + jitter_offset * scatter.turn.x + vec2f(-jitter_offset.y, jitter_offset.x) * scatter.turn.y;
        let size = 1.0 + scatter.unevenness * (2.0 * unit_float(pcg(bits)) - 1.0);
        let site_distance = distance(grid.at - vec2f(cell), site) / size;
        found.random = select(found.random, unit_float(pcg(bits + 1u)), site_distance < found.nearest);
        found.second = min(found.second, max(found.nearest, site_distance));
        found.nearest = min(found.nearest, site_distance);
        softmin_sum += exp(-scatter.sharpness * site_distance);
    }
    found.wall = saturate(1.0 - exp(-scatter.sharpness * found.nearest) / softmin_sum);
    return found;
}
