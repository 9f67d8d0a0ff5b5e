// Fills the chart from the log: carries each hull on to the present time, ages its track, and bounds what it has left.
import package::wake::bow::{LEAD, bow_reach};
import package::wake::chart::{
    AHEAD, BOUGHS, BRANCHES, FIRST_BOUGH, FIRST_TWIG, KELVIN_TREE, LEAVES, MIDDLE, POINTS, ROOT, STATIONS, TRAIL_TREE, TREES, TWIGS,
    TrackPoint, VESSELS, box_index,
};
import package::wake::fleet::{EMPTY, seconds_after};
import package::wake::kelvin::{front_of, kelvin_box, kelvin_seconds, pattern_of};
import package::wake::track::{MOST_ENTRIES, entry_index, trail_run};
import package::wake::trail::trail_reach;
import spume::math::{TICK_SECONDS, ease};

// A wake starts to fade at this share of `trail_length`, and where the log is this full. Less ends it more gently.
const FADE_START = 0.6;
const LOG_FADE_START = 0.8;
// It overlaps nothing, and joining it to a box changes nothing.
const NOWHERE = vec4f(1e30, 1e30, -1e30, -1e30);

// Both trees, with room for their roots.
var<workgroup> boxes: array<vec4f, TREES * (ROOT + 1u)>;
var<workgroup> kelvin_points: atomic<u32>;
// The sum of every vessel's `way`, in steps of which this many make 1.
const WAY_STEPS = 1024.0;
var<workgroup> under_way: atomic<u32>;

fn joined(a: vec4f, b: vec4f) -> vec4f {
    return vec4f(min(a.xy, b.xy), max(a.zw, b.zw));
}

fn box_around(center: vec2f, reach: f32) -> vec4f {
    return vec4f(center - reach, center + reach);
}

fn point_count(slot: u32) -> u32 {
    return select(read::fleet[slot].entries + 2u, 0u, read::fleet[slot].stage == EMPTY);
}

// With nothing yet that depends on its neighbours.
fn lone_point(slot: u32, index: u32) -> TrackPoint {
    var point = TrackPoint();
    if index > MIDDLE {
        let back = index - 2u;
        let entry = read::log[entry_index(slot, read::fleet[slot].newest, back)];
        point.hull = entry.hull;
        point.age = max(seconds_after(entry.tick), 0.0);
        point.hull.way *= ease(1.0, FADE_START, trail_run(entry.hull, point.age) / input::trail_length())
            * ease(1.0, LOG_FADE_START, f32(back + 1u) / f32(MOST_ENTRIES));
        return point;
    }
    let since = clamp(seconds_after(read::fleet[slot].logged_at), 0.0, TICK_SECONDS);
    point.hull = read::fleet[slot].hull;
    let speed = length(point.hull.velocity);
    point.hull.position += since * point.hull.velocity;
    point.hull.odometer += since * speed;
    if index == AHEAD {
        let lead = 0.5 * point.hull.length + LEAD * point.hull.beam;
        point.hull.position += lead * point.hull.heading;
        point.hull.odometer += lead;
        point.age = -lead / max(speed, 0.1);
    }
    return point;
}

// Stores a leaf's points, and puts its boxes in `boxes`.
fn publish_leaf(slot: u32, leaf: u32) {
    let count = point_count(slot);
    var trail = NOWHERE;
    var kelvin = NOWHERE;
    for (var index = leaf * BRANCHES; index < min((leaf + 1u) * BRANCHES, count); index++) {
        var point = lone_point(slot, index);
        let older = lone_point(slot, min(index + 1u, count - 1u));
        point.older = older.age;
        point.younger = lone_point(slot, max(index, MIDDLE + 1u) - 1u).age;
        point.reach = max(trail_reach(point), trail_reach(older));
        if point.hull.way + older.hull.way > 0.0 {
            trail = joined(trail, joined(box_around(point.hull.position, point.reach), box_around(older.hull.position, point.reach)));
        }
        let life = kelvin_seconds(point.hull, f32(atomicLoad(&under_way)) / WAY_STEPS);
        if index > AHEAD && point.hull.way > 0.0 && point.younger < life {
            point.front = front_of(point, life);
            point.pattern = pattern_of(point, life);
            kelvin = joined(kelvin, kelvin_box(point));
            atomicMax(&kelvin_points, index + 1u);
        }
        write::chart.points[slot * POINTS + index] = point;
    }
    boxes[box_index(0u, TRAIL_TREE, leaf)] = trail;
    boxes[box_index(0u, KELVIN_TREE, leaf)] = kelvin;
}

// In both trees, makes one box round a run of others.
fn gather(place: u32, first: u32, count: u32) {
    for (var tree = 0u; tree < TREES; tree++) {
        var box = NOWHERE;
        for (var child = 0u; child < count; child++) {
            box = joined(box, boxes[box_index(0u, tree, first + child)]);
        }
        boxes[box_index(0u, tree, place)] = box;
    }
}

fn publish_track(slot: u32) {
    let hull = lone_point(slot, MIDDLE).hull;
    let near = select(NOWHERE, box_around(hull.position, bow_reach(hull)), point_count(slot) > 0u && hull.way > 0.0);
    let astern = joined(boxes[box_index(0u, TRAIL_TREE, ROOT)], boxes[box_index(0u, KELVIN_TREE, ROOT)]);
    write::chart.bounds[slot] = joined(near, astern);
    write::chart.tracks[slot].points = point_count(slot);
    write::chart.tracks[slot].kelvin_points = atomicLoad(&kelvin_points);
    write::chart.tracks[slot].bow = read::fleet[slot].bow;
}

fn slots_in_use() -> u32 {
    var slots = 0u;
    for (var slot = 0u; slot < VESSELS; slot++) {
        slots = select(slot + 1u, slots, read::fleet[slot].stage == EMPTY);
    }
    return slots;
}

// One workgroup for each slot, and one invocation for each leaf.
@compute @workgroup_size(LEAVES)
fn publish_chart(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) own: u32) {
    let slot = group.x;
    if own == 0u {
        atomicStore(&kelvin_points, 0u);
        atomicStore(&under_way, 0u);
    }
    workgroupBarrier();
    if own < VESSELS && point_count(slot) > 0u {
        atomicAdd(&under_way, u32(WAY_STEPS * read::fleet[own].hull.way));
    }
    workgroupBarrier();
    publish_leaf(slot, own);
    workgroupBarrier();
    if own < TWIGS {
        gather(FIRST_TWIG + own, own * BRANCHES, BRANCHES);
    }
    workgroupBarrier();
    if own < BOUGHS {
        gather(FIRST_BOUGH + own, FIRST_TWIG + own * BRANCHES, BRANCHES);
    }
    workgroupBarrier();
    if own == 0u {
        gather(ROOT, FIRST_BOUGH, BOUGHS);
        publish_track(slot);
    }
    workgroupBarrier();
    for (var place = own; place < TREES * (ROOT + 1u); place += LEAVES) {
        write::chart.boxes[box_index(slot, 0u, place)] = boxes[place];
    }
    if own < STATIONS {
        write::chart.tracks[slot].stations[own] = read::waterlines[slot].stations[own];
    }
    if slot == 0u && own == 0u {
        write::chart.slots = slots_in_use();
    }
}
