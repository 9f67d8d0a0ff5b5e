// The solver's square cells. Heights are kept from the sea level, where 32 bits are finest.
import spume::math::finite_or;

const SIZE: i32 = input::resolution;
const GROUP = vec2u(32u, 8u);

struct Grid {
    // The workgroups that cover it.
    groups: vec3u,
    // In metres.
    cell: f32,
    count: vec2i,
    corner: vec2f,
}

@compute @workgroup_size(1)
fn lay_out() {
    let cell = max(input::size().x, input::size().y) / f32(SIZE);
    let count = clamp(vec2i(round(input::size() / cell)), vec2i(1), vec2i(SIZE));
    write::grid = Grid(vec3u((vec2u(count) + GROUP - 1u) / GROUP, 1u), cell, count, input::center() - 0.5 * cell * vec2f(count));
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

fn centre_of(cell: vec2i) -> Point {
    return point_at(read::grid.corner + (vec2f(cell) + 0.5) * read::grid.cell, read::grid.cell);
}

// An input's value, made safe for the solver whatever its wire gives.
fn tamed(value: f32, low: f32, high: f32) -> f32 {
    return clamp(finite_or(value, 0.0), low, high);
}

fn from_sea_level(world_y: f32) -> f32 {
    return tamed(world_y - scene::sea_level(), -1e4, 1e4);
}

@compute @workgroup_size(GROUP.x, GROUP.y)
fn survey(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    if is_inside(cell) {
        write::beds[index_of(cell)] = from_sea_level(input::bed(centre_of(cell)));
    }
}
