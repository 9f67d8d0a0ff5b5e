// Coverage mode: foam where the water is most compressed, with the threshold set to whiten a given share of the sea.
//
// Compression is measured in its own standard deviations, so the same threshold serves any sea state and any footprint.

import package::jacobian_foam::crossing_rate::{RAMP_WIDTH, threshold_for};
import package::jacobian_foam::few_waves::to_normal_deviate;
import package::jacobian_foam::foam::{Calibration, FarFoam, Source, Trail};
import package::jacobian_foam::window::texel_size;
import spume::math::{TAU, normal_tail, normal_threshold};
import spume::waves::{Statistics, compression, displaced};

// Of the detail that a wide footprint loses, only this share blurs far whitecaps. Less keeps them distinct to the
// horizon, at the price of growing with distance.
const FAR_BLUR = 0.25;
// Softens whitecaps that have no history, in standard deviations, so that they have tails like the rest.
const FAR_SOFTNESS = 0.3;
// A smaller share is no foam at all.
const MIN_SHARE = 1e-7;
// Waves whose compression has less variance are flat.
const MIN_VARIANCE = 1e-12;
// In 1/s. Foam that never fades would leave no threshold to find.
const MIN_DECAY = 0.01;
// A whitecap in the history spans at least this many of the finest texels. With fewer, interpolation thins it and the
// share comes out short.
const WHITECAP_TEXELS = 4.0;
// On a sea that has run for long, the area with old foam over f goes about as f to the minus this, less 1.
const TRAIL_EXPONENT = 0.6;
// Fitted to measured shares: interpolation thins the first trails, and new foam falls on some of them. More starts whiter.
const TRAIL_ALLOWANCE = 1.2;
// Beyond the window, a picture's trails are this many images of their crests, each this many `whitecap_size`s further upwind.
const FAR_IMAGES = 2u;
const FAR_LAG = 1.8;
// With `crescents` they are horns instead: this far to either side along the crest, and this far upwind.
const FAR_HORN_REACH = 1.7;
const FAR_HORN_LAG = 0.7;
// The most foam in the first image, and how many e-foldings each further one has decayed.
const FAR_TRAIL_PEAK = 0.6;
const FAR_FADE = 0.6;

// Ripples do not break, so the waves are read no finer than `whitecap_size`.
fn at_breaking_scale(p: Point, footprint: f32) -> Point {
    return point_at(p.rest, max(footprint, input::whitecap_size()));
}

// The waves at a point, and the inputs where the waves have put it.
struct Water {
    // In standard deviations.
    compression: f32,
    // The share of the breaking waves' variance that the footprint leaves out.
    unresolved: f32,
    mean_hz: f32,
    // The input `coverage`, or 0 where nothing can break.
    share: f32,
    // In 1/s.
    decay: f32,
}

// For history, a wide footprint breaks as a coarser sea of its own, with nothing unresolved.
fn water_at(p: Point, is_for_history: bool) -> Water {
    let surface = input::waves::surface(at_breaking_scale(p, p.footprint));
    // At the finest scale that breaks if that is wanted, and then at this one. A loop has the driver build the waves once.
    var statistics = Statistics();
    var finest = 0.0;
    let skips_finest = is_for_history || p.footprint <= input::whitecap_size();
    for (var scale = u32(skips_finest); scale < 2u; scale++) {
        statistics = input::waves::statistics(at_breaking_scale(p, f32(scale) * p.footprint));
        finest = max(finest, statistics.kept.compression);
    }
    let resolved = statistics.kept.compression;
    let unresolved = FAR_BLUR * (finest - resolved);
    let variance = max(resolved + unresolved, 1e-20);
    let in = inputs(displaced(p, surface));
    let share = select(0.0, saturate(in.coverage), resolved + unresolved > MIN_VARIANCE);

    // By the mean statistics, the rows and columns of a sea's texels would break most often, and trails would add that
    // up to lines.
    let local_variance = max(resolved + select(0.0, statistics.compression_excess, is_for_history), 1e-20);
    let local_rate = max(statistics.compression_rate + select(0.0, statistics.compression_rate_excess, is_for_history), 0.0);
    let mean_hz = sqrt(local_rate / local_variance) / TAU;
    let deviate = to_normal_deviate(compression(surface) * inverseSqrt(local_variance), statistics);
    return Water(deviate * sqrt(resolved / variance), unresolved / variance, mean_hz, share, max(in.foam_decay, 0.0));
}

fn breaking_threshold(water: Water) -> f32 {
    let half_life = select(0.0, log(2.0) / max(water.decay, MIN_DECAY), input::history);
    return threshold_for(water.share, half_life * water.mean_hz);
}

fn fresh_foam(water: Water) -> f32 {
    if water.share < MIN_SHARE || water.share >= 1.0 {
        return round(water.share);
    }
    let excess = water.compression - breaking_threshold(water);
    if water.unresolved < 1e-4 {
        return saturate(0.5 + excess / RAMP_WIDTH);
    }
    // The ramp, blurred by what is unresolved. A box of width w has the variance w²/12.
    return normal_tail(-excess / sqrt(water.unresolved + RAMP_WIDTH * RAMP_WIDTH / 12.0));
}

