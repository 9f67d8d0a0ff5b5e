// Breaker Profile's outputs: the incoming sea, calmed over the shallows, with the breakers on top.
//
// Nothing is simulated. `shoreline.wgsl` finds the shore, `approach.wgsl` times the crests by their distance from it, and
// `breakers.wgsl` gives each its height and its place in the picture that `profile.wgsl` reads.

import package::breaker::approach::period;
import package::breaker::breakers::{Breaker, breaker_at, breaker_profile, breaker_surface, breaker_velocity};
import package::breaker::capture::{depth_at, texel_width};
import package::breaker::front::{front_of, with_front};
import package::breaker::shoreline::shore_at;
import package::filters::ageing::DRAIN_SECONDS;
import package::waves::arithmetic::{add_surfaces, scale_statistics, scale_surface};
import package::waves::lip::{fringe_of, splash_of, whiteness_of};
import spume::math::{TAU, ease};
import spume::waves::{Statistics, Surface, undisplaced};

// Waves that this footprint hides, in metres, are ripples: low enough to last almost to the waterline.
const RIPPLE_FOOTPRINT = 0.4;
// Ripples die in water shallower than this, in metres.
const RIPPLE_DEPTH = 0.3;
// Long waves die in water that is deeper by this many significant heights. More hands over to the breakers further out.
const CALMING_HEIGHTS = 3.0;

// A wave's foam is new from its toe to its crest. These are their phases, in turns.
const TOE_PHASE = 0.39;
const CREST_PHASE = 0.5;
// The shore band is never drawn narrower than this many pixels, and starts to widen where it is this many times that.
const MIN_BAND_PIXELS = 6.0;
const BAND_WIDENING = 1.5;

// The shares of the incoming sea that are left. Both are 0 at the waterline.
struct Attenuation {
    long_waves: f32,
    ripples: f32,
}

fn ease_out(x: f32) -> f32 {
    let t = saturate(x);
    return t * (2.0 - t);
}

fn attenuation_at(p: Point) -> Attenuation {
    let statistics = input::waves::statistics(p);
    let significant_height = 4.0 * sqrt(statistics.kept.height + statistics.lost.height);
    let depth = depth_at(p);
    return Attenuation(ease_out(depth / (CALMING_HEIGHTS * significant_height + RIPPLE_DEPTH)), ease_out(depth / RIPPLE_DEPTH));
}

// The profile's foam, which under a lip waits for the impact.
fn breaker_foam(wave: Breaker, p: Point) -> f32 {
    let foam = wave.weight * breaker_profile(wave, p, 0.0).foam;
    if input::lip() == 0.0 || wave.height == 0.0 {
        return foam;
    }
    let front = front_of(wave);
    return max(foam * mix(1.0, whiteness_of(front), front.plunge), fringe_of(front));
}

fn breakers_alone(p: Point) -> Surface {
    let wave = breaker_at(p);
    if wave.height == 0.0 {
        return Surface();
    }
    var water = breaker_surface(wave, p);
    if input::lip() > 0.0 {
        water = with_front(water, wave, p, breaker_foam(wave, p));
    }
    return water;
}

fn out_waves_surface(p: Point) -> Surface {
    let left = attenuation_at(p);
    var water = breakers_alone(p);
    if left.ripples == 0.0 {
        return water;
    }
    // The whole sea is scaled as ripples are, and its long waves alone are then corrected.
    let has_ripples = left.long_waves < 1.0 && p.footprint < RIPPLE_FOOTPRINT;
    water = add_surfaces(water, scale_surface(input::waves::surface(p), select(left.long_waves, left.ripples, has_ripples), vec2f()));
    if has_ripples {
        var coarse = p;
        coarse.footprint = RIPPLE_FOOTPRINT;
        water = add_surfaces(water, scale_surface(input::waves::surface(coarse), left.long_waves - left.ripples, vec2f()));
    }
    return water;
}

fn out_waves_velocity(p: Point) -> vec3f {
    return attenuation_at(p).long_waves * input::waves::velocity(p) + breaker_velocity(p);
}

fn out_waves_statistics(p: Point) -> Statistics {
    let left = attenuation_at(p);
    let incoming = input::waves::statistics(p);
    let height = breaker_at(p).height;
    var statistics = scale_statistics(incoming, left.ripples);
    // A sinusoid of height H, from trough to crest, has the variance H²/8.
    statistics.kept.height = left.long_waves * left.long_waves * incoming.kept.height + height * height / 8.0;
    return statistics;
}

fn out_waves_wind() -> vec2f {
    return input::waves::wind();
}

fn out_shore_distance(p: Point) -> f32 {
    return shore_at(p.world.xz - input::center()).distance;
}

// How far the distance to the shore changes across a pixel. It is 0 for all but a picture, whose pixels alone can flicker.
fn pixel_span(p: Point, distance: f32) -> f32 {
    if !p.is_seen || engine::is_simulating() {
        return 0.0;
    }
    let elongation = 1.0 + length(p.stretch);
    let along = p.stretch / max(elongation - 1.0, 1e-6) * p.footprint * elongation;
    return max(abs(out_shore_distance(point_beside(p, along)) - distance), p.footprint / elongation);
}

// A far band would fall between pixels. So it spreads seawards into a Hann window of the same area, whose sum over
// pixels hardly depends on where they fall.
fn out_band(p: Point) -> f32 {
    let width = max(input::strength(p) * input::foam_width(p), texel_width());
    let distance = out_shore_distance(p);
    if distance <= 0.0 || any(abs(p.world.xz - input::center()) > 0.5 * input::size()) {
        return 0.0;
    }
    let least = MIN_BAND_PIXELS * pixel_span(p, distance);
    let spread = max(least, width);
    let window = 0.5 * width / spread * (1.0 - cos(TAU * min(distance / spread, 1.0)));
    return mix(1.0 - smoothstep(0.0, width, distance), window, ease(width / BAND_WIDENING, BAND_WIDENING * width, least));
}

// Gives `foam`, `age` and `thickness` from one reading of the wave.
fn evaluate(p: Point, in: Inputs) -> Outputs {
    let wave = breaker_at(undisplaced(p));
    let on_wave = breaker_foam(wave, p);
    let foam = saturate(on_wave * f32(out_shore_distance(p) > 0.0) + out_band(p));
    let age = f32(wave.weight > 0.0) * max(fract(wave.phase - TOE_PHASE) - (CREST_PHASE - TOE_PHASE), 0.0) * period();
    // The profile's sparse foam is thin, even on a front.
    return Outputs(foam, age, saturate(on_wave) * exp(-age / DRAIN_SECONDS));
}

fn out_splash(p: Point) -> f32 {
    let wave = breaker_at(undisplaced(p));
    return select(0.0, splash_of(front_of(wave)), wave.height > 0.0 && wave.distance > 0.0);
}

fn out_optical_mask(p: Point) -> f32 {
    let depth = depth_at(p);
    return select(0.0, 1.0 - ease(0.0, input::optical_depth(p), depth), depth > 0.0);
}

fn out_area(p: Point) -> vec4f {
    return vec4f(input::center(), input::size());
}
