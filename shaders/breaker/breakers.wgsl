// The breaking waves at a point of still water: how high they are there, how far through breaking, and how they move it.

import package::breaker::approach::{heading_at, period, timing_at};
import package::breaker::profile::{Profile, profile_at};
import spume::math::{GRAVITY, TAU, ease};
import spume::waves::Surface;

// A wave breaks when its height is this share of the depth (McCowan 1894).
const BREAKER_INDEX = 0.78;
// What is left of a wave's height at the waterline. More runs further up the beach.
const SWASH_HEIGHT = 0.28;

// How many waves there are from one set to the next. It is not whole, so no two sets are alike.
const WAVES_PER_SET = 5.3;
// How much the height swings from set to lull, at a `variation` of 1.
const SET_CONTRAST = 0.4;
// How much the noise shifts the sets along the shore, in turns.
const SET_NOISE = 0.3;

// Breakers start to fade this far from the capture's middle to its edge.
const CAPTURE_FADE_START = 0.85;
// These are shares of `surf_width`. Breakers have their full height from the first, and fade out on land between the others.
const FULL_HEIGHT_DISTANCE = 0.55;
const INLAND_FADE_START = 0.1;
const INLAND_FADE_END = 0.2;
// In 1/m: waves under 5 cm fade out, foam and all.
const LOW_WAVE_FADE = 20.0;

// The profile's forward displacement is in wavelengths, but counts no wavelength as more than this many heights. So a
// low wave does not throw its crest as far as a tall one.
const MAX_LENGTH_OVER_HEIGHT = 25.0;
// The least half-width of a difference along the profile, in turns. It is about a texel and a half of ours.
const MIN_PHASE_STEP = 0.006;
// In turns a metre, and in metres.
const MIN_PHASE_GRADIENT = 1e-4;
const MIN_DEPTH = 1e-3;

struct Breaker {
    // From trough to crest, in metres.
    height: f32,
    // Where it is in the profile: across, and down.
    phase: f32,
    stage: f32,
    // In turns a metre. It points out to sea.
    phase_gradient: vec2f,
    // In metres: of the water, and to the shore.
    depth: f32,
    distance: f32,
    // From 0 where breakers fade out to 1.
    weight: f32,
}

fn breaker_at(p: Point) -> Breaker {
    let offset = p.rest - input::center();
    let inside = 1.0 - smoothstep(vec2f(CAPTURE_FADE_START), vec2f(1.0), abs(2.0 * offset / input::size()));
    if inside.x * inside.y == 0.0 {
        return Breaker();
    }
    let timing = timing_at(offset);
    let heading = heading_at(offset);
    let width = input::surf_width();
    let seaward_fade = 1.0 - ease(FULL_HEIGHT_DISTANCE * width, width, timing.distance);
    let inland_fade = 1.0 - ease(INLAND_FADE_START * width, INLAND_FADE_END * width, -timing.distance);
    let weight = inside.x * inside.y * seaward_fade * inland_fade;

    let set_phase = cycle(1.0 / (WAVES_PER_SET * input::period())) + timing.phase / WAVES_PER_SET + SET_NOISE * timing.height_noise;
    let set_scale = 1.0 + SET_CONTRAST * input::variation() * cos(TAU * set_phase);
    let offshore_height = max(input::strength(p), 0.0) * heading.height_scale * set_scale;
    // Green's law: the height goes as the root of the deep-water group speed, g/2ω, over the shallow one, √(gd).
    let depth = max(timing.depth, MIN_DEPTH);
    let omega = TAU / period();
    let shoaled_height = offshore_height * max(1.0, sqrt(sqrt(GRAVITY / (4.0 * omega * omega * depth))));
    let height = min(shoaled_height, BREAKER_INDEX * depth + SWASH_HEIGHT * offshore_height);
    let stage = saturate(shoaled_height / (2.0 * BREAKER_INDEX * depth));
    let phase = fract(timing.phase + cycle(1.0 / input::period()));
    return Breaker(weight * height, phase, stage, heading.phase_gradient, depth, timing.distance, weight * saturate(LOW_WAVE_FADE * offshore_height));
}

// The profile some turns ahead, filtered to the point's footprint.
fn breaker_profile(wave: Breaker, p: Point, ahead: f32) -> Profile {
    return profile_at(wave.phase + ahead, wave.stage, p.footprint * length(wave.phase_gradient));
}

// Along X, Y and Z, before each axis is scaled.
fn unit_displacement(wave: Breaker, p: Point, ahead: f32) -> vec3f {
    let profile = breaker_profile(wave, p, ahead);
    return vec3f(profile.forward, profile.height, profile.forward);
}

struct Motion {
    displacement: vec3f,
    change_per_turn: vec3f,
}

fn breaker_motion(wave: Breaker, p: Point) -> Motion {
    let step = max(0.5 * p.footprint * length(wave.phase_gradient), MIN_PHASE_STEP);
    let shape = unit_displacement(wave, p, 0.0);
    let change = (unit_displacement(wave, p, step) - unit_displacement(wave, p, -step)) / (2.0 * step);
    let turns_per_metre = max(length(wave.phase_gradient), MIN_PHASE_GRADIENT);
    let wavelength = min(wave.weight / turns_per_metre, MAX_LENGTH_OVER_HEIGHT * wave.height);
    let forward = -wave.phase_gradient / turns_per_metre * wavelength;
    let scale = vec3f(forward.x, wave.height, forward.y);
    return Motion(scale * shape, scale * change);
}

fn breaker_surface(wave: Breaker, p: Point) -> Surface {
    let motion = breaker_motion(wave, p);
    let along_x = wave.phase_gradient.x * motion.change_per_turn;
    let along_z = wave.phase_gradient.y * motion.change_per_turn;
    return Surface(motion.displacement, along_x, along_z);
}

// The water under a long wave of height η moves at η √(g/d).
fn breaker_velocity(p: Point) -> vec3f {
    let wave = breaker_at(p);
    let motion = breaker_motion(wave, p);
    let shoreward = -wave.phase_gradient / max(length(wave.phase_gradient), MIN_PHASE_GRADIENT);
    let flow = shoreward * motion.displacement.y * sqrt(GRAVITY / max(wave.depth + wave.height, MIN_DEPTH));
    return vec3f(flow.x, motion.change_per_turn.y / period(), flow.y);
}
