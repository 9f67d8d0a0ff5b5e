// Closes the holes that the dead leave, and adds the newborn. Their ids and their luck follow from their
// source and the tick, and a full pool turns the same ones away, so every run is the same.
import package::whitewater::pool::{Census, DEAD, GROUP, Kept};
import package::whitewater::sources::{Birth, liquid_birth, liquid_rate, surface_birth, surface_rate};
import package::whitewater::surface::SIZE;
import spume::math::{TICK_SECONDS, finite_or, hash_cell, pcg, unit_float};

const TEXELS = select(0u, u32(SIZE * SIZE), wired::waves);
// Sources are totalled in blocks of this many.
const BLOCK = 64u;
// From one source in one tick.
const MOST_BIRTHS = 1023.0;

struct Tally {
    dead: atomic<u32>,
    movers: atomic<u32>,
}

struct Ledger {
    // The workgroups that cover the dead.
    groups: vec3u,
    dead: u32,
    survivors: u32,
    born: u32,
    first_id: u32,
    tick: u32,
}

@compute @workgroup_size(BLOCK)
fn count_births(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&write::births) {
        return;
    }
    var rate: f32;
    if id.x < TEXELS {
        rate = surface_rate(id.x);
    } else {
        rate = liquid_rate(id.x - TEXELS);
    }
    // The luck carries the fraction, so the mean count does not depend on the length of a tick.
    let luck = unit_float(hash_cell(vec2i(vec2u(id.x, read::ledger.tick)), bitcast<u32>(input::seed())));
    let births = u32(clamp(finite_or(rate, 0.0) * TICK_SECONDS + luck, 0.0, MOST_BIRTHS));
    write::births[id.x] = births;
    if births > 0u {
        atomicAdd(&write::block_births[id.x / BLOCK], births);
    }
}

var<workgroup> shares: array<u32, GROUP>;

@compute @workgroup_size(GROUP)
fn share_out(@builtin(local_invocation_index) invocation: u32) {
    let blocks = arrayLength(&write::block_starts);
    let each = (blocks + GROUP - 1u) / GROUP;
    let end = min((invocation + 1u) * each, blocks);
    var own = 0u;
    for (var block = invocation * each; block < end; block++) {
        own += atomicLoad(&write::block_births[block]);
    }
    shares[invocation] = own;
    workgroupBarrier();
    var start = 0u;
    for (var other = 0u; other < invocation; other++) {
        start += shares[other];
    }
    for (var block = invocation * each; block < end; block++) {
        write::block_starts[block] = start;
        start += atomicExchange(&write::block_births[block], 0u);
    }
    if invocation == GROUP - 1u {
        let last = write::ledger;
        let dead = atomicExchange(&write::tally.dead, 0u);
        let survivors = write::census.living - dead;
        let born = min(start, input::max_particles - survivors);
        atomicStore(&write::tally.movers, 0u);
        write::ledger = Ledger(vec3u((dead + GROUP - 1u) / GROUP, 1u, 1u), dead, survivors, born, last.first_id + last.born, last.tick + 1u);
        write::census = Census(vec3u((survivors + born + GROUP - 1u) / GROUP, 1u, 1u), survivors + born);
        write::living = f32(survivors + born);
        if born < start {
            write::full = vec2f(f32(input::max_particles), seconds());
        }
    }
}

// As many survivors lie past the new end as there are holes before it.
@compute @workgroup_size(GROUP)
fn find_movers(@builtin(global_invocation_id) id: vec3u) {
    let index = read::ledger.survivors + id.x;
    if id.x < read::ledger.dead && (read::pool[index].tag & 3u) != DEAD {
        write::movers[atomicAdd(&write::tally.movers, 1u)] = index;
    }
}

@compute @workgroup_size(GROUP)
fn fill_holes(@builtin(global_invocation_id) id: vec3u) {
    if id.x < read::ledger.dead && read::holes[id.x] < read::ledger.survivors {
        write::pool[read::holes[id.x]] = write::pool[read::movers[atomicSub(&write::tally.movers, 1u) - 1u]];
    }
}

@compute @workgroup_size(BLOCK)
fn give_birth(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&read::births) || read::births[id.x] == 0u {
        return;
    }
    var first = read::block_starts[id.x / BLOCK];
    for (var other = id.x / BLOCK * BLOCK; other < id.x; other++) {
        first += read::births[other];
    }
    let seed = hash_cell(vec2i(vec2u(id.x, read::ledger.tick)), pcg(bitcast<u32>(input::seed())));
    for (var turn = first; turn < min(first + read::births[id.x], read::ledger.born); turn++) {
        let bits = pcg(seed + turn - first);
        var birth: Birth;
        if id.x < TEXELS {
            birth = surface_birth(id.x, bits);
        } else {
            birth = liquid_birth(id.x - TEXELS, bits);
        }
        write::pool[read::ledger.survivors + turn] = Kept(birth.position, 0u, birth.velocity, ((read::ledger.first_id + turn) << 2u) | birth.tier);
    }
}
