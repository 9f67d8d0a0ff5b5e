// The white of a wake: the wash, the sheet that the bow wave leaves, the waterline, and the first Kelvin crests.
// All of it is shaped by eye. Its streaks are fixed in the water.
import package::wake::bow::{beside_hull, bow_shape, curl_of, foam_drift, offing_at};
import package::wake::chart::Hull;
import package::wake::eddies::mottle;
import package::wake::froth::{Froth, overlaid, whiteness};
import package::wake::kelvin::{KelvinWaves, natural_seconds, with_kelvin_waves};
import package::wake::trail::{Passage, aeration, band, bubble_half_width, half_life_of, run_astern, trail_place};
import spume::math::ease;

// The sizes of the long streaks, the fine ones and the blotches, in beams along the track and across it.
const STREAK_SIZE = vec2f(2.2, 0.17);
const FINE_STREAK_SIZE = vec2f(0.6, 0.07);
const BLOTCH_SIZE = vec2f(0.55, 0.35);
// Foam decays e to the power of these times faster or slower in them. More tears it into patches sooner.
const STREAK_DECAY = 0.75;
const FINE_STREAK_DECAY = 0.45;
const BLOTCH_DECAY = 0.6;
// Thick foam drains in this many half-lives.
const DRAIN_LIVES = 0.9;

// The wash is this many beams from its middle to its edge: at the stern, and once it has spread over this many beams astern.
const WASH_HALF_WIDTHS = vec2f(0.47, 0.8);
const WASH_SPREADING = 4.0;
// Its edge is ragged and soft by these shares of that.
const WASH_RAGGEDNESS = 0.25;
const WASH_SOFTNESS = 0.25;
// It goes on churning up foam for about this many half-lives. More keeps it solid for longer.
const CHURNING_LIVES = 0.4;
// Water wells up in its middle, which clears this many times faster than its edges.
const UPWELLING = 1.7;
// It is torn from the start where foam decays between these times faster, and loses these shares of its cover and its thickness.
const TEARING_DECAYS = vec2f(0.75, 1.7);
const TORN_COVER = 0.5;
const TORN_THICKNESS = 0.9;
// Water leaves the transom clear, and is white this many beams astern, give or take this many.
const SURFACING = 0.28;
const SURFACING_RAGGEDNESS = 0.35;
// A hull does either only between these speeds and above, in m/s. A slower one leaves its wash in one piece.
const TEARING_SPEEDS = vec2f(1.0, 4.0);
// The lace that outlasts it covers this much, and halves in this many half-lives.
const LACE_COVER = 0.17;
const LACE_LIVES = 12.0;
// Lace gathers in two lines, at this share of the bubbles' half-width, and this wide in the same measure. Between them
// there is this share of it.
const LACE_LINE = 0.62;
const LACE_LINE_WIDTH = 0.3;
const LACE_BETWEEN = 0.22;

// A bow wave starts to break at the first of these heights, and is all white from the second, in metres.
const BREAKING_HEIGHTS = vec2f(0.02, 0.22);
// Its foam runs this many widths of its face down from the crest, give or take this many.
const TOE = 1.1;
const TOE_RAGGEDNESS = 0.6;
// The sheet that it leaves swells and shrinks by this share of its width, in scallops this many beams long.
const SCALLOPING = 0.35;
const SCALLOP_LENGTH = 1.3;
// The sheet halves in this many half-lives, while the rim that the crest left last takes this many.
const SHEET_LIVES = 0.2;
const RIM_LIVES = 0.9;
// That rim is this many widths of the face wide, and covers this much.
const RIM_WIDTH = 1.6;
const RIM_COVER = 0.7;

// The foam along the waterline is this many beams wide at the stem and at the stern, and covers this much.
const WATERLINE_WIDTHS = vec2f(0.04, 0.16);
const WATERLINE_COVER = 0.85;
const WATERLINE_THICKNESS = 0.6;
// It starts to fade at this share of the hull's length.
const WATERLINE_END = 0.9;

