// One travelling wave (Gerstner 1802), with its exact derivatives. At the phase θ = k·x - ωt, the water has moved up by
// `amplitude` cos θ, and along the wave's travel by -`horizontal_amplitude` sin θ.

import package::patterns::lattice::round_nonzero;
import spume::math::TAU;
import spume::waves::{Statistics, Surface, Variance};

// A wave fades out between these footprints, in wavelengths. The end is the Nyquist limit; a later start keeps more
// detail, and shimmers more.
const LOD_FADE_START = 0.2;
const LOD_FADE_END = 0.5;

struct Sinusoid {
    // The wave vector over 2π: cycles a metre, along X and Z.
    frequency: vec2f,
    // In metres.
    amplitude: f32,
    horizontal_amplitude: f32,
    // Its own frequency in time, and that which fits the scene's loop.
    natural_hz: f32,
    hz: f32,
    // At the origin now, in turns.
    phase: f32,
}

// The nearest spatial frequency that repeats with the scene's tile.
fn fit_to_tile(frequency: vec2f) -> vec2f {
    let tile = scene::tile_size();
    return select(frequency, round_nonzero(frequency * tile) / tile, tile > 0.0);
}

fn sinusoid(frequency: vec2f, amplitude: f32, horizontal_amplitude: f32, hz: f32, initial_phase: f32) -> Sinusoid {
    return Sinusoid(frequency, amplitude, horizontal_amplitude, hz, loop_frequency(hz), initial_phase - cycle(hz));
}

// The footprint is an ellipse, so it is measured along the wave's travel.
fn lod_fade(wave: Sinusoid, p: Point) -> f32 {
    let elongation = 1.0 + length(p.stretch);
    let along = dot(wave.frequency, p.stretch) / max(elongation - 1.0, 1e-9);
    let across_squared = max(dot(wave.frequency, wave.frequency) - along * along, 0.0);
    let wavelengths = p.footprint * sqrt(along * along * elongation * elongation + across_squared / (elongation * elongation));
    return 1.0 - smoothstep(LOD_FADE_START, LOD_FADE_END, wavelengths);
}

// Of the phase at a point, times the wave's fade there.
struct CosSin {
    cosine: f32,
    sine: f32,
}

fn cos_sin(wave: Sinusoid, p: Point) -> CosSin {
    let turns = fract(dot(wave.frequency, p.rest)) + wave.phase;
    let angle = TAU * (turns - round(turns));
    let fade = lod_fade(wave, p);
    return CosSin(fade * cos(angle), fade * sin(angle));
}

// A vector in the plane of the water's orbit, in shares of the two amplitudes.
fn orbit(wave: Sinusoid, up: f32, forward: f32) -> vec3f {
    let horizontal = wave.horizontal_amplitude * forward * normalize(wave.frequency);
    return vec3f(horizontal.x, wave.amplitude * up, horizontal.y);
}

fn sinusoid_surface(wave: Sinusoid, p: Point) -> Surface {
    let phase = cos_sin(wave, p);
    let change_per_turn = TAU * orbit(wave, -phase.sine, -phase.cosine);
    return Surface(orbit(wave, phase.cosine, -phase.sine), wave.frequency.x * change_per_turn, wave.frequency.y * change_per_turn);
}

fn sinusoid_velocity(wave: Sinusoid, p: Point) -> vec3f {
    let phase = cos_sin(wave, p);
    return TAU * wave.hz * orbit(wave, phase.sine, phase.cosine);
}

// A sinusoid that peaks at a has the variance a²/2 and the fourth cumulant -3a⁴/8.
fn sinusoid_statistics(wave: Sinusoid, p: Point) -> Statistics {
    let k = TAU * length(wave.frequency);
    // Of height, slope and compression, as in a `Variance`.
    let peaks = vec3f(wave.amplitude, k * wave.amplitude, k * wave.horizontal_amplitude);
    let total = 0.5 * peaks * peaks;
    let kept = total * lod_fade(wave, p) * lod_fade(wave, p);
    let lost = total - kept;
    let omega = TAU * wave.hz;
    var statistics = Statistics();
    statistics.kept = Variance(kept.x, kept.y, kept.z);
    statistics.lost = Variance(lost.x, lost.y, lost.z);
    statistics.compression_rate = statistics.kept.compression * omega * omega;
    statistics.compression_cumulant = -1.5 * statistics.kept.compression * statistics.kept.compression;
    statistics.weighted_peak = total.x * abs(wave.natural_hz);
    return statistics;
}
