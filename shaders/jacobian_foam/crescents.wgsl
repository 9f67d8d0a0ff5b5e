// Reshapes the history's whitecaps, which are round, as real ones are seen from the air: a thick front that lies along the
// crest and bends back at its ends, and a thin tail upwind. It is shaped by eye, and keeps the mean foam about as it was.
//
// A disc less a copy of itself that is shifted upwind is a crescent. So foam is thinned wherever more lies just downwind.

import package::jacobian_foam::foam::FilteredFoam;
import package::jacobian_foam::window::read_level;
import package::patterns::gradients::{STILL, gradient_noise};
import package::patterns::lattice::lattice;
import spume::math::turning;

// Lengths are in `whitecap_size`s.
// The depth of the front, and the share of the foam that is lost behind it.
const FRONT_DEPTH = 1.5;
const HOLLOWING = 0.8;
// A noise with cells this wide keeps whitecaps from looking alike. For each unit of it, which is four deviations, the front
// deepens by this many octaves, and the whole shape turns by this many degrees.
const VARIETY_WIDTH = 7.0;
const DEPTH_VARIETY = 3.4;
const TURN_VARIETY = 70.0;
// A point is wholly behind the front where the foam downwind of it is this share of its own.
const BEHIND_RATIO = 0.95;
// A whitecap that is wider than its horns stays solid, so that large ones outshine small ones. That sets in as it and its
// copies sum to between these.
const SOLID_START = 0.8;
const SOLID_FULL = 1.7;
// Each horn and the tail are this many copies of the whitecap.
const COPIES = 2;
// How far the horns reach along the crest, how far their tips trail behind, and the share of the foam in each copy.
const HORN_REACH = 2.0;
const HORN_LAG = 0.9;
const HORN_GAIN = 0.36;
// The share of its foam that the whitecap itself keeps, which pays for its horns.
const MIDDLE_GAIN = 0.6;
// How far upwind the tail reaches, and the share of the foam in each copy.
const TAIL_LAG = 4.6;
const TAIL_GAIN = 0.09;
// Foam that is fainter than this is thinned further, or the copies of small whitecaps would fray the front.
const FRINGE = 0.62;
// This much foam is taken off everywhere. The Material would otherwise draw lace that hardly shows over most of the sea.
const FAINTEST = 0.015;
// Multiplies the share of the front that is breaking, which the copies dilute. More makes it thicker.
const FRESH_GAIN = 1.4;
// How much older the foam behind the front and that of the tail are, in seconds. The Material streaks old foam.
const HOLLOW_SECONDS = 1.0;
const TAIL_SECONDS = 2.5;
// They are fully shaped from this speed of the wind up, in m/s.
const FULL_WIND = 1.0;
// The shaping fades out between these footprints. They average whitecaps down to a fringe, which it would thin.
const FADE_START = 1.0;
const FADE_END = 3.0;
// These keep ratios finite. The second is in metres.
const MIN_FOAM = 1e-6;
const MIN_SIZE = 1e-3;

// `offset` is in `whitecap_size`s. A coarser mip level would blend the copies, but it changes whenever the window moves by
// a texel, so the foam would twitch.
fn read_beside(p: Point, level: u32, offset: vec2f) -> FilteredFoam {
    return read_level(p.rest + input::whitecap_size() * offset, p.footprint, level);
}

fn mixed(a: FilteredFoam, a_gain: f32, b: FilteredFoam, b_gain: f32) -> FilteredFoam {
    return FilteredFoam(
        a_gain * a.foam + b_gain * b.foam,
        a_gain * a.foam_times_age + b_gain * b.foam_times_age,
        a_gain * a.fresh + b_gain * b.fresh,
    );
}

// `middle` is the history at the point itself, and `wind` is a unit vector.
fn reshaped(p: Point, level: u32, middle: FilteredFoam, wind: vec2f) -> FilteredFoam {
    let variety = gradient_noise(lattice(p, p.rest, VARIETY_WIDTH * max(input::whitecap_size(), MIN_SIZE)), 0u, STILL);
    let downwind = turning(TURN_VARIETY * variety) * wind;
    let along_crest = vec2f(-downwind.y, downwind.x);
    var horns = FilteredFoam();
    var trailing = 0.0;
    for (var copy = 1; copy <= COPIES; copy++) {
        let along = f32(copy) / f32(COPIES);
        let lag = HORN_LAG * along * along * downwind;
        let aside = HORN_REACH * along * along_crest;
        horns = mixed(horns, 1.0, read_beside(p, level, lag + aside), 1.0);
        horns = mixed(horns, 1.0, read_beside(p, level, lag - aside), 1.0);
        trailing += read_beside(p, level, TAIL_LAG * along * downwind).foam;
    }
    let widened = mixed(middle, MIDDLE_GAIN, horns, HORN_GAIN);
    let whole = clamp(widened.foam, MIN_FOAM, 1.0);

    // From 0 on the front to 1 behind it.
    let ahead = read_beside(p, level, FRONT_DEPTH * exp2(DEPTH_VARIETY * variety) * downwind).foam;
    let behind = smoothstep(0.0, BEHIND_RATIO, ahead / whole) * (1.0 - smoothstep(SOLID_START, SOLID_FULL, widened.foam));
    let front = whole * min(whole / FRINGE, 1.0) * (1.0 - HOLLOWING * behind);
    let tail = (1.0 - front) * TAIL_GAIN * trailing;

    let age = widened.foam_times_age / max(widened.foam, MIN_FOAM) + behind * HOLLOW_SECONDS;
    let fresh = front * saturate(FRESH_GAIN * widened.fresh / whole) * (1.0 - behind * behind);
    let shown = saturate(1.0 - FAINTEST / max(front + tail, MIN_FOAM));
    return FilteredFoam(shown * (front + tail), shown * (front * age + tail * TAIL_SECONDS), shown * fresh);
}

fn crescent_at(p: Point, level: u32) -> FilteredFoam {
    let plain = read_level(p.rest, p.footprint, level);
    let wind = input::waves::wind();
    let resolved = 1.0 - smoothstep(FADE_START, FADE_END, p.footprint / max(input::whitecap_size(), MIN_SIZE));
    let strength = resolved * saturate(length(wind) / FULL_WIND);
    if strength == 0.0 {
        return plain;
    }
    return mixed(plain, 1.0 - strength, reshaped(p, level, plain, normalize(wind)), strength);
}
