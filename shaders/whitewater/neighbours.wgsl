// Neighbour search in the liquid, by a spatial hash. Each cell of a wrapping grid heads a linked list of its particles.
// The lists' order differs from run to run, so all sums over them are taken in fixed point.

import spume::particles::{BUBBLE, FOAM, SPRAY};

const FIXED_POINT = 65536.0;
// The kernel's radius, and the side of a cell, in particle radii. The neighbour counts below depend on it.
const SUPPORT_RADII = 4.0;
// Bounds the search where particles have been piled on one spot.
const MAX_PER_CELL = 256;
// With fewer neighbours than the first a particle is spray, and with more than the second a bubble (Ihmsen et al. 2012).
const SPRAY_NEIGHBOURS = 6.0;
const BUBBLE_NEIGHBOURS = 20.0;
// The slot after the cells' holds the depth of the lowest particle, in millimetres under this height in metres. So a
// cleared slot is higher than any particle.
const CEILING = 1e5;

struct Link {
    position: vec3f,
    // One more than the next particle's index; 0 ends the list.
    next: u32,
    velocity: vec3f,
}

fn support_radius() -> f32 {
    return SUPPORT_RADII * input::liquid::radius();
}

fn liquid_count() -> u32 {
    return min(input::liquid::count(), arrayLength(&read::links));
}

fn tier_for(neighbours: f32) -> u32 {
    return select(select(FOAM, BUBBLE, neighbours > BUBBLE_NEIGHBOURS), SPRAY, neighbours < SPRAY_NEIGHBOURS);
}

// The strides keep any 27 neighbouring cells apart, so no particle is met twice. `slots` is a power of two.
fn hash_slot(cell: vec3i, slots: u32) -> u32 {
    let stride = 1 << ((firstLeadingBit(slots) + 1u) / 3u);
    return bitcast<u32>(cell.x + (stride + 3) * cell.y + (stride * stride + stride + 1) * cell.z) & (slots - 1u);
}

fn cell_of(position: vec3f) -> vec3i {
    return vec3i(floor(position / support_radius()));
}

fn list_head(cell: vec3i) -> u32 {
    return read::heads[hash_slot(cell, arrayLength(&read::heads) - 1u)];
}

// Of one of the 27 cells round a position.
fn neighbour_list(position: vec3f, which: i32) -> u32 {
    return list_head(cell_of(position) + vec3i(which % 3, which / 3 % 3, which / 9) - 1);
}

@compute @workgroup_size(64)
fn build_lists(@builtin(global_invocation_id) id: vec3u) {
    if id.x < min(input::liquid::count(), arrayLength(&write::links)) {
        let drop = input::liquid::particle(id.x);
        let slots = arrayLength(&write::atomic_heads) - 1u;
        let next = atomicExchange(&write::atomic_heads[hash_slot(cell_of(drop.position), slots)], id.x + 1u);
        write::links[id.x] = Link(drop.position, next, drop.velocity);
        let depth = bitcast<u32>(i32(1000.0 * CEILING) - i32(floor(1000.0 * clamp(drop.position.y, -CEILING, CEILING))));
        if depth > atomicLoad(&write::atomic_heads[slots]) {
            atomicMax(&write::atomic_heads[slots], depth);
        }
    }
}

// Atomics can't be read as plain numbers, which the searches need to be fast.
@compute @workgroup_size(64)
fn copy_heads(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&write::heads) {
        write::heads[id.x] = atomicLoad(&write::atomic_heads[id.x]);
    }
}

// World Y of what the liquid stands on.
fn liquid_floor() -> f32 {
    let depth = bitcast<i32>(read::heads[arrayLength(&read::heads) - 1u]);
    return f32(i32(1000.0 * CEILING) - depth) / 1000.0 - input::liquid::radius();
}

struct Sums {
    // Velocity and 1, each times the weights.
    weighted: vec4i,
    count: f32,
}

// `next` is 0 where a list has ended.
fn add_link(sums: ptr<function, Sums>, link: Link, next: u32, position: vec3f) {
    let weight = 1.0 - distance(link.position, position) / support_radius();
    if next != 0u && weight > 0.0 {
        sums.weighted += vec4i(round(FIXED_POINT * weight * vec4f(link.velocity, 1.0)));
        sums.count += 1.0;
    }
}

struct Neighbourhood {
    // The weighted mean.
    velocity: vec3f,
    count: f32,
}

// Three lists are walked at once, so that their reads wait together.
fn neighbourhood_at(position: vec3f) -> Neighbourhood {
    var sums = Sums();
    let x = vec3i(1, 0, 0);
    for (var row = 0; row < 9; row++) {
        let cell = cell_of(position) + vec3i(0, row % 3 - 1, row / 3 - 1);
        var next = vec3u(list_head(cell - x), list_head(cell), list_head(cell + x));
        for (var visited = 0; any(next != vec3u()) && visited < MAX_PER_CELL; visited++) {
            let index = max(next, vec3u(1u)) - 1u;
            let a = read::links[index.x];
            let b = read::links[index.y];
            let c = read::links[index.z];
            add_link(&sums, a, next.x, position);
            add_link(&sums, b, next.y, position);
            add_link(&sums, c, next.z, position);
            next = select(vec3u(), vec3u(a.next, b.next, c.next), next != vec3u());
        }
    }
    return Neighbourhood(vec3f(sums.weighted.xyz) / max(f32(sums.weighted.w), 1.0), sums.count);
}
