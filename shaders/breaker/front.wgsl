// Each painted wave as a breaking front, so that it gets the lip, the bore and the spray of a simulated one.

import package::breaker::approach::period;
import package::breaker::breakers::{Breaker, MAX_LENGTH_OVER_HEIGHT, MIN_PHASE_GRADIENT};
import package::breaker::profile::profile_at;
import package::waves::bore::with_lumps;
import package::waves::lip::{Front, plunge_of, progress_after, with_lip};
import spume::math::TAU;
import spume::waves::Surface;

// In turns: the middle of a breaking wave's front, and its crest.
const FRONT_PHASE = 0.455;
const CREST_PHASE = 0.5;
// The stage at which a wave starts to break.
const BREAKING_STAGE = 0.46;
// By Green's law the stage goes as the depth to the power of -5/4.
const STAGE_POWER = 1.25;
// A beach is taken to be no gentler than this, and its slope is taken over no less than this many metres.
const MIN_SLOPE = 0.005;
const MIN_DISTANCE = 1.0;
// A bore's lumps lie within about this far of its front, in its heights.
const LUMPY_WIDTH = 2.0;

fn front_of(wave: Breaker) -> Front {
    let turns_per_metre = max(length(wave.phase_gradient), MIN_PHASE_GRADIENT);
    let ahead = (FRONT_PHASE - wave.phase) / turns_per_metre;
    let slope = max(wave.depth / max(wave.distance, MIN_DISTANCE), MIN_SLOPE);
    // How far the front has come since the depth at which it broke, on a plain beach of that slope.
    let breaking_depth = wave.depth * pow(max(wave.stage, 1e-6) / BREAKING_STAGE, 1.0 / STAGE_POWER);
    let travelled = (breaking_depth - wave.depth) / slope - ahead;
    let progress = progress_after(max(travelled, 0.0) * turns_per_metre * period(), wave.height);
    let crest = wave.height * profile_at(CREST_PHASE, wave.stage, 0.0).height;
    // The stage stops at 1, long after any lip.
    let plunge = plunge_of(slope, wave.height, TAU / period()) * input::lip() * wave.weight * f32(wave.stage < 1.0);
    return Front(-wave.phase_gradient / turns_per_metre, ahead, progress, crest, wave.height, plunge);
}

fn with_front(water: Surface, wave: Breaker, p: Point, whiteness: f32) -> Surface {
    let front = front_of(wave);
    let wavelength = min(wave.weight / max(length(wave.phase_gradient), MIN_PHASE_GRADIENT), MAX_LENGTH_OVER_HEIGHT * wave.height);
    let lean = wavelength * profile_at(CREST_PHASE, wave.stage, 0.0).forward;
    let from_front = front.ahead / (LUMPY_WIDTH * wave.height);
    let lumpiness = whiteness * input::lip() * (1.0 - smoothstep(0.0, 2.0, abs(from_front)));
    return with_lumps(with_lip(water, front, lean, p.footprint), p, wave.height * lumpiness);
}
