// A weakly compressible liquid by MLS-MPM (Hu et al. 2018). Masses are in particles, and densities in that of rest.
//
// A substep is `particles_to_grid`, `update_grid` and `grid_to_particles`. The last also scatters the masses for the next
// substep, whose pressure needs the density before any momentum is scattered.

import package::bodies::collide::{all_bodies, collide};
import package::liquid::tank::{CELL_SIZE, STENCIL_NODES, clamp_to_tank, node_count, stencil_node, tank_corner};
import spume::liquid::Drop;
import spume::math::{GRAVITY, TICK_SECONDS, finite_or_zero};

const COUNT: u32 = node::CAPACITY;
const SPACING = 2.0 * input::particle_radius;
// Of a cell, in particles.
const REST_MASS = CELL_SIZE.x * CELL_SIZE.y * CELL_SIZE.z / (SPACING * SPACING * SPACING);
// In m/s. Seven times the speed of a fall from the top of the water keeps compression near 2%.
const SOUND_SPEED: f32 = node::SOUND_SPEED;
const SUBSTEPS: u32 = node::SUBSTEPS;
const STEP_SECONDS = TICK_SECONDS / node::STABLE_SUBSTEPS;

// `sums` has four words for each node: its momentum along X, Y and Z, and its mass. They are fixed-point, so that they
// are the same in any order.
const FIXED_POINT = 262144.0;
const MASS_WORD = 3u;

// A body counts as liquid of this density. Less lets particles crowd against it, and more holds them off.
const SOLID_DENSITY = 0.9;
// A node is a wall once a body fills this much of its cell.
const WALL_FILL = 0.3;
// Pressure stops rising at this compression, so that a pile-up can't explode.
const MAX_COMPRESSION = 0.3;
// Artificial bulk viscosity, which damps sound and nothing else. Less lets the liquid ring.
const BULK_VISCOSITY = 0.3;
// Spray is pushed as if it were at least this dense.
const MIN_DENSITY = 0.5;
// Along each axis.
const MAX_SPEED = 2.0 * SOUND_SPEED;

struct Particle {
    // From the tank's corner.
    position: vec3f,
    velocity: vec3f,
    // The gradient of the velocity round it: APIC's matrix C.
    affine: mat3x3f,
}

fn scatter_mass(position: vec3f) {
    for (var which = 0; which < STENCIL_NODES; which++) {
        let near = stencil_node(position, which);
        atomicAdd(&write::sums[4u * near.index + MASS_WORD], i32(round(near.weight * FIXED_POINT)));
    }
}

fn density_at(position: vec3f) -> f32 {
    var density = 0.0;
    for (var which = 0; which < STENCIL_NODES; which++) {
        let near = stencil_node(position, which);
        let mass = f32(atomicLoad(&write::sums[4u * near.index + MASS_WORD])) / (FIXED_POINT * REST_MASS);
        density += near.weight * (mass + SOLID_DENSITY * read::solids[near.index].filled);
    }
    return density;
}

// σ = ν (C + Cᵀ) - p I, in m²/s², with p = c² (ρ - 1). The liquid bears no tension.
fn stress_of(particle: Particle, density: f32) -> mat3x3f {
    let divergence = particle.affine[0].x + particle.affine[1].y + particle.affine[2].z;
    let elastic = SOUND_SPEED * SOUND_SPEED * min(density - 1.0, MAX_COMPRESSION);
    let pressure = select(0.0, max(elastic - BULK_VISCOSITY * SOUND_SPEED * CELL_SIZE.x * divergence, 0.0), elastic > 0.0);
    let viscous = (particle.affine + transpose(particle.affine)) * input::viscosity();
    return viscous - mat3x3f(pressure, 0.0, 0.0, 0.0, pressure, 0.0, 0.0, 0.0, pressure);
}

// 4 / Δx², here and in `grid_to_particles`, is the inverse of the quadratic B-spline's second moment.
@compute @workgroup_size(64)
fn particles_to_grid(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= COUNT {
        return;
    }
    let particle = read::particles[id.x];
    let density = density_at(particle.position);
    let stress = stress_of(particle, density);
    for (var which = 0; which < STENCIL_NODES; which++) {
        let near = stencil_node(particle.position, which);
        let impulse = stress * (4.0 * near.offset / (CELL_SIZE * CELL_SIZE)) * STEP_SECONDS / max(density, MIN_DENSITY);
        let velocity = particle.velocity + particle.affine * near.offset - impulse;
        let momentum = vec3i(round(near.weight * FIXED_POINT * near.mirror * velocity));
        atomicAdd(&write::sums[4u * near.index], momentum.x);
        atomicAdd(&write::sums[4u * near.index + 1u], momentum.y);
        atomicAdd(&write::sums[4u * near.index + 2u], momentum.z);
    }
}

