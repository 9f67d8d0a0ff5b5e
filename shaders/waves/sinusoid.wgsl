// One travelling wave (Gerstner 1802), with its exact derivatives.
import package::patterns::lattice::snapped;
import spume::math::TAU;
import spume::waves::{Statistics, Surface, Variance};

struct Sinusoid {
    // Crests a metre, along X and Z.
    crests: vec2f,
    // Vertical, then horizontal, in metres.
    amplitude: vec2f,
    // Its own frequency, and that which fits the scene's loop.
    natural_hz: f32,
    hz: f32,
    // Its phase at the origin now, in turns.
    turns: f32,
}

// The nearest wave that repeats with the scene's tile.
fn fit_to_tile(crests: vec2f) -> vec2f {
    let tile = scene::tile_size();
    return select(crests, snapped(crests * tile) / tile, tile > 0.0);
}

// `start` is its phase at time 0, in turns.
fn sinusoid(crests: vec2f, amplitude: vec2f, hz: f32, start: f32) -> Sinusoid {
    return Sinusoid(crests, amplitude, hz, loop_frequency(hz), start - cycle(hz));
}

// A wave fades out before the footprint, measured along its travel, reaches half its length.
fn presence(wave: Sinusoid, p: Point) -> f32 {
    let elongation = 1.0 + length(p.stretch);
    let along = dot(wave.crests, p.stretch) / max(elongation - 1.0, 1e-9);
    let across_squared = max(dot(wave.crests, wave.crests) - along * along, 0.0);
    let waves = p.footprint * sqrt(along * along * elongation * elongation + across_squared / (elongation * elongation));
    return 1.0 - smoothstep(0.2, 0.5, waves);
}

// The cosine and sine of its phase, times its presence.
fn swing(wave: Sinusoid, p: Point) -> vec2f {
    let turns = fract(dot(wave.crests, p.rest)) + wave.turns;
    let angle = TAU * (turns - round(turns));
    return presence(wave, p) * vec2f(cos(angle), sin(angle));
}

fn orbit(wave: Sinusoid, up: f32, onward: f32) -> vec3f {
    let sideways = wave.amplitude.y * onward * normalize(wave.crests);
    return vec3f(sideways.x, wave.amplitude.x * up, sideways.y);
}

fn sinusoid_surface(wave: Sinusoid, p: Point) -> Surface {
    let now = swing(wave, p);
    let change = TAU * orbit(wave, -now.y, -now.x);
    return Surface(orbit(wave, now.x, -now.y), wave.crests.x * change, wave.crests.y * change);
}

fn sinusoid_velocity(wave: Sinusoid, p: Point) -> vec3f {
    let now = swing(wave, p);
    return TAU * wave.hz * orbit(wave, now.y, now.x);
}

fn sinusoid_statistics(wave: Sinusoid, p: Point) -> Statistics {
    let peaks = vec3f(wave.amplitude.x, TAU * length(wave.crests) * wave.amplitude);
    let whole = 0.5 * peaks * peaks;
    let kept = whole * presence(wave, p) * presence(wave, p);
    let lost = whole - kept;
    let omega = TAU * wave.hz;
    var statistics = Statistics();
    statistics.kept = Variance(kept.x, kept.y, kept.z);
    statistics.lost = Variance(lost.x, lost.y, lost.z);
    statistics.compression_rate = kept.z * omega * omega;
    statistics.compression_cumulant = -1.5 * kept.z * kept.z;
    statistics.weighted_peak = whole.x * abs(wave.natural_hz);
    return statistics;
}
