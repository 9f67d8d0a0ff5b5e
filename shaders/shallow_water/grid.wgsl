// The solver's square cells, and the bed under them. Heights are measured from the sea level, where 32 bits are finest.

import spume::math::finite_or;

const SIZE: i32 = input::resolution;
const WORKGROUP_SIZE = vec2u(32u, 4u);
// The furthest that a bed or a level may be from the sea level, in metres.
const MAX_HEIGHT = 1e4;

struct Grid {
    // The indirect dispatch that covers it.
    workgroups: vec3u,
    // In metres.
    cell_size: f32,
    // The cells along X and Z. Buffers always have rows of `SIZE`.
    count: vec2i,
    // The least X and Z, in metres.
    corner: vec2f,
}

@compute @workgroup_size(1)
fn lay_out_grid() {
    let cell_size = max(max(input::size().x, input::size().y) / f32(SIZE), input::min_cell_size());
    let count = clamp(vec2i(round(input::size() / cell_size)), vec2i(1), vec2i(SIZE));
    let workgroups = vec3u((vec2u(count) + WORKGROUP_SIZE - 1u) / WORKGROUP_SIZE, 1u);
    write::grid = Grid(workgroups, cell_size, count, input::center() - 0.5 * cell_size * vec2f(count));
}

// Reading a cell outside is safe, and gives a value of no use.
fn index_of(cell: vec2i) -> u32 {
    return u32(cell.y * SIZE + cell.x);
}

fn is_inside(cell: vec2i) -> bool {
    return all(vec2u(cell) < vec2u(read::grid.count));
}

fn nearest_inside(cell: vec2i) -> vec2i {
    return clamp(cell, vec2i(), read::grid.count - 1);
}

// To a cell's four neighbours, for `side` from 0 to 3.
fn side_offset(side: i32) -> vec2i {
    return (side % 2 * 2 - 1) * vec2i(side / 2, 1 - side / 2);
}

// The point at a cell's centre.
fn cell_point(cell: vec2i) -> Point {
    return point_at(read::grid.corner + (vec2f(cell) + 0.5) * read::grid.cell_size, read::grid.cell_size);
}

// An input's value, made safe for the solver whatever its wire gives.
fn sanitize(value: f32, low: f32, high: f32) -> f32 {
    return clamp(finite_or(value, 0.0), low, high);
}

fn from_sea_level(world_y: f32) -> f32 {
    return sanitize(world_y - scene::sea_level(), -MAX_HEIGHT, MAX_HEIGHT);
}

@compute @workgroup_size(WORKGROUP_SIZE.x, WORKGROUP_SIZE.y)
fn sample_bed(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    if is_inside(cell) {
        write::beds[index_of(cell)] = max(from_sea_level(input::bed(cell_point(cell))), -input::max_depth());
    }
}

// The bed with the bodies that stand over it, as `obstacles.wgsl` makes it.
struct Floor {
    height: f32,
    // How far that is above the bed, in metres.
    raised: f32,
}

@if(wired::bodies)
fn floor_of(cell: vec2i) -> Floor {
    return read::floors[index_of(cell)];
}

@if(!wired::bodies)
fn floor_of(cell: vec2i) -> Floor {
    return Floor(read::beds[index_of(cell)], 0.0);
}

// What the water lies on.
fn bed_of(cell: vec2i) -> f32 {
    return floor_of(cell).height;
}