// Turns the sums into velocities, with gravity and Coulomb friction against bodies, and clears them.
@compute @workgroup_size(64)
fn update_grid(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= node_count() {
        return;
    }
    let at = 4u * id.x;
    let mass = atomicLoad(&write::sums[at + MASS_WORD]);
    let momentum = vec3i(atomicLoad(&write::sums[at]), atomicLoad(&write::sums[at + 1u]), atomicLoad(&write::sums[at + 2u]));
    if mass != 0 || any(momentum != vec3i()) {
        for (var word = 0u; word < 4u; word++) {
            atomicStore(&write::sums[at + word], 0);
        }
    }
    if mass == 0 {
        write::velocities[id.x] = vec3f();
        return;
    }
    var velocity = vec3f(momentum) / f32(mass) - vec3f(0.0, GRAVITY * STEP_SECONDS, 0.0);
    let solid = read::solids[id.x];
    let closing_speed = -dot(velocity - solid.velocity, solid.normal);
    if solid.filled > WALL_FILL && closing_speed > 0.0 {
        let sliding = velocity - solid.velocity + closing_speed * solid.normal;
        velocity = solid.velocity + sliding * saturate(1.0 - solid.friction * closing_speed / max(length(sliding), 1e-6));
    }
    write::velocities[id.x] = clamp(velocity, vec3f(-MAX_SPEED), vec3f(MAX_SPEED));
}

@compute @workgroup_size(64)
fn grid_to_particles(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= COUNT {
        return;
    }
    let position = write::particles[id.x].position;
    var velocity = vec3f();
    var affine = mat3x3f();
    for (var which = 0; which < STENCIL_NODES; which++) {
        let near = stencil_node(position, which);
        var node_velocity = read::velocities[near.index] * near.mirror;
        // The ceiling lets go of what falls from it.
        let is_above_ceiling = near.mirror.y < 0.0 && near.offset.y > 0.0;
        node_velocity.y = select(node_velocity.y, -abs(node_velocity.y), is_above_ceiling);
        let weight_gradient = near.weight * 4.0 * near.offset / (CELL_SIZE * CELL_SIZE);
        velocity += near.weight * node_velocity;
        affine += mat3x3f(node_velocity * weight_gradient.x, node_velocity * weight_gradient.y, node_velocity * weight_gradient.z);
    }
    // How long before the tick's end this substep starts, and ends.
    let seconds_ago = TICK_SECONDS * (1.0 - (f32(engine::step_index()) + vec2f(0.0, 1.0)) / f32(SUBSTEPS));
    let start = tank_corner() + position;
    let moved = collide(start, start + velocity * STEP_SECONDS, velocity, seconds_ago, 0.5 * input::particle_radius, 0.0, all_bodies());
    // A particle that touched nothing stays in the tank's own coordinates, which have more bits.
    let collided = finite_or_zero(moved.position.xyzz).xyz - tank_corner();
    let next = clamp_to_tank(select(position + velocity * STEP_SECONDS, collided, moved.has_touched));
    write::particles[id.x] = Particle(next, finite_or_zero(moved.velocity.xyzz).xyz, affine);
    scatter_mass(next);
}

// For the warning that `max_substeps` is too few to keep up with time.
@compute @workgroup_size(1)
fn report_lag() {
    let percent_of_real_time = 100.0 * f32(SUBSTEPS) / node::STABLE_SUBSTEPS;
    write::lag = vec3f(f32(SUBSTEPS < node::STABLE_SUBSTEPS), percent_of_real_time, node::STABLE_SUBSTEPS);
}

fn out_liquid_count() -> u32 {
    return COUNT;
}

fn out_liquid_particle(index: u32) -> Drop {
    return Drop(tank_corner() + read::particles[index].position, read::particles[index].velocity);
}

fn out_liquid_radius() -> f32 {
    return input::particle_radius;
}
