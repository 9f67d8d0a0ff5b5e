// Coverage mode: foam where the water is most compressed, with the threshold set to whiten a given share.

import package::jacobian_foam::few_waves::as_normal;
import package::jacobian_foam::window::texel_size;
import spume::math::{TAU, normal_density, normal_tail, normal_threshold};
import spume::waves::{Statistics, compression, displaced};

// Fresh foam rises from 0 to 1 over this many deviations of compression.
const RAMP = 0.7;
// Of the detail that a wide footprint loses, only this share is let blur far whitecaps. They stay
// distinct to the horizon, at the price of growing with distance.
const FAR_BLUR = 0.25;
// Softens whitecaps that have no history, in deviations, so that they have tails like the rest.
const FAR_SOFTNESS = 0.3;

// The threshold, in deviations, above which `share` of the sea is foam or has been so lately.
// Rice's formula gives how often a point crosses it, and `crossings` is that rate at a threshold of 0
// times the half-life of foam. Newton's method runs on the logarithm, which is nearly a parabola.
fn threshold_for(share: f32, crossings: f32) -> f32 {
    var z = normal_threshold(share);
    if crossings == 0.0 {
        return z;
    }
    z = max(z, sqrt(max(2.0 * log(crossings / share), 0.0)));
    for (var round = 0; round < 4; round++) {
        // A crest that barely crosses leaves thinner foam, which is gone sooner.
        let lasting = max(z + 0.22 * RAMP, 0.0);
        let recent = crossings * exp(-0.5 * lasting * lasting);
        let untouched = exp(-recent);
        let tail = normal_tail(z);
        let covered = tail + (1.0 - tail) * select(1.0 - untouched, recent, recent < 1e-3);
        let falling = untouched * (normal_density(z) + (1.0 - tail) * recent * lasting);
        z += clamp(log(covered / share) * covered / max(falling, 1e-20), -1.0, 1.0);
    }
    // Fitted to measured shares. Interpolation rounds the peaks off, and a trail that lasts about as
    // long as its crest overlaps it.
    let lag = crossings / 0.17;
    let overlap = 2.0 * lag / (1.0 + lag * lag);
    return z * (0.985 - 0.035 * overlap * overlap);
}

// Ripples do not break, so the waves are read no finer than `whitecap_size`.
fn breaking_scale(p: Point, footprint: f32) -> Point {
    return point_at(p.rest, max(footprint, input::whitecap_size()));
}

// The waves at a point, and the inputs where the waves have put it.
struct Water {
    // In deviations; hugely negative where nothing can break.
    compression: f32,
    // The share of the breaking waves' variance that the footprint leaves out.
    unseen: f32,
    mean_hz: f32,
    share: f32,
    decay: f32,
}

// `own_scale` lets a wide footprint break as a coarser sea of its own, with nothing unseen.
fn water_at(p: Point, own_scale: bool) -> Water {
    let seen = breaking_scale(p, p.footprint);
    let surface = input::waves::surface(seen);
    // At the finest scale that breaks if that is wanted, and then at this one. A loop has the driver build the waves once.
    var statistics = Statistics();
    var finest = 0.0;
    for (var round = u32(own_scale || p.footprint <= input::whitecap_size()); round < 2u; round++) {
        statistics = input::waves::statistics(breaking_scale(p, f32(round) * p.footprint));
        finest = max(finest, statistics.kept.compression);
    }
    let kept = statistics.kept.compression;
    let unseen = FAR_BLUR * (finest - kept);
    let in = inputs(displaced(p, surface));
    let variance = max(kept + unseen, 1e-20);
    let share = select(0.0, saturate(in.coverage), kept + unseen > 1e-12);
    let mean_hz = sqrt(statistics.compression_rate / max(kept, 1e-20)) / TAU;
    let deviations = as_normal(compression(surface) * inverseSqrt(max(kept, 1e-20)), statistics) * sqrt(kept / variance);
    return Water(deviations, unseen / variance, mean_hz, share, max(in.foam_decay, 0.0));
}

fn fresh_foam(water: Water) -> f32 {
    if water.share < 1e-7 || water.share >= 1.0 {
        return round(water.share);
    }
    let half_life = select(0.0, log(2.0) / max(water.decay, 0.01), input::history);
    let excess = water.compression - threshold_for(water.share, half_life * water.mean_hz);
    if water.unseen < 1e-4 {
        return saturate(0.5 + excess / RAMP);
    }
    return normal_tail(-excess / sqrt(water.unseen + RAMP * RAMP / 12.0));
}

fn fresh(p: Point) -> f32 {
    return fresh_foam(water_at(p, false));
}

// For a texel of history: fresh foam, a measure of how much is usual here, and the rate of decay.
fn birth(p: Point) -> vec3f {
    // A whitecap must span a few texels, or interpolation thins it and the share comes out short.
    // The outer levels sample those same whitecaps, so that all hold the same amount of foam.
    let water = water_at(point_at(p.rest, 4.0 * texel_size(0u)), true);
    return vec3f(fresh_foam(water), water.share, water.decay);
}

// Foam where no history is kept. `to_usual` holds the window's mean foam and mean fresh foam, each over its usual.
fn beyond_window(p: Point, to_usual: vec2f) -> f32 {
    let water = water_at(p, false);
    let mean = water.share * to_usual.x;
    if mean < 1e-7 || mean >= 1.0 {
        return round(saturate(mean));
    }
    let threshold = normal_threshold(mean) * sqrt(1.0 + FAR_SOFTNESS * FAR_SOFTNESS);
    return normal_tail((threshold - water.compression) / sqrt(water.unseen + FAR_SOFTNESS * FAR_SOFTNESS));
}
