// The waves that a hull carries with it: the bow wave, which climbs the stem, peels away from the side and curls outwards;
// the trough behind it; and the hump astern. They are shaped by eye, round the measured waterline.
//
// A place beside a hull is (aft, aside): metres aft of the stem, and to starboard of the hull's middle.
import package::wake::chart::{Bow, Hull, cut_at, starboard};
import package::wake::eddies::mottle;
import spume::math::{GRAVITY, ease};

// The wave and its foam reach this many beams ahead of the stem.
const LEAD = 1.0;
// Its crest is highest this many U²/g aft of the stem, or this many hull lengths if that is less. At the stem it has this share.
const PEAK_HEADS = 0.6;
const PEAK_LENGTHS = 0.2;
const STEM_SHARE = 0.8;
// It breaks for this many U²/g, or this many hull lengths if that is less. More gives a longer, wider moustache.
const BREAKING_HEADS = 4.2;
const BREAKING_LENGTHS = 0.95;
// The crest leaves the side at this many √(g × its height), in m/s, and at an angle whose tangent lies between these.
const PEEL_SPEED = 0.5;
const PEEL_TANGENTS = vec2f(0.08, 0.33);
// The foam that it leaves drifts on outwards for this many beams, at these speeds of the hull over √(gL), and takes this many
// seconds over it for each root of a metre of beam. More parts the trail's two edges from its wash.
const DRIFTS = vec2f(0.3, 0.9);
const DRIFT_FROUDE_NUMBERS = vec2f(0.4, 2.0);
const DRIFT_SECONDS = 1.1;
// The width of its outer face, in its heights and in beams, and how many times wider its back is.
const FACE_HEIGHTS = 0.8;
const FACE_BEAMS = 0.03;
const BACK_WIDTH = 2.0;
// How far its top is thrown outwards, in widths of its face. Past 0.82 it overhangs.
const CURL = 1.7;
// The lip then falls by this share of the wave's height. Its tip comes from this many widths of the face, give or take this many.
const LIP_FALL = 0.2;
const LIP_TIP = 0.3;
const LIP_WIDTH = 0.25;
// Its foam and its spray lie this share of that way out, since the throw dies away aft.
const MEAN_THROW = 0.6;
// The crest is lumpy by this share of its height, in lumps of this many beams.
const LUMPINESS = 0.22;
const LUMP_SIZE = 0.22;
// A bow that plunges by the wave's own height raises it by this share, within these limits.
const PLUNGE_GAIN = 0.7;
const SURGE_LIMITS = vec2f(0.25, 1.7);
// The trough beside the hull and the hump astern, in heights of the bow wave, and their half-widths in beams.
const TROUGH_DEPTH = 0.12;
const TROUGH_WIDTH = 0.45;
const HUMP_HEIGHT = 0.55;
const HUMP_WIDTH = 0.45;
// The hump lies this many U²/g astern, or this many beams if that is less.
const HUMP_HEADS = 1.2;
const HUMP_BEAMS = 2.0;
// The crest's water moves outwards at this many √(g × its height) plus the first share of the hull's speed, and is carried
// along at the second. Spray leaves with it.
const OUTFLOW = 0.9;
const OUTFLOW_SHARE = 0.2;
const CARRIED_SHARE = 0.4;

// The lengths of a bow wave, in metres.
struct BowShape {
    // Aft of the stem: where it is highest, and where it stops breaking.
    peak: f32,
    breaking: f32,
    // The width of its outer face.
    face: f32,
    // How far its crest leaves the side for each metre aft.
    peel: f32,
}

fn bow_shape(hull: Hull) -> BowShape {
    let speed = max(length(hull.velocity), 0.1);
    let head = speed * speed / GRAVITY;
    return BowShape(
        min(PEAK_HEADS * head, PEAK_LENGTHS * hull.length),
        min(BREAKING_HEADS * head, BREAKING_LENGTHS * hull.length),
        FACE_HEIGHTS * hull.bow_height + FACE_BEAMS * hull.beam,
        clamp(PEEL_SPEED * sqrt(GRAVITY * hull.bow_height) / speed, PEEL_TANGENTS.x, PEEL_TANGENTS.y),
    );
}

