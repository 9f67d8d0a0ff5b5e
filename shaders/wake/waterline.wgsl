// Measures each vessel's mean waterline from its hull: where its stem and its stern are, and its breadth between them.
//
// It is measured along the way that the vessel is going, so a crate, or a boat going astern, has a bow too.
import package::bodies::shapes::{hull_distance, to_local, velocity_at};
import package::bodies::soundings::extent_along;
import package::wake::chart::{STATIONS, Station};
import package::wake::fleet::{NEW, NONE};
import spume::bodies::Body;
import spume::math::{TICK_SECONDS, ease};

// One ray from each side for each station. As many again seek the stem and the stern.
const RAYS = 2u * STATIONS;
// A ray takes at most this many steps, each at least that share of its length. More finds thinner hulls.
const RAY_STEPS = 40;
const MISSED = -1e30;
// The waterline follows the water's level over this many seconds. Less makes the wake's width pump with the waves.
const LEVEL_SECONDS = 2.0;
// A hull is taken to go straight ahead or astern once the cosine of its drift is past the second of these, and to go the way
// that it moves below the first.
const ALIGNED_COSINES = vec2f(0.6, 0.85);
// The waterline tilts with a hull whose top is at least this upright, as a cosine. On any other it is level.
const UPRIGHT_COSINE = 0.8;
// Slower than this, in m/s, a vessel keeps its last heading.
const MIN_STEERAGE = 0.1;
// The angle of entry is that of the line from the stem to this station.
const ENTRY_STATION = 5u;
// No waterline is taken to be shorter or narrower, in metres.
const MIN_SIZE = 0.02;

struct Waterline {
    // 0 if the hull does not cut the water. The rest is then as it last was.
    is_wet: u32,
    // How far it lies above the body's middle, in metres.
    level: f32,
    // In the world: the point midway between stem and stern, and its velocity.
    middle: vec3f,
    velocity: vec2f,
    // The unit vector from there to the stem, which rises and falls as the hull pitches.
    forward: vec3f,
    // In metres.
    length: f32,
    beam: f32,
    // The tangent of the half-angle of the bow.
    entry: f32,
    stations: array<Station, STATIONS>,
}

// The plane that is measured.
struct Section {
    origin: vec3f,
    level: f32,
    forward: vec3f,
    side: vec3f,
}

// How far out from the origin each ray met the hull.
var<workgroup> ends: array<f32, RAYS>;
var<workgroup> sides: array<f32, RAYS>;

fn section_of(slot: u32, body: Body) -> Section {
    let is_new = read::fleet[slot].stage == NEW;
    let sounding = read::fleet[slot].sounding;
    let up = select(vec3f(0.0, 1.0, 0.0), body.turn[1], body.turn[1].y > UPRIGHT_COSINE);
    let level_now = (sounding.level - body.position.y) / (up.y - dot(sounding.slope, up.xz));
    let reach = extent_along(body, up);
    let level = mix(write::waterlines[slot].level, clamp(level_now, -reach, reach), select(TICK_SECONDS / LEVEL_SECONDS, 1.0, is_new));
    let origin = body.position + level * up;

    let velocity = select(read::fleet[slot].hull.velocity, body.velocity.xz, is_new);
    let course = normalize(select(read::fleet[slot].hull.heading, velocity, length(velocity) > MIN_STEERAGE) + vec2f(1e-9, 0.0));
    let cosine = dot(body.turn[0].xz, course);
    let heading = mix(course, sign(cosine) * body.turn[0].xz, ease(ALIGNED_COSINES.x, ALIGNED_COSINES.y, abs(cosine)));
    let forward = normalize(vec3f(heading.x, -dot(heading, up.xz) / up.y, heading.y));
    return Section(origin, level, forward, cross(forward, up));
}

// Comes in towards `through` from `reach` metres along `outward`, and gives how far out it meets the hull, or MISSED.
fn probe(index: u32, body: Body, through: vec3f, outward: vec3f, reach: f32) -> f32 {
    let origin = to_local(body, through);
    let direction = outward * body.turn;
    let least_step = 2.0 * reach / f32(RAY_STEPS - 2);
    var out = reach + least_step;
    var last = vec2f(out, 0.0);
    for (var step = 0; step < RAY_STEPS && out > -reach; step++) {
        let gap = hull_distance(index, body, origin + out * direction);
        if gap <= 0.0 {
            return mix(last.x, out, last.y / max(last.y - gap, 1e-9));
        }
        last = vec2f(out, gap);
        out -= max(gap, least_step);
    }
    return MISSED;
}

// From the section's origin: how far ahead the stem is, and how far astern the stern.
fn stem_and_stern() -> vec2f {
    var furthest = vec2f(MISSED);
    for (var ray = 0u; ray < STATIONS; ray++) {
        furthest = max(furthest, vec2f(ends[ray], ends[STATIONS + ray]));
    }
    return furthest;
}

// Gives the beam. A station whose rays missed has no breadth.
fn store_stations(slot: u32) -> f32 {
    var station = Station();
    for (var index = 0u; index < STATIONS; index++) {
        let reached = vec2f(sides[index], sides[STATIONS + index]);
        station.half_breadth = 0.0;
        if all(reached > vec2f(MISSED)) {
            station.center = 0.5 * (reached.x - reached.y);
            station.half_breadth = max(0.5 * (reached.x + reached.y), 0.0);
        }
        station.shoulder = max(station.shoulder, station.half_breadth);
        write::waterlines[slot].stations[index] = station;
    }
    return 2.0 * station.shoulder;
}

// One workgroup for each slot.
@compute @workgroup_size(RAYS)
fn measure_waterlines(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) ray: u32) {
    let slot = group.x;
    let index = read::fleet[slot].body;
    let facing = select(1.0, -1.0, ray >= STATIONS);
    var body = Body();
    var section = Section();
    var end = MISSED;
    if index != NONE {
        body = input::bodies::body(index);
        section = section_of(slot, body);
        // One ray runs along the keel, where a fine stem is.
        let aside = (2.0 * f32(ray % STATIONS) / f32(STATIONS) - 1.0) * extent_along(body, section.side);
        end = probe(index, body, section.origin + aside * section.side, facing * section.forward, extent_along(body, section.forward));
    }
    ends[ray] = end;
    workgroupBarrier();
    var extent = vec2f(MISSED);
    if index != NONE {
        extent = stem_and_stern();
    }
    let hull_length = extent.x + extent.y;
    let is_wet = hull_length > MIN_SIZE;
    if is_wet {
        let ahead = extent.x - hull_length * (f32(ray % STATIONS) + 0.5) / f32(STATIONS);
        sides[ray] = probe(index, body, section.origin + ahead * section.forward, facing * section.side, extent_along(body, section.side));
    }
    workgroupBarrier();
    storageBarrier();
    if ray != 0u {
        return;
    }
    write::waterlines[slot].is_wet = u32(is_wet);
    write::waterlines[slot].level = section.level;
    if is_wet {
        let middle = section.origin + 0.5 * (extent.x - extent.y) * section.forward;
        write::waterlines[slot].middle = middle;
        write::waterlines[slot].velocity = velocity_at(body, middle).xz;
        write::waterlines[slot].forward = section.forward;
        write::waterlines[slot].length = hull_length;
        write::waterlines[slot].beam = max(store_stations(slot), MIN_SIZE);
        let run = hull_length * (f32(ENTRY_STATION) + 0.5) / f32(STATIONS);
        write::waterlines[slot].entry = write::waterlines[slot].stations[ENTRY_STATION].shoulder / run;
    }
}
