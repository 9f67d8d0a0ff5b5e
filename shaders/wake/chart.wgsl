// The chart: all that the outputs read, in one buffer, and how they search it.
//
// Each vessel has a track of points, from the newest to the oldest. Boxes round every 4, 16 and 64 of them, and round them
// all, form a bounding volume hierarchy. There is one for where the trail lies, and one for where the Kelvin waves have got to.

const VESSELS: u32 = node::VESSELS;
const POINTS: u32 = node::POINTS;
// The cuts across a waterline, evenly spaced from the stem to the stern.
const STATIONS = 32u;
// A track starts with a point that is carried ahead of the stem, and then has the hull's middle.
const AHEAD = 0u;
const MIDDLE = 1u;

// How many points or boxes a box holds.
const BRANCHES = 4u;
const LEAVES = POINTS / BRANCHES;
const TWIGS = LEAVES / BRANCHES;
const BOUGHS = TWIGS / BRANCHES;
// Where each level starts among the boxes of a tree.
const FIRST_TWIG = LEAVES;
const FIRST_BOUGH = FIRST_TWIG + TWIGS;
const ROOT = FIRST_BOUGH + BOUGHS;
const TRAIL_TREE = 0u;
const KELVIN_TREE = 1u;
const TREES = 2u;

// A vessel at one moment. Vectors are X and Z, and lengths are in metres.
struct Hull {
    // The middle of its waterline.
    position: vec2f,
    // In m/s.
    velocity: vec2f,
    // The unit vector towards its stem.
    heading: vec2f,
    // Of its waterline.
    length: f32,
    beam: f32,
    // How far it has come.
    odometer: f32,
    // From 0 to 1: how much of a wake it makes.
    way: f32,
    // Its thrust, as the steady speed that would take as much, in m/s.
    wash: f32,
    // Of its bow wave in calm water.
    bow_height: f32,
}

// What the waves are doing to a bow.
struct Bow {
    // How much deeper than usual it lies, in metres.
    plunge: f32,
    // How fast it has just hit the water, in m/s.
    slam: f32,
}

// A cut across a waterline, in metres.
struct Station {
    // To starboard of the hull's middle.
    center: f32,
    half_breadth: f32,
    // The greatest half-breadth from the stem to here.
    shoulder: f32,
}

// Where the Kelvin waves of a point lie, in metres: in a ring, and within some range of the point. It is all 0 if there are none.
struct Front {
    center: vec2f,
    inner: f32,
    outer: f32,
    range: f32,
    // How long they last.
    seconds: f32,
}

// What the Kelvin waves of a point are like. It is worked out once, since every pixel needs it of many points.
struct Pattern {
    course: vec2f,
    // In m/s: the hull's, and the greatest group speed.
    speed: f32,
    max_group_speed: f32,
    // In rad/m.
    shortest_wavenumber: f32,
    // The waves' slope beside the hull, how many times steeper the feathers are, and the strength of the stern's waves.
    steepness: f32,
    feather_gain: f32,
    stern_strength: f32,
}

struct TrackPoint {
    hull: Hull,
    // In seconds: its own, and those of its neighbours.
    age: f32,
    younger: f32,
    older: f32,
    // How far the trail reaches from the leg to the older one, in metres.
    reach: f32,
    front: Front,
    pattern: Pattern,
}

struct Track {
    // How many points it has, and how many of those still have Kelvin waves.
    points: u32,
    kelvin_points: u32,
    bow: Bow,
    stations: array<Station, STATIONS>,
}

struct Chart {
    // No later slot is in use.
    slots: u32,
    // Round all that each slot's hull, trail and waves reach. A box is its least X and Z, and then its greatest.
    bounds: array<vec4f, VESSELS>,
    tracks: array<Track, VESSELS>,
    boxes: array<vec4f, VESSELS * TREES * (ROOT + 1u)>,
    points: array<TrackPoint, VESSELS * POINTS>,
}

fn box_index(slot: u32, tree: u32, place: u32) -> u32 {
    return (slot * TREES + tree) * (ROOT + 1u) + place;
}

fn point_of(slot: u32, index: u32) -> TrackPoint {
    return read::chart.points[slot * POINTS + index];
}

// `area` is a box too.
fn overlaps(box: vec4f, area: vec4f) -> bool {
    return all(area.zw > box.xy) && all(area.xy < box.zw);
}

// The box round all the water that a point stands for.
fn area_of(p: Point, position: vec2f) -> vec4f {
    return vec4f(min(p.rest, position) - p.footprint, max(p.rest, position) + p.footprint);
}

// The first point from `start` on whose leaf overlaps an area. It is `end` or more if there is none.
fn next_point(slot: u32, tree: u32, area: vec4f, start: u32, end: u32) -> u32 {
    const TWIG_POINTS = BRANCHES * BRANCHES;
    const BOUGH_POINTS = BRANCHES * TWIG_POINTS;
    let first = box_index(slot, tree, 0u);
    var index = start;
    while index < end && index % BRANCHES == 0u {
        if index == 0u && !overlaps(read::chart.boxes[first + ROOT], area) {
            index = end;
        } else if index % BOUGH_POINTS == 0u && !overlaps(read::chart.boxes[first + FIRST_BOUGH + index / BOUGH_POINTS], area) {
            index += BOUGH_POINTS;
        } else if index % TWIG_POINTS == 0u && !overlaps(read::chart.boxes[first + FIRST_TWIG + index / TWIG_POINTS], area) {
            index += TWIG_POINTS;
        } else if !overlaps(read::chart.boxes[first + index / BRANCHES], area) {
            index += BRANCHES;
        } else {
            break;
        }
    }
    return index;
}

// The waterline some way aft of the stem, and how its shoulder widens for each metre aft.
struct Cut {
    station: Station,
    flare: f32,
}

fn station_vector(slot: u32, index: i32) -> vec3f {
    let station = read::chart.tracks[slot].stations[clamp(index, 0, i32(STATIONS) - 1)];
    return vec3f(station.center, station.half_breadth, station.shoulder);
}

// A quadratic B-spline through the stations, so that the bow wave has no creases.
fn cut_at(slot: u32, aft: f32, hull_length: f32) -> Cut {
    let place = saturate(aft / hull_length) * f32(STATIONS);
    let t = fract(place);
    let before = station_vector(slot, i32(place) - 1);
    let here = station_vector(slot, i32(place));
    let after = station_vector(slot, i32(place) + 1);
    let value = here + 0.5 * (1.0 - t) * (1.0 - t) * (before - here) + 0.5 * t * t * (after - here);
    return Cut(Station(value.x, value.y, value.z), mix(here.z - before.z, after.z - here.z, t) * f32(STATIONS) / hull_length);
}

// The unit vector to starboard of a heading.
fn starboard(heading: vec2f) -> vec2f {
    return vec2f(-heading.y, heading.x);
}
