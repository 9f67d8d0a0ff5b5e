// Finds where a place lies along a vessel's track, and gives the bands of pale and of smooth water there.
//
// Each leg of a track owns the water between the lines that run abeam from its two ends. So a place has one leg for each time
// that the vessel passed it, and its distances along and across the track run on smoothly from leg to leg.
import package::wake::bow::{bow_shape, foam_drift, froude_number};
import package::wake::chart::{Hull, MIDDLE, POINTS, TrackPoint, point_of, starboard};
import package::wake::eddies::{Eddy, eddy_at, mottle};
import package::wake::froth::whiteness;
import spume::math::ease;

// The bubbles of a beam B lie 1.9 B^0.8 x^0.2 wide, x metres astern (Zilman et al. 2004).
const ZILMAN_FACTOR = 1.9;
const ZILMAN_POWER = 0.2;
// They widen from the beam to that over this many beams astern.
const WIDENING = 1.5;
// Their edge is soft over this share of their half-width each way, and billows by this share, in billows of this many beams.
const BUBBLE_SOFTNESS = 0.35;
const BILLOWING = 0.28;
const BILLOW_SIZE = vec2f(2.1, 1.0);
// The large bubbles rise in this many half-lives of the foam, and the haze that is left, which is this share, in this many.
const CLOUD_LIVES = 5.0;
const HAZE_LIVES = 70.0;
const HAZE_SHARE = 0.36;
// They are mottled by this share, in streaks of this many beams.
const MOTTLING = 0.3;
const MOTTLE_SIZE = vec2f(2.6, 0.3);
// The whole trail meanders by this share of its half-width, over this many beams.
const MEANDER = 0.25;
const MEANDER_LENGTH = 5.0;
// With no thrust, a hull still stirs up this share of what its speed would give.
const FRICTION_SHARE = 0.4;
// `foam_half_life` is for this beam, in metres.
const REFERENCE_BEAM = 2.0;
// Past this Froude number a hull skims, and drives air less deep, so its foam's life falls as its speed rises.
const SKIMMING_FROUDE = 1.3;
// Boils stand this many beams high and wide, and die in this many half-lives of the foam.
const BOIL_HEIGHT = 0.035;
const BOIL_SIZE = 0.24;
const BOIL_LIVES = 1.2;
// They shift along the track by a width in this many seconds for each root of a metre of beam. Less makes them seethe.
const BOIL_SECONDS = 0.9;
// The trail rides on the waves from this many hull lengths astern. Nearer, it keeps to the hull.
const RIDING_LENGTHS = vec2f(0.5, 2.0);

// A place, as it lay when a vessel went by.
struct Passage {
    // The vessel at that time. Its `way` is 0 if the leg does not own the place.
    hull: Hull,
    // In metres: aft of where the stem is now, along the track, and to starboard of the track.
    aft: f32,
    aside: f32,
    // Since the stem went by, and since the stern did, in seconds. Neither is negative.
    stem_age: f32,
    stern_age: f32,
}

// The position at which to look up a vessel's trail, for water that the waves have moved from `rest` to `world`.
fn riding_position(slot: u32, rest: vec2f, world: vec2f) -> vec2f {
    let hull = point_of(slot, MIDDLE).hull;
    return mix(world, rest, ease(RIDING_LENGTHS.x, RIDING_LENGTHS.y, distance(world, hull.position) / hull.length));
}

fn between(a: Hull, b: Hull, t: f32) -> Hull {
    return Hull(
        mix(a.position, b.position, t),
        mix(a.velocity, b.velocity, t),
        mix(a.heading, b.heading, t),
        mix(a.length, b.length, t),
        mix(a.beam, b.beam, t),
        mix(a.odometer, b.odometer, t),
        mix(a.way, b.way, t),
        mix(a.wash, b.wash, t),
        mix(a.bow_height, b.bow_height, t),
    );
}

// For the leg from a point back to the next.
fn passage_at(slot: u32, index: u32, position: vec2f, footprint: f32) -> Passage {
    let at = slot * POINTS + index;
    let behind = dot(read::chart.points[at].hull.position - position, read::chart.points[at].hull.heading);
    let ahead = dot(position - read::chart.points[at + 1u].hull.position, read::chart.points[at + 1u].hull.heading);
    if behind <= 0.0 || ahead < 0.0 {
        return Passage();
    }
    let newer = point_of(slot, index);
    let t = behind / (behind + ahead);
    let offset = position - mix(newer.hull.position, read::chart.points[at + 1u].hull.position, t);
    if length(offset) > newer.reach + footprint {
        return Passage();
    }
    let hull = between(newer.hull, point_of(slot, index + 1u).hull, t);
    let age = mix(newer.age, newer.older, t);
    let half_passing = 0.5 * hull.length / max(length(hull.velocity), 0.1);
    return Passage(
        hull,
        point_of(slot, MIDDLE).hull.odometer - hull.odometer + 0.5 * hull.length,
        length(offset) * select(-1.0, 1.0, dot(offset, starboard(hull.heading)) > 0.0),
        max(age + half_passing, 0.0),
        max(age - half_passing, 0.0),
    );
}