// U / √(gL).
fn froude_number(hull: Hull) -> f32 {
    return length(hull.velocity) * inverseSqrt(GRAVITY * hull.length);
}

// How far the top of the crest is thrown outwards on the whole, in metres.
fn curl_of(hull: Hull) -> f32 {
    return MEAN_THROW * CURL * FACE_HEIGHTS * hull.bow_height;
}

// How far its foam has drifted some seconds after it stopped breaking, in metres.
fn foam_drift(hull: Hull, age: f32) -> f32 {
    let most = hull.beam * mix(DRIFTS.x, DRIFTS.y, ease(DRIFT_FROUDE_NUMBERS.x, DRIFT_FROUDE_NUMBERS.y, froude_number(hull)));
    return most * (1.0 - exp(-age / (DRIFT_SECONDS * sqrt(hull.beam))));
}

// Nothing in this file reaches further from a hull's middle, in metres.
fn bow_reach(hull: Hull) -> f32 {
    return hull.length + 2.0 * HUMP_BEAMS * hull.beam;
}

fn beside_hull(hull: Hull, position: vec2f) -> vec2f {
    let offset = position - hull.position;
    return vec2f(0.5 * hull.length - dot(offset, hull.heading), dot(offset, starboard(hull.heading)));
}

// From a vector of (aft, aside) to X and Z.
fn in_world(hull: Hull, vector: vec2f) -> vec2f {
    return vector.y * starboard(hull.heading) - vector.x * hull.heading;
}

// The signed distance to a shape with a square corner, from those to its two edges.
fn past_corner(beyond: vec2f) -> f32 {
    return length(max(beyond, vec2f())) + min(max(beyond.x, beyond.y), 0.0);
}

// Where a place lies against a hull, in metres.
struct Offing {
    // Outside the waterline, and outside the line of the crest.
    from_hull: f32,
    from_crest: f32,
    // The way out, as (aft, aside). It shrinks to nothing on the keel.
    outward: vec2f,
}

// The crest runs straight aft once it is `last` metres from the stem.
fn offing_at(slot: u32, hull: Hull, shape: BowShape, place: vec2f, last: f32) -> Offing {
    let cut = cut_at(slot, place.x, hull.length);
    let aside = place.y - cut.station.center;
    let cosine = inverseSqrt(1.0 + cut.flare * cut.flare);
    let aft = clamp(place.x, 0.0, last);
    // It clings to the side until its peak.
    let peeled = shape.peel * aft * aft / (aft + shape.peak);
    let away = vec2f(min(place.x, 0.0) - cut.flare * abs(aside), aside);
    return Offing(
        past_corner(vec2f(max(-place.x, place.x - hull.length), (abs(aside) - cut.station.half_breadth) * cosine)),
        past_corner(vec2f(-place.x, (abs(aside) - cut.station.shoulder - peeled) * cosine)),
        away * inverseSqrt(dot(away, away) + shape.face * shape.face),
    );
}

// The crest's height as a share of its greatest.
fn crest_share(shape: BowShape, aft: f32) -> f32 {
    let spent = max(aft - shape.peak, 0.0) / shape.breaking;
    return mix(STEM_SHARE, 1.0, ease(0.0, shape.peak, aft)) * ease(1.5, 0.0, spent) / (1.0 + spent);
}

fn bell(x: f32) -> f32 {
    return exp(-min(x * x, 80.0));
}

fn hump_distance(hull: Hull) -> f32 {
    return min(HUMP_HEADS * dot(hull.velocity, hull.velocity) / GRAVITY, HUMP_BEAMS * hull.beam) + 1e-3;
}

struct Swell {
    // Aft, up and aside, in metres.
    displacement: vec3f,
    // From 0 to 1 on the crest, times the way out.
    thrown: vec2f,
}

