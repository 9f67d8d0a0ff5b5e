// The background grid that fills the tank. Its nodes are at the middles of cells, and the walls are mirrors.
// Positions here are measured from the tank's corner, in metres.

const CELLS = vec3i(node::CELLS_X, node::CELLS_Y, node::CELLS_Z);
const CELL_SIZE = input::tank_size / vec3f(CELLS);
// The nodes that a particle touches: 3 × 3 × 3.
const STENCIL_NODES = 27;
// Particles are kept this many cells from the walls.
const WALL_MARGIN = 0.01;

// In the world.
fn tank_corner() -> vec3f {
    return input::tank_position() - input::tank_size * vec3f(0.5, 0.0, 0.5);
}

fn node_count() -> u32 {
    return u32(CELLS.x * CELLS.y * CELLS.z);
}

struct StencilNode {
    index: u32,
    weight: f32,
    // From the particle to the node.
    offset: vec3f,
    // -1 along each axis on which the node lies beyond a wall, and stands for its mirror image.
    mirror: vec3f,
}

// One of the nodes round a particle, with its quadratic B-spline weight.
fn stencil_node(position: vec3f, which: i32) -> StencilNode {
    let step = vec3i(which % 3, which / 3 % 3, which / 9) - 1;
    let cell = vec3i(floor(position / CELL_SIZE)) + step;
    let offset = vec3f(cell) + 0.5 - position / CELL_SIZE;
    let outer = 1.5 - abs(offset);
    let weights = select(0.5 * outer * outer, 0.75 - offset * offset, step == vec3i());
    let inside = clamp(cell, vec3i(), CELLS - 1);
    let index = u32((inside.z * CELLS.y + inside.y) * CELLS.x + inside.x);
    let mirror = select(vec3f(-1.0), vec3f(1.0), inside == cell);
    return StencilNode(index, weights.x * weights.y * weights.z, offset * CELL_SIZE, mirror);
}

fn node_position(index: u32) -> vec3f {
    let at = i32(index);
    return (vec3f(vec3i(at % CELLS.x, at / CELLS.x % CELLS.y, at / (CELLS.x * CELLS.y))) + 0.5) * CELL_SIZE;
}

fn clamp_to_tank(position: vec3f) -> vec3f {
    return clamp(position, WALL_MARGIN * CELL_SIZE, input::tank_size - WALL_MARGIN * CELL_SIZE);
}
