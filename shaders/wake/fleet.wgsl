// Decides which body each wake belongs to.
//
// A game's bodies come and go, and their indices shift, so a vessel is known by its size and by where it should be by now.
// One that is not found there keeps its slot until its wake has faded, and a body that turns up elsewhere starts a new one.
import package::bodies::soundings::Sounding;
import package::wake::chart::{Bow, Hull, VESSELS};
import spume::math::TICK_SECONDS;

const NONE = 0xffffffffu;
// A body is the same one within this many metres of where it should be, plus its half-beam, plus this many seconds of its
// travel. More bridges longer jumps with a trail.
const MATCH_METRES = 1.0;
const MATCH_SECONDS = 0.2;
// Each metre by which its size has changed counts as this many metres of distance. More tells close neighbours apart.
const SIZE_WEIGHT = 4.0;
// How long an empty slot counts as having been out of use, in seconds.
const FOR_EVER = 1e30;

struct Vessel {
    // EMPTY, NEW in its first tick, and then KNOWN.
    stage: u32,
    // Its index in the chain, or NONE once it has gone.
    body: u32,
    // Those of the body when it was last seen, and the number of that tick.
    position: vec3f,
    half_size: vec3f,
    sounding: Sounding,
    seen_at: i32,
    // The number of the tick that the rest is for.
    logged_at: i32,
    hull: Hull,
    bow: Bow,
    // Its speed of a moment ago, in m/s, which gives its acceleration.
    lagging_speed: f32,
    // Its part of the log is a ring: the place of the newest entry, and how many there are.
    newest: u32,
    entries: u32,
    // Since the node's state began, whoever has had the slot.
    ticks_run: u32,
}

const EMPTY = 0u;
const NEW = 1u;
const KNOWN = 2u;

fn tick_number() -> i32 {
    return 60 * engine::clock.whole_seconds + i32(60.0 * engine::clock.fraction + 1e-4);
}

// From a tick to the present time, which may lie between ticks.
fn seconds_after(tick: i32) -> f32 {
    return f32(60 * engine::clock.whole_seconds - tick) * TICK_SECONDS + engine::clock.fraction;
}

struct Claim {
    body: u32,
    // In metres.
    miss: f32,
}

// For each slot: the body that it asks for, and how long it has had none.
var<workgroup> claims: array<Claim, VESSELS>;
var<workgroup> idle_seconds: array<f32, VESSELS>;
// For each body: the slot that has it.
var<workgroup> owners: array<u32, VESSELS>;

fn body_count() -> u32 {
    return min(input::bodies::count(), VESSELS);
}

fn claim_of(vessel: Vessel) -> Claim {
    var claim = Claim(NONE, MATCH_METRES + min(vessel.half_size.x, vessel.half_size.z) + MATCH_SECONDS * length(vessel.hull.velocity));
    if vessel.stage == EMPTY || vessel.body == NONE {
        return claim;
    }
    let expected = vessel.position.xz + vessel.hull.velocity * seconds_after(vessel.seen_at);
    for (var index = 0u; index < body_count(); index++) {
        let body = input::bodies::body(index);
        let miss = distance(body.position.xz, expected) + SIZE_WEIGHT * distance(body.half_size, vessel.half_size);
        if miss < claim.miss {
            claim = Claim(index, miss);
        }
    }
    return claim;
}

fn best_claimant(body: u32) -> u32 {
    var best = NONE;
    var least = FOR_EVER;
    for (var slot = 0u; slot < VESSELS; slot++) {
        if claims[slot].body == body && claims[slot].miss < least {
            best = slot;
            least = claims[slot].miss;
        }
    }
    return best;
}

// Bodies that are under way and have no slot take the idle ones in turn: first the empty, then the longest idle.
fn newcomer_for(slot: u32) -> u32 {
    var turn = 0u;
    for (var other = 0u; other < VESSELS; other++) {
        turn += u32(idle_seconds[other] > idle_seconds[slot] || (idle_seconds[other] == idle_seconds[slot] && other < slot));
    }
    var waiting = 0u;
    for (var index = 0u; index < body_count(); index++) {
        if owners[index] == NONE && read::soundings.bodies[index].way > 0.0 {
            if waiting == turn {
                return index;
            }
            waiting++;
        }
    }
    return NONE;
}

fn sighted(known: Vessel, index: u32) -> Vessel {
    let body = input::bodies::body(index);
    var vessel = known;
    vessel.body = index;
    vessel.position = body.position;
    vessel.half_size = body.half_size;
    vessel.sounding = read::soundings.bodies[index];
    vessel.seen_at = tick_number();
    return vessel;
}

// One invocation for each slot, which also stands for the body of that index.
@compute @workgroup_size(VESSELS)
fn match_bodies(@builtin(local_invocation_index) slot: u32) {
    var vessel = write::fleet[slot];
    let ticks_run = min(vessel.ticks_run, 0xffffu) + 1u;
    let claim = claim_of(vessel);
    claims[slot] = claim;
    workgroupBarrier();
    var owner = NONE;
    if slot < body_count() {
        owner = best_claimant(slot);
    }
    owners[slot] = owner;
    workgroupBarrier();
    let is_found = claim.body != NONE && owners[min(claim.body, VESSELS - 1u)] == slot;
    idle_seconds[slot] = select(select(seconds_after(vessel.seen_at), FOR_EVER, vessel.stage == EMPTY), -1.0, is_found);
    workgroupBarrier();
    vessel.body = NONE;
    if is_found {
        vessel = sighted(vessel, claim.body);
    } else {
        let newcomer = newcomer_for(slot);
        if newcomer != NONE {
            vessel = sighted(Vessel(), newcomer);
            vessel.stage = NEW;
        }
    }
    vessel.ticks_run = ticks_run;
    write::fleet[slot] = vessel;
}