fn fresh(p: Point) -> f32 {
    return fresh_foam(water_at(p, false));
}

// The outer levels sample the finest level's whitecaps, so that all hold the same amount of foam.
fn water_for_history(p: Point) -> Water {
    return water_at(point_at(p.rest, WHITECAP_TEXELS * texel_size(0u)), true);
}

fn history_source(p: Point) -> Source {
    let water = water_for_history(p);
    return Source(fresh_foam(water), water.share, water.decay);
}

// The threshold counts on trails, so without any the share would be short until they had grown. They are laid where the
// water is most stretched, which is where the steepest crests have just been, and fade as the real ones come. A warm-up
// of one half-life grows its own.
fn initial_trail(p: Point) -> Trail {
    let water = water_for_history(p);
    if water.share < MIN_SHARE || water.share >= 1.0 || scene::warm_up() * water.decay >= log(2.0) {
        return Trail();
    }
    let trail_share = max(water.share - normal_tail(breaking_threshold(water)), MIN_SHARE);
    // 0 at the most stretched water, and 1 at the edge of the share that trails should cover.
    let rank = odds(normal_tail(-water.compression)) / (TRAIL_ALLOWANCE * odds(trail_share));
    let foam = pow(1.0 + (exp2(TRAIL_EXPONENT) - 1.0) * rank, -1.0 / TRAIL_EXPONENT);
    return Trail(foam, -log(foam) / max(water.decay, MIN_DECAY));
}

fn odds(chance: f32) -> f32 {
    return chance / max(1.0 - chance, MIN_SHARE);
}

// Soft whitecaps, with the threshold that gives them a mean.
fn far_whitecaps(water: Water, mean: f32) -> f32 {
    if mean < MIN_SHARE || mean >= 1.0 {
        return round(saturate(mean));
    }
    let threshold = normal_threshold(mean) * sqrt(1.0 + FAR_SOFTNESS * FAR_SOFTNESS);
    return normal_tail((threshold - water.compression) / sqrt(water.unresolved + FAR_SOFTNESS * FAR_SOFTNESS));
}

// One image of a trail, with a mean. Its foam is spread as that of an exponential decay is: for u even from 0 to 1, uⁿ has
// the mean 1/(n + 1). Age is counted in e-foldings, which average 1 in the window.
fn far_trail(water: Water, mean: f32, image: u32) -> FarFoam {
    let peak = max(FAR_TRAIL_PEAK * exp(-FAR_FADE * f32(image - 1u)), mean);
    let rank = normal_tail(-water.compression * inverseSqrt(max(1.0 - water.unresolved, 1e-6)));
    let foam = mix(peak * pow(max(rank, MIN_SHARE), peak / max(mean, MIN_SHARE) - 1.0), mean, water.unresolved);
    return FarFoam(foam, 0.0, FAR_FADE * f32(image));
}

// From a point to the crest whose image lies there, in metres. Image 0 is the crest itself.
fn image_offset(image: u32) -> vec2f {
    let wind = input::waves::wind();
    let downwind = input::whitecap_size() * wind / max(length(wind), 1e-6);
    if !input::crescents || image == 0u {
        return f32(image) * FAR_LAG * downwind;
    }
    return FAR_HORN_LAG * downwind + select(-FAR_HORN_REACH, FAR_HORN_REACH, image == 1u) * vec2f(-downwind.y, downwind.x);
}

// Where no history is kept, whitecaps alone give the window's mean foam. They would look harder and whiter than the
// window's, so a picture gets only the fresh share of them, and the rest as made-up trails behind.
fn beyond_window(p: Point, calibration: Calibration) -> FarFoam {
    let has_trails = p.is_seen && !engine::is_simulating();
    var far = FarFoam();
    var trail_mean = 0.0;
    // Here, and then at the crests that would have left a trail here. A loop has the driver build the waves once.
    for (var image = 0u; image <= FAR_IMAGES; image++) {
        let water = water_at(point_beside(p, image_offset(image)), false);
        if image == 0u {
            let mean = water.share * calibration.foam;
            let fresh_share = saturate(calibration.fresh / calibration.foam);
            if !has_trails || mean < MIN_SHARE || mean >= 1.0 {
                let foam = far_whitecaps(water, mean);
                // With a `return` here, FXC tries to unroll the loop, and fails round large waves.
                far = FarFoam(foam, foam * fresh_share, 1.0);
                break;
            }
            far.fresh = far_whitecaps(water, mean * fresh_share);
            far.foam = far.fresh;
            // As independent covers, the images make up the rest of the mean.
            trail_mean = 1.0 - pow((1.0 - mean) / (1.0 - mean * fresh_share), 1.0 / f32(FAR_IMAGES));
        } else {
            let trail = far_trail(water, trail_mean, image);
            let added = (1.0 - far.foam) * trail.foam;
            far.foam += added;
            far.relative_age = mix(far.relative_age, trail.relative_age, added / max(far.foam, MIN_SHARE));
        }
    }
    return far;
}