fn swell_at(slot: u32, hull: Hull, bow: Bow, place: vec2f, footprint: f32) -> Swell {
    let shape = bow_shape(hull);
    let offing = offing_at(slot, hull, shape, place, 1e9);
    // A footprint widens the ridge, which keeps its volume.
    let face = length(vec2f(shape.face, footprint));
    let across = bell(offing.from_crest / (face * select(1.0, BACK_WIDTH, offing.from_crest < 0.0))) * shape.face / face;
    let crest = hull.way * crest_share(shape, place.x) * across;
    let surge = clamp(1.0 + PLUNGE_GAIN * bow.plunge / shape.face * bell(place.x / (0.5 * hull.length)), SURGE_LIMITS.x, SURGE_LIMITS.y);
    let lumps = 1.0 + LUMPINESS * mottle(vec2f(hull.odometer - place.x, place.y), vec2f(LUMP_SIZE * hull.beam), footprint, 1u);

    let amidships = ease(0.0, 0.5, place.x / shape.breaking) * ease(1.0, 0.6, place.x / hull.length);
    let trough = TROUGH_DEPTH * amidships * bell(max(offing.from_hull, 0.0) / (TROUGH_WIDTH * hull.beam));
    let past_hump = (place.x - hull.length) / hump_distance(hull) - 1.0;
    let hump = HUMP_HEIGHT * ease(1.0, 0.0, abs(past_hump)) * bell(place.y / (HUMP_WIDTH * hull.beam));
    let lip = 1.0 - LIP_FALL * crest * bell((offing.from_crest / face - LIP_TIP) / LIP_WIDTH);
    let height = hull.bow_height * (crest * surge * lumps * lip + hull.way * (hump - trough) * ease(2.0, 0.5, footprint / hull.beam));
    // The square throws the top much further than the foot.
    let curl = CURL * FACE_HEIGHTS * hull.bow_height * crest * crest * offing.outward;
    return Swell(vec3f(curl.x, height, curl.y), crest * offing.outward);
}

struct BowWaves {
    // In the world, with its derivatives by X and by Z.
    displacement: vec3f,
    along_x: vec3f,
    along_z: vec3f,
    // In m/s.
    velocity: vec3f,
}

fn is_near_hull(hull: Hull, position: vec2f) -> bool {
    return hull.way > 0.0 && distance(position, hull.position) < bow_reach(hull);
}

fn with_bow_waves(sum: BowWaves, slot: u32, hull: Hull, position: vec2f, footprint: f32) -> BowWaves {
    let place = beside_hull(hull, position);
    let step = 0.1 * length(vec2f(bow_shape(hull).face, footprint));
    // Here, a step along X and a step along Z. Calls in a loop build far faster than one after another.
    var moved: array<vec3f, 3>;
    var thrown = vec2f();
    for (var tap = 0u; tap < 3u; tap++) {
        let offset = step * vec2f(vec2(tap == 1u, tap == 2u));
        let shift = vec2f(-dot(offset, hull.heading), dot(offset, starboard(hull.heading)));
        let swell = swell_at(slot, hull, read::chart.tracks[slot].bow, place + shift, footprint);
        let sideways = in_world(hull, swell.displacement.xz);
        moved[tap] = vec3f(sideways.x, swell.displacement.y, sideways.y);
        thrown += swell.thrown / 3.0;
    }
    let along_x = (moved[1] - moved[0]) / step;
    let along_z = (moved[2] - moved[0]) / step;
    let fall_speed = sqrt(GRAVITY * hull.bow_height);
    let flow = (OUTFLOW * fall_speed + OUTFLOW_SHARE * length(hull.velocity)) * in_world(hull, thrown)
        + CARRIED_SHARE * length(thrown) * hull.velocity;
    // The shape travels with the hull, so the surface rises where it slopes down ahead.
    let rise = clamp(-dot(hull.velocity, vec2f(along_x.y, along_z.y)), -fall_speed, fall_speed);
    return BowWaves(sum.displacement + moved[0], sum.along_x + along_x, sum.along_z + along_z, sum.velocity + vec3f(flow.x, rise, flow.y));
}
