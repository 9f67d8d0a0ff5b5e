// Sorts the liquid's particles by where they are, with a counting sort over a spatial hash. A cell is as wide as the kernel's
// radius, and is cut into slices along X that each have a slot. So the particles along a row of cells lie side by side.
// Their order within a slot differs from run to run, so all sums over them are taken in fixed point.
//
//   slot_counts  each slot's count of particles, then each block's, and last the depth of the lowest particle
//   slot_starts  where each slot's particles start in `sorted`, then the count of all, and that depth
//   sorted       each particle's position and its index in the liquid, and in the second half each one's velocity

import package::whitewater::pool::WORKGROUP_SIZE;
import package::whitewater::scan::{inclusive_scan, scan_total};

// The kernel's radius in particle radii. The neighbour counts of `neighbours.wgsl` depend on it.
const SUPPORT_RADII = 4.0;
const SLICES: u32 = node::SLICES;
// A workgroup finds the starts of one block of slots.
const SLOTS_EACH: u32 = node::SLOTS_EACH;
const BLOCK_SLOTS = SLOTS_EACH * WORKGROUP_SIZE;
// The depth is in millimetres under this height in metres. So a cleared count is higher than any particle.
const CEILING = 1e5;

// A particle of the liquid, in the liquid's own order.
struct RankedDrop {
    position: vec3f,
    // How many come before it in its slot.
    rank: u32,
    velocity: vec3f,
    slot: u32,
}

fn support_radius() -> f32 {
    return SUPPORT_RADII * input::liquid::radius();
}

// The slots are a power of two, and most of either buffer.
fn slots_in(length: u32) -> u32 {
    return 1u << firstLeadingBit(length);
}

// The slot of a cell's first slice. The strides keep any 27 neighbouring cells apart, so no particle is met twice.
fn first_slot(cell: vec3i, slots: u32) -> u32 {
    let stride = 1 << ((firstLeadingBit(slots / SLICES) + 1u) / 3u);
    return (SLICES * bitcast<u32>(cell.x + (stride + 3) * cell.y + (stride * stride + stride + 1) * cell.z)) & (slots - 1u);
}

fn slot_of(position: vec3f, slots: u32) -> u32 {
    let in_cells = position / support_radius();
    return first_slot(vec3i(floor(in_cells)), slots) + min(u32(f32(SLICES) * fract(in_cells.x)), SLICES - 1u);
}

@compute @workgroup_size(64)
fn count_drops(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= min(input::liquid::count(), arrayLength(&write::drops)) {
        return;
    }
    let drop = input::liquid::particle(id.x);
    let slots = slots_in(arrayLength(&write::slot_counts));
    let slot = slot_of(drop.position, slots);
    write::drops[id.x] = RankedDrop(drop.position, atomicAdd(&write::slot_counts[slot], 1u), drop.velocity, slot);

    let lowest = slots + slots / BLOCK_SLOTS;
    let depth = bitcast<u32>(i32(1000.0 * CEILING) - i32(floor(1000.0 * clamp(drop.position.y, -CEILING, CEILING))));
    if depth > atomicLoad(&write::slot_counts[lowest]) {
        atomicMax(&write::slot_counts[lowest], depth);
    }
}

fn count_from(first: u32) -> u32 {
    var count = 0u;
    for (var slot = first; slot < first + SLOTS_EACH; slot++) {
        count += atomicLoad(&write::slot_counts[slot]);
    }
    return count;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn count_blocks(@builtin(workgroup_id) block: vec3u, @builtin(global_invocation_id) id: vec3u) {
    let count = count_from(id.x * SLOTS_EACH);
    if count > 0u {
        atomicAdd(&write::slot_counts[slots_in(arrayLength(&write::slot_counts)) + block.x], count);
    }
}

// An exclusive scan of the counts.
@compute @workgroup_size(WORKGROUP_SIZE)
fn find_slot_starts(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) own: u32) {
    let slots = slots_in(arrayLength(&write::slot_counts));
    let first = block.x * BLOCK_SLOTS + own * SLOTS_EACH;
    let own_count = count_from(first);
    // Each invocation also adds up its share of the earlier blocks.
    var before = 0u;
    for (var earlier = own; earlier < block.x; earlier += WORKGROUP_SIZE) {
        before += atomicLoad(&write::slot_counts[slots + earlier]);
    }
    let in_block = inclusive_scan(vec2u(own_count, before), own).x - own_count;
    var start = scan_total().y + in_block;
    for (var slot = first; slot < first + SLOTS_EACH; slot++) {
        write::slot_starts[slot] = start;
        start += atomicLoad(&write::slot_counts[slot]);
    }
    if first + SLOTS_EACH == slots {
        write::slot_starts[slots] = start;
        write::slot_starts[slots + 1u] = atomicLoad(&write::slot_counts[slots + slots / BLOCK_SLOTS]);
    }
}

fn slot_count() -> u32 {
    return slots_in(arrayLength(&read::slot_starts));
}

fn liquid_count() -> u32 {
    return read::slot_starts[slot_count()];
}

// World Y of what the liquid stands on.
fn liquid_floor() -> f32 {
    let depth = bitcast<i32>(read::slot_starts[slot_count() + 1u]);
    return f32(i32(1000.0 * CEILING) - depth) / 1000.0 - input::liquid::radius();
}

@compute @workgroup_size(64)
fn sort_drops(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= liquid_count() {
        return;
    }
    let drop = read::drops[id.x];
    let place = read::slot_starts[drop.slot] + drop.rank;
    write::sorted[place] = vec4u(bitcast<vec3u>(drop.position), id.x);
    write::sorted[arrayLength(&write::sorted) / 2u + place] = vec4u(bitcast<vec3u>(drop.velocity), 0u);
}

fn sorted_position(place: u32) -> vec3f {
    return bitcast<vec4f>(read::sorted[place]).xyz;
}

fn sorted_velocity(place: u32) -> vec3f {
    return bitcast<vec4f>(read::sorted[arrayLength(&read::sorted) / 2u + place]).xyz;
}

fn index_in_liquid(place: u32) -> u32 {
    return read::sorted[place].w;
}