// In seconds.
fn half_life_of(hull: Hull) -> f32 {
    let skimming = froude_number(hull) / SKIMMING_FROUDE;
    return input::foam_half_life() * sqrt(hull.beam / (REFERENCE_BEAM * (1.0 + skimming * skimming)));
}

// From 0 to 1: how much air there is in what leaves the stern.
fn aeration(passage: Passage) -> f32 {
    let hull = passage.hull;
    let is_astern = ease(-0.5, 0.0, (passage.aft - hull.length) / hull.beam);
    return hull.way * is_astern * max(whiteness(hull.wash), FRICTION_SHARE * whiteness(length(hull.velocity)));
}

// How far astern a place would be had the vessel kept its speed, in metres. The bands widen with this.
fn run_astern(hull: Hull, stern_age: f32) -> f32 {
    return length(hull.velocity) * stern_age;
}

fn bubble_half_width(hull: Hull, stern_age: f32) -> f32 {
    let beams = run_astern(hull, stern_age) / hull.beam;
    return 0.5 * hull.beam * mix(ZILMAN_FACTOR * pow(max(beams, 0.1), ZILMAN_POWER), 1.0, exp(-beams / WIDENING));
}

// No band reaches further from a point of the track, in metres.
fn trail_reach(point: TrackPoint) -> f32 {
    let shape = bow_shape(point.hull);
    let bubbles = bubble_half_width(point.hull, max(point.age, 0.0)) * (1.0 + BUBBLE_SOFTNESS + BILLOWING + MEANDER);
    // With room for the hull to lie askew, for the scallops of the bow's foam, and for its ragged edge.
    let sheet = 0.75 * point.hull.beam + 1.5 * shape.peel * shape.breaking + 5.0 * shape.face;
    return max(bubbles, sheet + foam_drift(point.hull, 1e3));
}

// The metres along the track and across it, from the middle of the meandering trail. Both are fixed in the water.
fn trail_place(passage: Passage) -> vec2f {
    let hull = passage.hull;
    let spread = bubble_half_width(hull, passage.stern_age) - 0.5 * hull.beam;
    let meander = eddy_at(vec2f(hull.odometer / (MEANDER_LENGTH * hull.beam), 0.0), 0.0, 2u).value;
    return vec2f(hull.odometer, passage.aside + MEANDER * spread * meander);
}

// 1 within a half-width and 0 outside, over an edge that a footprint softens. A band that is thinner than that keeps its sum.
fn band(aside: f32, half_width: f32, softness: f32, footprint: f32) -> f32 {
    let edge = max(length(vec2f(softness, footprint)), 1e-6);
    return ease(edge, -edge, aside - half_width) - ease(edge, -edge, aside + half_width);
}

// From 0 to 1 across the bubbles.
fn bubble_band(passage: Passage, place: vec2f, footprint: f32) -> f32 {
    let half_width = bubble_half_width(passage.hull, passage.stern_age);
    let billow = mottle(place, BILLOW_SIZE * passage.hull.beam, footprint, 3u);
    return band(abs(place.y), half_width * (1.0 + BILLOWING * billow), BUBBLE_SOFTNESS * half_width, footprint);
}

fn bubbles_at(passage: Passage, footprint: f32) -> f32 {
    let place = trail_place(passage);
    let lives = passage.stern_age / half_life_of(passage.hull);
    let left = mix(exp(-lives / CLOUD_LIVES), exp(-lives / HAZE_LIVES), HAZE_SHARE);
    let mottled = 1.0 + MOTTLING * mottle(place, MOTTLE_SIZE * passage.hull.beam, footprint, 4u);
    return saturate(aeration(passage) * left * mottled * bubble_band(passage, place, footprint));
}

// It lasts as long as the track does.
fn slick_at(passage: Passage, footprint: f32) -> f32 {
    let hull = passage.hull;
    let is_astern = ease(0.0, 1.0, (passage.aft - hull.length) / hull.beam);
    return hull.way * is_astern * whiteness(max(hull.wash, length(hull.velocity))) * bubble_band(passage, trail_place(passage), footprint);
}

// The height of the boils in the wash, in metres, and their slope along X and Z.
fn boils_at(passage: Passage, footprint: f32) -> Eddy {
    let hull = passage.hull;
    let lives = passage.stern_age / (BOIL_LIVES * half_life_of(hull));
    let across = band(abs(passage.aside), 0.7 * bubble_half_width(hull, passage.stern_age), 0.3 * hull.beam, footprint);
    let height = BOIL_HEIGHT * hull.beam * aeration(passage) * whiteness(hull.wash) * across * ease(3.0, 0.0, lives) / (1.0 + lives);
    if height <= 0.0 {
        return Eddy();
    }
    // Two sets that slide through each other, and so rise and sink in place.
    let size = BOIL_SIZE * hull.beam;
    let slide = vec2f(passage.stern_age / (BOIL_SECONDS * sqrt(hull.beam)), 0.0);
    let at = vec2f(hull.odometer, passage.aside) / size;
    let first = eddy_at(at + slide, footprint / size, 5u);
    let second = eddy_at(at - slide + 0.5, footprint / size, 6u);
    let slope = (first.slope + second.slope) * height / size;
    return Eddy(height * (first.value + second.value), slope.x * hull.heading + slope.y * starboard(hull.heading));
}
