// Orders a tick's work by the liquid's cells, so that neighbouring invocations search the same particles of the liquid.
// The pool itself is not reordered.
//
//   bins   each bin's count, then the next place in each, and last how many places have been claimed
//   holes  each particle's bin, until the dead need the room, and in the second half the pool's indices in order

import package::whitewater::pool::WORKGROUP_SIZE;
import package::whitewater::sorting::{SLICES, slot_of};

const BINS: u32 = node::BINS;
const CLAIMED = 2u * BINS;

@compute @workgroup_size(WORKGROUP_SIZE)
fn count_bins(@builtin(global_invocation_id) id: vec3u) {
    if id.x == 0u {
        atomicStore(&write::bins[CLAIMED], 0u);
    }
    if id.x < read::population.living {
        let bin = slot_of(read::pool[id.x].position, SLICES * BINS) / SLICES;
        write::holes[id.x] = bin;
        atomicAdd(&write::bins[bin], 1u);
    }
}

// The bins need not be in any order, so this takes no scan. It leaves the counts empty for the next tick.
@compute @workgroup_size(WORKGROUP_SIZE)
fn claim_places(@builtin(global_invocation_id) id: vec3u) {
    let count = atomicExchange(&write::bins[id.x], 0u);
    if count > 0u {
        atomicStore(&write::bins[BINS + id.x], atomicAdd(&write::bins[CLAIMED], count));
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn fill_bins(@builtin(global_invocation_id) id: vec3u) {
    if id.x < read::population.living {
        let place = atomicAdd(&write::bins[BINS + write::holes[id.x]], 1u);
        write::holes[input::max_particles + place] = id.x;
    }
}

// The index in the pool of the particle that an invocation works on.
@if(wired::liquid)
fn binned_index(invocation: u32) -> u32 {
    return write::holes[input::max_particles + invocation];
}

@if(!wired::liquid)
fn binned_index(invocation: u32) -> u32 {
    return invocation;
}
