// The block of particles that the liquid starts as.

import package::liquid::solver::{COUNT, Particle, SPACING, scatter_mass};
import package::liquid::tank::{clamp_to_tank, tank_corner};
import spume::math::{hash_cell, pcg, unit_float};

// The particles along each axis.
const BLOCK = vec3u(node::BLOCK_X, node::BLOCK_Y, node::BLOCK_Z);
// The range of each particle's random offset, in spacings. More breaks the lattice up, and starts less evenly dense.
const JITTER = 0.2;
// Each row slides along the tank's longer side, or the lattice would show as ribs once the flow has stretched it.
// These are the range of that slide, in spacings, and how far through that range it steps from row to row.
const ROW_SLIDE = 0.8;
const ROW_SLIDE_STEPS = vec3f(0.382, 0.276, 0.382);

@compute @workgroup_size(64)
fn init_particles(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= COUNT {
        return;
    }
    let bits = hash_cell(vec2i(i32(id.x), 0), 0u);
    let jitter = JITTER * vec3f(unit_float(bits), unit_float(pcg(bits)), unit_float(pcg(bits + 1u))) - 0.5 * JITTER;
    var site = vec3f(vec3u(id.x % BLOCK.x, id.x / BLOCK.x % BLOCK.y, id.x / (BLOCK.x * BLOCK.y))) + 0.5 + jitter;
    let long_axis = select(vec3f(0.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0), input::tank_size.x >= input::tank_size.z);
    let row = floor(site) * (1.0 - long_axis);
    site += long_axis * ROW_SLIDE * (fract(dot(row, ROW_SLIDE_STEPS)) - 0.5);
    // A block that pokes out of the tank is slid back in.
    let half_size = 0.5 * SPACING * vec3f(BLOCK);
    let middle = min(max(input::water_center() - tank_corner(), half_size), input::tank_size - half_size);
    let position = clamp_to_tank(middle - half_size + site * SPACING);
    write::particles[id.x] = Particle(position, input::water_velocity(), mat3x3f());
    scatter_mass(position);
}