// A Kelvin crest starts to whiten at the first of these products of its height and its wavenumber, and is white at the second.
const BREAKING_SHARPNESS = vec2f(0.22, 0.48);
// Chance moves those by this much. More breaks a crest into patches.
const BREAKING_SCATTER = 0.05;
// Only crests within this many hull lengths of the hull break, and only waves younger than this many √(L/g).
const BREAKING_LENGTHS = 3.0;
const BREAKING_AGE = 16.0;
const CREST_THICKNESS = 0.5;

// The noises at a place.
struct Grain {
    // From -1 to 1.
    blotch: f32,
    // The same with finer detail, for edges.
    raggedness: f32,
    // Multiplies the rate at which foam decays.
    decay: f32,
}

fn grain_at(place: vec2f, beam: f32, footprint: f32) -> Grain {
    let blotch = mottle(place, BLOTCH_SIZE * beam, footprint, 7u);
    // The blotches bend the streaks, which hides their lattice.
    let bent = place + vec2f(0.0, 0.6 * STREAK_SIZE.y * beam * blotch);
    let streak = mottle(bent, STREAK_SIZE * beam, footprint, 8u);
    let fine = mottle(bent, FINE_STREAK_SIZE * beam, footprint, 9u);
    return Grain(blotch, 0.7 * blotch + 0.3 * fine, exp(STREAK_DECAY * streak + FINE_STREAK_DECAY * fine - BLOTCH_DECAY * blotch));
}

fn wash_foam(passage: Passage, aside: f32, grain: Grain, footprint: f32) -> Froth {
    let hull = passage.hull;
    let lives = passage.stern_age / half_life_of(hull);
    let spread = exp(-run_astern(hull, passage.stern_age) / (WASH_SPREADING * hull.beam));
    let half_width = hull.beam * mix(WASH_HALF_WIDTHS.y, WASH_HALF_WIDTHS.x, spread);
    let across = band(aside, half_width * (1.0 + WASH_RAGGEDNESS * grain.raggedness), WASH_SOFTNESS * half_width, footprint);
    let spent = lives * lives / (lives + CHURNING_LIVES);
    let astern = (passage.aft - hull.length) / hull.beam + SURFACING_RAGGEDNESS * grain.raggedness;
    let torn = max(ease(TEARING_DECAYS.x, TEARING_DECAYS.y, grain.decay), ease(SURFACING, 0.0, astern))
        * ease(TEARING_SPEEDS.x, TEARING_SPEEDS.y, length(hull.velocity));
    let fresh = across * (1.0 - TORN_COVER * torn) * exp2(-spent * grain.decay * mix(sqrt(UPWELLING), inverseSqrt(UPWELLING), ease(0.2, 0.8, aside / half_width)));

    let pale = bubble_half_width(hull, passage.stern_age);
    let lines = band(abs(aside - LACE_LINE * pale), 0.5 * LACE_LINE_WIDTH * pale, LACE_LINE_WIDTH * pale, footprint);
    let gathered = LACE_BETWEEN * band(aside, LACE_LINE * pale, LACE_LINE_WIDTH * pale, footprint) + lines;
    let lace = min(LACE_COVER * gathered / (grain.decay * (1.0 + lives / LACE_LIVES)), 1.0) * saturate(lives);
    let air = aeration(passage);
    let thickness = (1.0 - TORN_THICKNESS * torn) * exp(-lives * grain.decay / DRAIN_LIVES);
    return Froth(air * mix(lace, 1.0, fresh), passage.stern_age, air * thickness);
}

