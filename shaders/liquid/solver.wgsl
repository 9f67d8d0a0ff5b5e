// A weakly compressible liquid by MLS-MPM (Hu et al. 2018). Masses are in particles, and densities in that of rest.
import package::bodies::collide::collide;
import package::bodies::shapes::{reach_of, solid_distance, solid_normal, to_local, velocity_at};
import package::liquid::tank::{CELL, FIXED, centre_of, kept_inside, near_node, node_count, tank_corner};
import spume::liquid::Drop;
import spume::math::{GRAVITY, TICK_SECONDS, finite_or_zero, hash_cell, pcg, unit_float};

const BLOCK = vec3u(node::BLOCK_X, node::BLOCK_Y, node::BLOCK_Z);
const COUNT: u32 = node::CAPACITY;
const SPACING = 2.0 * input::particle_radius;
const AT_REST = CELL.x * CELL.y * CELL.z / (SPACING * SPACING * SPACING);
// Seven times the speed of a fall from the top of the water keeps compression near 2%.
const SOUND_SPEED: f32 = node::SOUND_SPEED;
const SUBSTEPS: u32 = node::SUBSTEPS;
const STEP = TICK_SECONDS / node::NEEDED;

struct Particle {
    // From the tank's corner.
    place: vec3f,
    velocity: vec3f,
    // The gradient of the velocity round it.
    affine: mat3x3f,
}

// The nearest body to a node.
struct Solid {
    normal: vec3f,
    // From 0 in the open to 1 inside it.
    filled: f32,
    velocity: vec3f,
    friction: f32,
}

fn scatter_mass(place: vec3f) {
    for (var which = 0; which < 27; which++) {
        let near = near_node(place, which);
        atomicAdd(&write::sums[4u * near.index + 3u], i32(round(near.weight * FIXED)));
    }
}

@compute @workgroup_size(64)
fn pour(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= COUNT {
        return;
    }
    let bits = hash_cell(vec2i(i32(id.x), 0), 0u);
    let jitter = 0.2 * vec3f(unit_float(bits), unit_float(pcg(bits)), unit_float(pcg(bits + 1u))) - 0.1;
    var site = vec3f(vec3u(id.x % BLOCK.x, id.x / BLOCK.x % BLOCK.y, id.x / (BLOCK.x * BLOCK.y))) + 0.5 + jitter;
    // Each row slides along the longer side, or the lattice would show as ribs once the flow has stretched it.
    let along = select(vec3f(0.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0), input::tank_size.x >= input::tank_size.z);
    site += along * 0.8 * (fract(dot(floor(site) * (1.0 - along), vec3f(0.382, 0.276, 0.382))) - 0.5);
    // A block that pokes out of the tank is slid back in.
    let half = 0.5 * SPACING * vec3f(BLOCK);
    let middle = min(max(input::water_center() - tank_corner(), half), input::tank_size - half);
    let place = kept_inside(middle - half + site * SPACING);
    write::particles[id.x] = Particle(place, input::water_velocity(), mat3x3f());
    scatter_mass(place);
}

@compute @workgroup_size(64)
fn find_solids(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= node_count() {
        return;
    }
    let place = tank_corner() + centre_of(id.x);
    var solid = Solid();
    for (var index = 0u; index < input::bodies::count(); index++) {
        let body = input::bodies::body(index);
        if distance(place, body.position) - CELL.x < reach_of(body) {
            let filled = saturate(0.5 - solid_distance(index, body, to_local(body, place)) / CELL.x);
            if filled > solid.filled {
                solid = Solid(body.turn * solid_normal(index, body, to_local(body, place)), filled, velocity_at(body, place), body.friction);
            }
        }
    }
    write::solids[id.x] = solid;
}

