// A coarse grid of how dense the spray and foam are, fitted round them each frame. Rays are marched through it for the
// shadows that they cast on themselves and on the sea.
//
// A texel of `spray_density` holds a cell's optical depth and the depth of all above it, and then the same for the cell
// above. So one bilinear tap is enough to filter in three dimensions.
import package::drawing::splats::{WORKGROUP, is_drawn};
import package::drawing::sun::key_light;
import package::material::light::Light;
import package::spray::kinds::{capsule_of, puff_of};
import spume::camera::camera;
import spume::math::PI;
import spume::particles::{BUBBLE, Particle};

const SIDE: u32 = node::SPRAY_SIDE;
const LAYERS: u32 = node::SPRAY_LAYERS;
const CELLS = vec3f(vec3u(SIDE, LAYERS, SIDE));
// Empty cells round the particles, so that the density falls to 0 inside the grid.
const MARGIN = 2.0;
// Cells come in this many sizes to an octave, and lie on a fixed lattice, so that shadows do not swim.
const SIZES_AN_OCTAVE = 2.0;
// The smallest cell, in metres. Less gives finer and noisier shadows.
const MIN_CELL = 0.03;
// Particles further from the eye than this along any axis, in metres, cast no shadow.
const MAX_OFFSET = 400.0;
// The bounds are kept in these parts of a metre.
const BOUNDS_SCALE = 1024.0;
// The sum that stands for an optical depth of 1 across a cell, and the most that one particle adds.
const FIXED_ONE = 16384.0;
const MAX_DEPOSIT = 0.5;
// The mean optical depth over a puff's disc, as a share of its greatest.
const PUFF_FILL = 0.25;
// The taps along a ray. They lie closer together near its start.
const PARTICLE_STEPS = 6u;
const SURFACE_STEPS = 10u;
// Drops scatter mostly onwards, so only this share of their depth takes sunlight from the sea. More darkens the shadow.
const SURFACE_EXTINCTION = 0.5;

struct Grid {
    corner: vec3f,
    // The side of a cell in metres, or 0 where there are no particles.
    cell: f32,
    // Towards the sun. It is kept here since the passes that light particles have few bindings to spare.
    sun: vec3f,
}

fn casts_shadow(particle: Particle) -> bool {
    let is_near = all(abs(particle.position - camera().eye) < vec3f(MAX_OFFSET));
    return is_near && particle.tier != BUBBLE && is_drawn(particle) && particle.fade < 1.0;
}

// Nearly every particle lies inside the bounds so far, and so writes nothing.
fn raise_bound(index: u32, offset: f32) {
    let fixed = 1u + u32((offset + MAX_OFFSET) * BOUNDS_SCALE);
    if fixed > atomicLoad(&write::spray_bounds[index]) {
        atomicMax(&write::spray_bounds[index], fixed);
    }
}

// The greatest offset from the eye along each axis, and then along each axis reversed.
@compute @workgroup_size(WORKGROUP)
fn bound_spray(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= input::particles::count() {
        return;
    }
    let particle = input::particles::particle(id.x);
    if casts_shadow(particle) {
        let offset = particle.position - camera().eye;
        for (var axis = 0u; axis < 3u; axis++) {
            raise_bound(axis, offset[axis]);
            raise_bound(axis + 3u, -offset[axis]);
        }
    }
}

// It leaves the bound empty for the next picture. An empty one reads as less than any offset.
fn take_bound(index: u32) -> f32 {
    return (f32(atomicExchange(&write::spray_bounds[index], 0u)) - 1.0) / BOUNDS_SCALE - MAX_OFFSET;
}

@compute @workgroup_size(1)
fn fit_spray_grid() {
    let high = vec3f(take_bound(0u), take_bound(1u), take_bound(2u));
    let low = -vec3f(take_bound(3u), take_bound(4u), take_bound(5u));
    let needed = (high - low) / (CELLS - 2.0 * MARGIN - 1.0);
    let least = max(max(needed.x, needed.y), max(needed.z, MIN_CELL));
    let cell = exp2(ceil(SIZES_AN_OCTAVE * log2(least)) / SIZES_AN_OCTAVE);
    let corner = (floor((camera().eye + low) / cell) - MARGIN) * cell;
    write::spray_grid = Grid(corner, select(0.0, cell, high.x >= -MAX_OFFSET), key_light().direction);
}

fn cell_index(cell: vec3u) -> u32 {
    return (cell.y * SIDE + cell.z) * SIDE + cell.x;
}

