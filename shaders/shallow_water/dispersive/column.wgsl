// What dispersion adds to a cell: the mean vertical velocity W and the mean non-hydrostatic pressure P of its water, and
// whether it is breaking. They lie in a second plane of `cells`, since WebGPU promises a pass only eight buffers.
//
// The equations are the hyperbolic relaxation of Escalante, Dumbser and Castro (2019), with a Boussinesq term in β:
//   ∂(hu)/∂t + ∇·(hu ⊗ u) + g h ∇η = -h ∇P - P ∇(η + bed)
//   ∂(hW)/∂t + ∇·(hu W) = γ P + β g ∇·(h² ∇η)
//   ∂(hP)/∂t + ∇·(hu P) = A g h (∂h/∂t + u·∇(η + bed) - 2W)

import package::shallow_water::grid::{SIZE, index_of};
import package::shallow_water::water::{FILM_DEPTH, Water, water_in};

// A, γ and β are fitted together, to give linear theory's phase speed within 0.8% up to kh = 3. Change none alone.
const STIFFNESS = 3.0;
const GAMMA = 1.4;
const BETA = 0.095;
// Water under this many cells deep is hydrostatic: the waves that it disperses are too short for the grid.
const MIN_DEPTH_CELLS = 0.25;

// A cell of the second plane.
struct Vertical {
    // (hW, hP), in m²/s and m³/s².
    conserved: vec2f,
    // 1 on a breaking front, falling to 0 behind it.
    breaking: f32,
    // The seconds since that front began to break.
    front_age: f32,
}

fn vertical_index(cell: vec2i) -> u32 {
    return index_of(cell) + u32(SIZE * SIZE);
}

fn pack_vertical(vertical: Vertical) -> vec4f {
    return vec4f(vertical.conserved, vertical.breaking, vertical.front_age);
}

fn unpack_vertical(stored: vec4f) -> Vertical {
    return Vertical(stored.xy, stored.z, stored.w);
}

fn vertical_in(cell: vec2i) -> Vertical {
    return unpack_vertical(read::cells[vertical_index(cell)]);
}

fn is_dispersive(depth: f32) -> bool {
    return depth > MIN_DEPTH_CELLS * read::grid.cell_size;
}

struct Column {
    water: Water,
    // In m/s.
    vertical_velocity: f32,
    // Over the density, in m²/s².
    pressure: f32,
    breaking: f32,
}

fn column_of(water: Water, vertical: Vertical) -> Column {
    let primitive = vertical.conserved / max(water.depth, FILM_DEPTH);
    return Column(water, primitive.x, primitive.y, vertical.breaking);
}

fn column_in(cell: vec2i) -> Column {
    return column_of(water_in(cell), vertical_in(cell));
}