fn bow_foam(slot: u32, passage: Passage, grain: Grain, footprint: f32) -> Froth {
    let hull = passage.hull;
    let shape = bow_shape(hull);
    let speed = max(length(hull.velocity), 0.1);
    // Each side has scallops of its own.
    let scallop = mottle(vec2f(hull.odometer, sign(passage.aside) * hull.beam * 9.0), vec2f(SCALLOP_LENGTH * hull.beam), footprint, 10u);
    let last = shape.breaking * (1.0 + SCALLOPING * scallop);
    let offing = offing_at(slot, hull, shape, vec2f(passage.aft, passage.aside), last);
    // The time since the crest stopped breaking.
    let rim_age = max(passage.stem_age - last / speed, 0.0);
    let toe = (TOE + TOE_RAGGEDNESS * grain.raggedness) * ease(-1.5 * shape.face, shape.peak + shape.face, passage.aft);
    let within = curl_of(hull) + toe * shape.face + foam_drift(hull, rim_age) - offing.from_crest;
    let softness = length(vec2f(0.5 * shape.face, footprint));
    // The time since it went over this water.
    let age = min(rim_age + max(-offing.from_crest, 0.0) / (shape.peel * speed), passage.stem_age);
    let half_life = half_life_of(hull) / grain.decay;
    let sheet = ease(-softness, softness, within) * exp2(-age / (SHEET_LIVES * half_life));
    let rim_half_width = 0.5 * RIM_WIDTH * shape.face;
    let rim = RIM_COVER * band(abs(within - rim_half_width), rim_half_width, shape.face, footprint) * exp2(-rim_age / (RIM_LIVES * half_life));
    let breaking = hull.way * ease(BREAKING_HEIGHTS.x, BREAKING_HEIGHTS.y, hull.bow_height) * hull.beam / max(footprint, hull.beam);
    return Froth(breaking * max(sheet, rim), age, sheet);
}

// What a vessel left as it went by.
fn trail_foam(slot: u32, passage: Passage, footprint: f32) -> Froth {
    let place = trail_place(passage);
    let grain = grain_at(place, passage.hull.beam, footprint);
    return overlaid(wash_foam(passage, abs(place.y), grain, footprint), bow_foam(slot, passage, grain, footprint));
}

fn waterline_foam(slot: u32, hull: Hull, position: vec2f, footprint: f32) -> Froth {
    let place = beside_hull(hull, position);
    let gap = offing_at(slot, hull, bow_shape(hull), place, 0.0).from_hull;
    let width = hull.beam * mix(WATERLINE_WIDTHS.x, WATERLINE_WIDTHS.y, saturate(place.x / hull.length));
    let ragged = width * (1.0 + 0.5 * mottle(vec2f(hull.odometer - place.x, place.y), BLOTCH_SIZE * 0.5 * hull.beam, footprint, 11u));
    let cover = WATERLINE_COVER * hull.way * whiteness(length(hull.velocity)) * band(max(gap, 0.0), ragged, 0.8 * width, footprint);
    // The flow parts from the hull at its stern.
    return Froth(cover * ease(1.0, WATERLINE_END, place.x / hull.length), 0.0, WATERLINE_THICKNESS);
}

fn crest_foam(slot: u32, hull: Hull, p: Point) -> Froth {
    let nearness = ease(BREAKING_LENGTHS, 0.5 * BREAKING_LENGTHS, distance(p.world.xz, hull.position) / hull.length);
    if nearness <= 0.0 {
        return Froth();
    }
    let waves = with_kelvin_waves(KelvinWaves(), slot, p, p.world.xz, BREAKING_AGE * natural_seconds(hull));
    let chance = mottle(p.rest, vec2f(BLOTCH_SIZE.y * hull.beam), p.footprint, 12u);
    let sharpness = input::kelvin_waves(p) * waves.sharpness * nearness + BREAKING_SCATTER * chance;
    let cover = ease(BREAKING_SHARPNESS.x, BREAKING_SHARPNESS.y, sharpness) * ease(BREAKING_HEIGHTS.x, BREAKING_HEIGHTS.y, hull.bow_height);
    return Froth(cover, 0.0, CREST_THICKNESS * cover);
}