@compute @workgroup_size(64)
fn scatter_momentum(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= COUNT {
        return;
    }
    let particle = read::particles[id.x];
    // A body counts as liquid at rest, or particles would crowd against it.
    var density = 0.0;
    for (var which = 0; which < 27; which++) {
        let near = near_node(particle.place, which);
        let mass = f32(atomicLoad(&write::sums[4u * near.index + 3u])) / (FIXED * AT_REST);
        density += near.weight * (mass + 0.9 * read::solids[near.index].filled);
    }
    let spreading = particle.affine[0].x + particle.affine[1].y + particle.affine[2].z;
    let squeeze = SOUND_SPEED * SOUND_SPEED * min(density - 1.0, 0.3);
    // The second term damps sound, and nothing else.
    let pressure = select(0.0, max(squeeze - 0.3 * SOUND_SPEED * CELL.x * spreading, 0.0), squeeze > 0.0);
    let stress = (particle.affine + transpose(particle.affine)) * input::viscosity() - mat3x3f(pressure, 0.0, 0.0, 0.0, pressure, 0.0, 0.0, 0.0, pressure);
    for (var which = 0; which < 27; which++) {
        let near = near_node(particle.place, which);
        let pushed = stress * (4.0 * near.offset / (CELL * CELL)) * STEP / max(density, 0.5);
        let momentum = vec3i(round(near.weight * FIXED * near.mirror * (particle.velocity + particle.affine * near.offset - pushed)));
        atomicAdd(&write::sums[4u * near.index], momentum.x);
        atomicAdd(&write::sums[4u * near.index + 1u], momentum.y);
        atomicAdd(&write::sums[4u * near.index + 2u], momentum.z);
    }
}

@compute @workgroup_size(64)
fn move_nodes(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= node_count() {
        return;
    }
    let at = 4u * id.x;
    let mass = atomicLoad(&write::sums[at + 3u]);
    let momentum = vec3i(atomicLoad(&write::sums[at]), atomicLoad(&write::sums[at + 1u]), atomicLoad(&write::sums[at + 2u]));
    if mass != 0 || any(momentum != vec3i()) {
        for (var part = 0u; part < 4u; part++) {
            atomicStore(&write::sums[at + part], 0);
        }
    }
    if mass == 0 {
        write::velocities[id.x] = vec3f();
        return;
    }
    var velocity = vec3f(momentum) / f32(mass) - vec3f(0.0, GRAVITY * STEP, 0.0);
    let solid = read::solids[id.x];
    let closing = -dot(velocity - solid.velocity, solid.normal);
    if solid.filled > 0.3 && closing > 0.0 {
        let sliding = velocity - solid.velocity + closing * solid.normal;
        velocity = solid.velocity + sliding * saturate(1.0 - solid.friction * closing / max(length(sliding), 1e-6));
    }
    write::velocities[id.x] = clamp(velocity, vec3f(-2.0 * SOUND_SPEED), vec3f(2.0 * SOUND_SPEED));
}

@compute @workgroup_size(64)
fn move_particles(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= COUNT {
        return;
    }
    let place = write::particles[id.x].place;
    var velocity = vec3f();
    var affine = mat3x3f();
    for (var which = 0; which < 27; which++) {
        let near = near_node(place, which);
        var there = read::velocities[near.index] * near.mirror;
        // The ceiling lets go of what falls from it.
        there.y = select(there.y, -abs(there.y), near.mirror.y < 0.0 && near.offset.y > 0.0);
        let lever = near.weight * 4.0 * near.offset / (CELL * CELL);
        velocity += near.weight * there;
        affine += mat3x3f(there * lever.x, there * lever.y, there * lever.z);
    }
    let ago = TICK_SECONDS * (1.0 - (f32(engine::step_index()) + vec2f(0.0, 1.0)) / f32(SUBSTEPS));
    let start = tank_corner() + place;
    let moved = collide(start, start + velocity * STEP, velocity, ago, 0.5 * input::particle_radius, 0.0);
    let next = kept_inside(select(place + velocity * STEP, finite_or_zero(moved.position.xyzz).xyz - tank_corner(), moved.has_touched));
    write::particles[id.x] = Particle(next, finite_or_zero(moved.velocity.xyzz).xyz, affine);
    scatter_mass(next);
}

@compute @workgroup_size(1)
fn judge_pace() {
    write::lag = vec3f(f32(SUBSTEPS < node::NEEDED), 100.0 * f32(SUBSTEPS) / node::NEEDED, node::NEEDED);
}

fn out_liquid_count() -> u32 {
    return COUNT;
}

fn out_liquid_particle(index: u32) -> Drop {
    return Drop(tank_corner() + read::particles[index].place, read::particles[index].velocity);
}

fn out_liquid_radius() -> f32 {
    return input::particle_radius;
}
