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
// A smaller share is no foam at all.
const LEAST_SHARE = 1e-7;
// In 1/s. Foam that never fades would leave no threshold to find.
const LEAST_DECAY = 0.01;
// On a sea that has run for long, the area with old foam over f goes about as f to the minus this, less 1.
const TRAIL_EXPONENT = 0.6;
// Fitted to measured shares: interpolation thins the first trails, and new foam falls on some of them.
const TRAIL_ALLOWANCE = 1.2;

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

// For history, a wide footprint breaks as a coarser sea of its own, with nothing unseen.
fn water_at(p: Point, is_for_history: bool) -> Water {
    let seen = breaking_scale(p, p.footprint);
    let surface = input::waves::surface(seen);
    // At the finest scale that breaks if that is wanted, and then at this one. A loop has the driver build the waves once.
    var statistics = Statistics();
    var finest = 0.0;
    for (var round = u32(is_for_history || p.footprint <= input::whitecap_size()); round < 2u; round++) {
        statistics = input::waves::statistics(breaking_scale(p, f32(round) * p.footprint));
        finest = max(finest, statistics.kept.compression);
    }
    let kept = statistics.kept.compression;
    let unseen = FAR_BLUR * (finest - kept);
    let in = inputs(displaced(p, surface));
    let variance = max(kept + unseen, 1e-20);
    let share = select(0.0, saturate(in.coverage), kept + unseen > 1e-12);
    // By the mean statistics, the rows and columns of a sea's texels would break most often, and trails would add that up to lines.
    let kept_here = max(kept + select(0.0, statistics.compression_excess, is_for_history), 1e-20);
    let rate_here = max(statistics.compression_rate + select(0.0, statistics.compression_rate_excess, is_for_history), 0.0);
    let mean_hz = sqrt(rate_here / kept_here) / TAU;
    let deviations = as_normal(compression(surface) * inverseSqrt(kept_here), statistics) * sqrt(kept / variance);
    return Water(deviations, unseen / variance, mean_hz, share, max(in.foam_decay, 0.0));
}

fn breaking_threshold(water: Water) -> f32 {
    let half_life = select(0.0, log(2.0) / max(water.decay, LEAST_DECAY), input::history);
    return threshold_for(water.share, half_life * water.mean_hz);
}

fn fresh_foam(water: Water) -> f32 {
    if water.share < LEAST_SHARE || water.share >= 1.0 {
        return round(water.share);
    }
    let excess = water.compression - breaking_threshold(water);
    if water.unseen < 1e-4 {
        return saturate(0.5 + excess / RAMP);
    }
    return normal_tail(-excess / sqrt(water.unseen + RAMP * RAMP / 12.0));
}

fn fresh(p: Point) -> f32 {
    return fresh_foam(water_at(p, false));
}

// A whitecap must span a few texels, or interpolation thins it and the share comes out short.
// The outer levels sample those same whitecaps, so that all hold the same amount of foam.
fn water_for_history(p: Point) -> Water {
    return water_at(point_at(p.rest, 4.0 * texel_size(0u)), true);
}

// For a texel of history: fresh foam, a measure of how much is usual here, and the rate of decay.
fn birth(p: Point) -> vec3f {
    let water = water_for_history(p);
    return vec3f(fresh_foam(water), water.share, water.decay);
}

// The foam and its age that history starts with. The threshold counts on trails, so without any the share would be
// short until they had grown. They are laid where the water is most stretched, which is where the steepest crests
// have just been, and fade as the real ones come. A warm-up of one half-life grows its own.
fn starting_trail(p: Point) -> vec2f {
    let water = water_for_history(p);
    if water.share < LEAST_SHARE || water.share >= 1.0 || scene::warm_up() * water.decay >= log(2.0) {
        return vec2f();
    }
    let trail_share = max(water.share - normal_tail(breaking_threshold(water)), LEAST_SHARE);
    // 0 at the most stretched water, and 1 at the edge of the share that trails should cover.
    let rank = odds(normal_tail(-water.compression)) / (TRAIL_ALLOWANCE * odds(trail_share));
    let foam = pow(1.0 + (exp2(TRAIL_EXPONENT) - 1.0) * rank, -1.0 / TRAIL_EXPONENT);
    return vec2f(foam, -log(foam) / max(water.decay, LEAST_DECAY));
}

fn odds(chance: f32) -> f32 {
    return chance / max(1.0 - chance, LEAST_SHARE);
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
