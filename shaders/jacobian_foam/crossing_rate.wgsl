// Coverage mode's threshold: the level above which a given share of a Gaussian sea is foam, or has been so lately.
//
// Rice's formula says that a point crosses z standard deviations upwards f₀ exp(-z²/2) times a second, where f₀ is the
// mean frequency. Crossings are taken to be a Poisson process, and each leaves foam for one half-life.

import spume::math::{normal_density, normal_tail, normal_threshold};

// Fresh foam rises from 0 to 1 over this many standard deviations of compression. Less gives harder edges.
const RAMP_WIDTH = 0.7;
const NEWTON_ITERATIONS = 4;
// A crest that barely crosses leaves thinner foam, which is gone sooner. So a trail counts only from this share of the
// ramp higher. More makes more foam.
const TRAIL_OFFSET = 0.22;

// These three are fitted to measured shares. Interpolation rounds the peaks off, so the threshold is scaled down.
// Less makes more foam.
const THRESHOLD_SCALE = 0.985;
// A trail that lasts about as long as its crest overlaps it. That is worst at this many crossings in a half-life, where
// the scale falls by this much more.
const OVERLAP_CROSSINGS = 0.17;
const OVERLAP_CORRECTION = 0.035;

// In standard deviations. `crossings` is f₀ times the half-life of foam. Newton's method runs on the logarithm of the
// share, which is nearly a parabola.
fn threshold_for(share: f32, crossings: f32) -> f32 {
    var z = normal_threshold(share);
    if crossings == 0.0 {
        return z;
    }
    z = max(z, sqrt(max(2.0 * log(crossings / share), 0.0)));
    for (var iteration = 0; iteration < NEWTON_ITERATIONS; iteration++) {
        let trail_z = max(z + TRAIL_OFFSET * RAMP_WIDTH, 0.0);
        let recent_crossings = crossings * exp(-0.5 * trail_z * trail_z);
        let untouched = exp(-recent_crossings);
        // 1 - e⁻ˣ is x where the difference would be all rounding.
        let trailed = select(1.0 - untouched, recent_crossings, recent_crossings < 1e-3);
        let breaking = normal_tail(z);
        let covered = breaking + (1.0 - breaking) * trailed;
        let minus_derivative = untouched * (normal_density(z) + (1.0 - breaking) * recent_crossings * trail_z);
        z += clamp(log(covered / share) * covered / max(minus_derivative, 1e-20), -1.0, 1.0);
    }
    let lag = crossings / OVERLAP_CROSSINGS;
    let overlap = 2.0 * lag / (1.0 + lag * lag);
    return z * (THRESHOLD_SCALE - OVERLAP_CORRECTION * overlap * overlap);
}
