// Keeps the pool packed: fills the holes that the dead leave with survivors from its end, and appends the newborn.
//
// A prefix sum over the sources gives each birth its slot and its id. Random numbers follow from the source and the
// tick, and a full pool turns the same births away, so every run is the same.
//
// `births` holds a count for each source, and then the offset of each block. One buffer leaves a binding for a mesh.

import package::whitewater::pool::{DEAD, PackedParticle, Population, WORKGROUP_SIZE, make_tag, tier_of};
import package::whitewater::scan::inclusive_scan;
import package::whitewater::sources::{SURFACE_SOURCES, Spawn, liquid_rate, liquid_spawn, surface_rate, surface_spawn};
import spume::math::{TICK_SECONDS, finite_or, hash_cell, pcg, unit_float};

// Sources are totalled in blocks of this many.
const BLOCK_SIZE = 64u;
// From one source in one tick.
const MAX_BIRTHS = 1023.0;

struct Counters {
    dead: atomic<u32>,
    movers: atomic<u32>,
}

// What `prefix_sum` has settled for this tick.
struct Totals {
    // The indirect dispatch that covers the dead.
    workgroups: vec3u,
    dead: u32,
    survivors: u32,
    born: u32,
    first_id: u32,
    tick: u32,
}

fn workgroups_for(count: u32) -> vec3u {
    return vec3u((count + WORKGROUP_SIZE - 1u) / WORKGROUP_SIZE, 1u, 1u);
}

@compute @workgroup_size(BLOCK_SIZE)
fn count_births(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= engine::step_size().x {
        return;
    }
    var rate: f32;
    if id.x < SURFACE_SOURCES {
        rate = surface_rate(id.x);
    } else {
        rate = liquid_rate(id.x - SURFACE_SOURCES);
    }
    // Stochastic rounding, so the mean count does not depend on the length of a tick.
    let random = unit_float(hash_cell(vec2i(vec2u(id.x, read::totals.tick)), bitcast<u32>(input::seed())));
    let births = u32(clamp(finite_or(rate, 0.0) * TICK_SECONDS + random, 0.0, MAX_BIRTHS));
    write::births[id.x] = births;
    if births > 0u {
        atomicAdd(&write::block_births[id.x / BLOCK_SIZE], births);
    }
}

// Settles how many are born, given how many the sources ask for, and resets the counters.
fn update_totals(requested: u32) {
    let previous = write::totals;
    let dead = atomicExchange(&write::counters.dead, 0u);
    let survivors = write::population.living - dead;
    let born = min(requested, input::max_particles - survivors);
    let living = survivors + born;
    atomicStore(&write::counters.movers, 0u);
    write::totals = Totals(workgroups_for(dead), dead, survivors, born, previous.first_id + previous.born, previous.tick + 1u);
    write::population = Population(workgroups_for(living), living);
    write::living = f32(living);
    if born < requested {
        write::full = vec2f(f32(input::max_particles), seconds());
    }
}

// An exclusive scan of the blocks' births, by one workgroup. It clears them for the next tick.
@compute @workgroup_size(WORKGROUP_SIZE)
fn prefix_sum(@builtin(local_invocation_index) invocation: u32) {
    let blocks = arrayLength(&write::block_births);
    let sources = arrayLength(&write::births) - blocks;
    let blocks_each = (blocks + WORKGROUP_SIZE - 1u) / WORKGROUP_SIZE;
    let first = invocation * blocks_each;
    let end = min(first + blocks_each, blocks);
    var own_sum = 0u;
    for (var block = first; block < end; block++) {
        own_sum += atomicLoad(&write::block_births[block]);
    }
    var offset = inclusive_scan(vec2u(own_sum), invocation).x - own_sum;
    for (var block = first; block < end; block++) {
        write::births[sources + block] = offset;
        offset += atomicExchange(&write::block_births[block], 0u);
    }
    if invocation == WORKGROUP_SIZE - 1u {
        update_totals(offset);
    }
}

// A mover is a survivor that lies past the pool's new end. There are as many as there are holes before it.
@compute @workgroup_size(WORKGROUP_SIZE)
fn find_movers(@builtin(global_invocation_id) id: vec3u) {
    let index = read::totals.survivors + id.x;
    if id.x < read::totals.dead && tier_of(read::pool[index]) != DEAD {
        write::movers[atomicAdd(&write::counters.movers, 1u)] = index;
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn fill_holes(@builtin(global_invocation_id) id: vec3u) {
    if id.x < read::totals.dead && read::holes[id.x] < read::totals.survivors {
        let mover = read::movers[atomicSub(&write::counters.movers, 1u) - 1u];
        write::pool[read::holes[id.x]] = write::pool[mover];
    }
}

@compute @workgroup_size(BLOCK_SIZE)
fn emit_particles(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= engine::step_size().x || read::births[id.x] == 0u {
        return;
    }
    // The scan is finished within the block here, by the few sources that emit.
    var first = read::births[engine::step_size().x + id.x / BLOCK_SIZE];
    for (var other = id.x / BLOCK_SIZE * BLOCK_SIZE; other < id.x; other++) {
        first += read::births[other];
    }
    let seed = hash_cell(vec2i(vec2u(id.x, read::totals.tick)), pcg(bitcast<u32>(input::seed())));
    for (var birth = first; birth < min(first + read::births[id.x], read::totals.born); birth++) {
        let bits = pcg(seed + birth - first);
        var spawn: Spawn;
        if id.x < SURFACE_SOURCES {
            spawn = surface_spawn(id.x, bits);
        } else {
            spawn = liquid_spawn(id.x - SURFACE_SOURCES, bits);
        }
        let tag = make_tag(read::totals.first_id + birth, spawn.tier);
        write::pool[read::totals.survivors + birth] = PackedParticle(spawn.position, 0u, spawn.velocity, tag);
    }
}
