// The compression of a few waves is not Gaussian: it has a greatest value. It is taken to follow the
// symmetric beta distribution with the same fourth cumulant, which is exact for one wave.

import spume::waves::Statistics;

// Past this, the distribution is as good as normal.
const MAX_FREEDOM = 2000.0;
// A normal distribution is taken never to pass this many standard deviations.
const MAX_DEVIATIONS = 6.0;

// Twice the beta distribution's parameter: 1 for one wave, and 4n - 3 for n equal ones.
fn degrees_of_freedom(statistics: Statistics) -> f32 {
    let variance = statistics.kept.compression;
    let minus_kurtosis = -statistics.compression_cumulant / max(variance * variance, 1e-30);
    return clamp(6.0 / max(minus_kurtosis, 1e-6) - 3.0, 1.0, MAX_FREEDOM);
}

// In standard deviations.
fn max_compression(statistics: Statistics) -> f32 {
    return min(sqrt(degrees_of_freedom(statistics) + 1.0), MAX_DEVIATIONS);
}

// The normal deviate that is as rare as this many standard deviations (Wallace 1959, by way of Student's t).
fn to_normal_deviate(deviations: f32, statistics: Statistics) -> f32 {
    let n = degrees_of_freedom(statistics);
    if n >= MAX_FREEDOM {
        return deviations;
    }
    let root = sqrt(max(-n * log(max(1.0 - deviations * deviations / (n + 1.0), 1e-7)), 0.0));
    let s = 0.184 * (8.0 * n + 3.0) / (sqrt(n) * max(root, 1e-3));
    return sign(deviations) * root * (1.0 - 2.0 * sqrt(1.0 - exp(-s * s)) / (8.0 * n + 3.0));
}