// Shares what each particle hides among the eight cells round it.
@compute @workgroup_size(WORKGROUP)
fn deposit_spray(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= input::particles::count() {
        return;
    }
    let particle = input::particles::particle(id.x);
    if !casts_shadow(particle) {
        return;
    }
    let grid = read::spray_grid;
    let capsule = capsule_of(particle);
    let puff = puff_of(particle);
    // A puff that is wider than the cells gives them only what lies within them.
    let puff_radius = min(puff.radius, 2.0 * grid.cell);
    let area = PI * (capsule.radius * capsule.radius * capsule.depth + PUFF_FILL * puff_radius * puff_radius * puff.depth);
    let depth = FIXED_ONE * min(area / (grid.cell * grid.cell), MAX_DEPOSIT);
    let at = clamp((particle.position - grid.corner) / grid.cell - 0.5, vec3f(), CELLS - 2.0);
    for (var corner = 0u; corner < 8u; corner++) {
        let side = vec3u(corner, corner >> 1u, corner >> 2u) & vec3u(1u);
        let shares = mix(1.0 - fract(at), fract(at), vec3f(side));
        let deposit = u32(depth * shares.x * shares.y * shares.z + 0.5);
        if deposit > 0u {
            atomicAdd(&write::spray_cells[cell_index(vec3u(at) + side)], deposit);
        }
    }
}

// Goes down a column of cells, and leaves their sums empty for the next picture.
@compute @workgroup_size(8, 8)
fn resolve_spray_grid(@builtin(global_invocation_id) id: vec3u) {
    var above = vec2f();
    for (var layer = LAYERS; layer > 0u; layer--) {
        let sum = atomicExchange(&write::spray_cells[cell_index(vec3u(id.x, layer - 1u, id.y))], 0u);
        let depth = input::spray_shadow() * f32(sum) / FIXED_ONE;
        let here = vec2f(depth, above.y + 0.5 * (above.x + depth));
        textureStore(write::spray_density, id.xy, layer - 1u, min(vec4f(here, above), vec4f(1e3)));
        above = here;
    }
}

struct Density {
    // The optical depth across one cell, and from here straight up.
    across_cell: f32,
    overhead: f32,
}

// `at` is in cells from the grid's corner.
fn density_at(at: vec3f) -> Density {
    let height = clamp(at.y - 0.5, 0.0, CELLS.y - 1.0);
    let stored = textureSampleLevel(read::spray_density, engine::clamp_sampler, at.xz / CELLS.xz, u32(height), 0.0);
    let filtered = mix(stored.xy, stored.zw, fract(height));
    return Density(filtered.x, filtered.y);
}

fn in_cells(position: vec3f) -> vec3f {
    return (position - read::spray_grid.corner) / max(read::spray_grid.cell, 1e-9);
}

fn depth_overhead(position: vec3f) -> f32 {
    return density_at(in_cells(position)).overhead;
}

// The optical depth from a position out of the grid, along a unit vector.
fn depth_along(position: vec3f, direction: vec3f, steps: u32) -> f32 {
    let origin = in_cells(position);
    let inverse = 1.0 / select(direction, vec3f(1e-6), abs(direction) < vec3f(1e-6));
    let near = min(-origin * inverse, (CELLS - origin) * inverse);
    let far = max(-origin * inverse, (CELLS - origin) * inverse);
    let entry = max(max(near.x, near.y), max(near.z, 0.0));
    // Longer steps would skip whole plumes.
    let span = min(min(min(far.x, far.y), far.z) - entry, f32(steps * steps));
    if read::spray_grid.cell == 0.0 || span <= 0.0 {
        return 0.0;
    }
    // The midpoint rule in u, where the distance is span × u².
    var depth = 0.0;
    for (var step = 0u; step < steps; step++) {
        let u = (f32(step) + 0.5) / f32(steps);
        depth += 2.0 * u * density_at(origin + (entry + span * u * u) * direction).across_cell;
    }
    return depth * span / f32(steps);
}

// The share of the sun that reaches the water or the land through the spray.
@if(wired::particles && support_particles)
fn spray_shadow(position: vec3f, light: Light) -> f32 {
    return exp(-SURFACE_EXTINCTION * depth_along(position, light.sun.direction, SURFACE_STEPS));
}

@if(!wired::particles || !support_particles)
fn spray_shadow(position: vec3f, light: Light) -> f32 {
    return 1.0;
}
