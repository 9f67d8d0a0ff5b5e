// How high a bow and a propeller throw spray, for Whitewater. It is shaped by eye.
import package::wake::bow::{HUMP_WIDTH, bell, beside_hull, bow_shape, curl_of, froude_number, hump_distance, offing_at};
import package::wake::chart::Hull;
import package::wake::eddies::mottle;
import spume::math::{GRAVITY, ease, normal_threshold};

// In calm water the crest throws spray up to this many of its heights, between these Froude numbers.
const STEADY_SPLASH = 1.4;
const SPLASH_FROUDE_NUMBERS = vec2f(0.05, 0.95);
// A slam squeezes water out at this many times its speed, from this speed on, in m/s.
const SLAM_JET = 4.0;
const MIN_SLAM = 0.4;
// No spray is thrown higher than this many beams.
const MAX_SPLASH = 0.8;
// It comes from this many widths of the crest's face, and from this share of the length that breaks.
const CREST_WIDTH = 0.6;
const CREST_LENGTH = 0.7;
// A propeller throws it this many beams high, once its wash is between these speeds, in m/s.
const ROOSTER_SPLASH = 0.3;
const ROOSTER_SPEEDS = vec2f(5.0, 20.0);
// Whitewater's emission grows steeply with a splash's height. So one that is higher than this, in metres, comes only in jets
// of this many beams, whose share of the water falls as this power of it. A greater height needs a larger pool.
const WHOLE_SPLASH = 0.5;
const JET_SIZE = 0.13;
const JET_POWER = 1.3;
// That of `mottle`.
const NOISE_DEVIATION = 0.43;
// In metres.
const MIN_SPLASH = 0.02;

fn bow_splash(slot: u32, hull: Hull, place: vec2f, footprint: f32) -> f32 {
    let shape = bow_shape(hull);
    let offing = offing_at(slot, hull, shape, place, hull.length);
    let jet = SLAM_JET * max(read::chart.tracks[slot].bow.slam - MIN_SLAM, 0.0) * min(input::bow_wave(), 1.0);
    let steady = STEADY_SPLASH * hull.bow_height * ease(SPLASH_FROUDE_NUMBERS.x, SPLASH_FROUDE_NUMBERS.y, froude_number(hull));
    let height = min(steady + 0.5 * jet * jet / GRAVITY, MAX_SPLASH * hull.beam);
    let width = length(vec2f(CREST_WIDTH * shape.face, 0.5 * footprint));
    let on_crest = bell((offing.from_crest - curl_of(hull)) / width) * f32(offing.from_hull > 0.0);
    return height * on_crest * ease(CREST_LENGTH * shape.breaking + shape.face, shape.peak, place.x);
}

// It rises from the near side of the hump astern.
fn propeller_splash(hull: Hull, place: vec2f) -> f32 {
    let astern = (place.x - hull.length) / hump_distance(hull);
    let on_hump = ease(0.6, 0.2, abs(astern - 0.6)) * bell(2.0 * place.y / (HUMP_WIDTH * hull.beam));
    return ROOSTER_SPLASH * hull.beam * ease(ROOSTER_SPEEDS.x, ROOSTER_SPEEDS.y, hull.wash) * on_hump;
}

// In metres. `position` is where the waves have put the water.
fn splash_at(slot: u32, hull: Hull, position: vec2f, footprint: f32) -> f32 {
    let place = beside_hull(hull, position);
    let splash = hull.way * max(bow_splash(slot, hull, place, footprint), propeller_splash(hull, place));
    if splash <= WHOLE_SPLASH {
        return select(0.0, splash, splash > MIN_SPLASH);
    }
    let chance = mottle(vec2f(hull.odometer - place.x, place.y), vec2f(JET_SIZE * hull.beam), 0.0, 13u);
    return select(0.0, splash, chance > NOISE_DEVIATION * normal_threshold(pow(WHOLE_SPLASH / splash, JET_POWER)));
}
