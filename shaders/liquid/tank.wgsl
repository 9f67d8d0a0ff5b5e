// The grid that fills the tank. Its nodes are at the middles of cells, and the walls are mirrors.

const CELLS = vec3i(node::CELLS_X, node::CELLS_Y, node::CELLS_Z);
const CELL = input::tank_size / vec3f(CELLS);
// Sums are kept in whole numbers, so that they are the same in any order.
const FIXED = 262144.0;

fn tank_corner() -> vec3f {
    return input::tank_position() - input::tank_size * vec3f(0.5, 0.0, 0.5);
}

fn node_count() -> u32 {
    return u32(CELLS.x * CELLS.y * CELLS.z);
}

// One of the 27 nodes round a particle.
struct Near {
    index: u32,
    weight: f32,
    // From the particle to the node.
    offset: vec3f,
    // -1 along each axis on which the node lies beyond a wall, and stands for its mirror image.
    mirror: vec3f,
}

// Quadratic B-spline weights. `place` is measured from the tank's corner.
fn near_node(place: vec3f, which: i32) -> Near {
    let step = vec3i(which % 3, which / 3 % 3, which / 9) - 1;
    let cell = vec3i(floor(place / CELL)) + step;
    let apart = vec3f(cell) + 0.5 - place / CELL;
    let outer = 1.5 - abs(apart);
    let weights = select(0.5 * outer * outer, 0.75 - apart * apart, step == vec3i());
    let inside = clamp(cell, vec3i(), CELLS - 1);
    let index = u32((inside.z * CELLS.y + inside.y) * CELLS.x + inside.x);
    return Near(index, weights.x * weights.y * weights.z, apart * CELL, select(vec3f(-1.0), vec3f(1.0), inside == cell));
}

fn centre_of(index: u32) -> vec3f {
    let at = i32(index);
    return (vec3f(vec3i(at % CELLS.x, at / CELLS.x % CELLS.y, at / (CELLS.x * CELLS.y))) + 0.5) * CELL;
}

fn kept_inside(place: vec3f) -> vec3f {
    return clamp(place, 0.01 * CELL, input::tank_size - 0.01 * CELL);
}
