// The compression of a few waves is not Gaussian: it has a greatest value. It is taken to follow the
// symmetric beta distribution with the same fourth cumulant, which is exact for one wave.
import spume::waves::Statistics;

// Past this, the distribution is as good as normal.
const MANY = 2000.0;

// Twice the beta distribution's parameter: 1 for one wave, and 4n - 3 for n equal ones.
fn freedom(statistics: Statistics) -> f32 {
    let variance = statistics.kept.compression;
    let flatness = -statistics.compression_cumulant / max(variance * variance, 1e-30);
    return clamp(6.0 / max(flatness, 1e-6) - 3.0, 1.0, MANY);
}

// In deviations.
fn greatest_compression(statistics: Statistics) -> f32 {
    return min(sqrt(freedom(statistics) + 1.0), 6.0);
}

// The normal deviate that is as rare as this many deviations (Wallace 1959, by way of Student's t).
fn as_normal(deviations: f32, statistics: Statistics) -> f32 {
    let n = freedom(statistics);
    if n >= MANY {
        return deviations;
    }
    let root = sqrt(max(-n * log(max(1.0 - deviations * deviations / (n + 1.0), 1e-7)), 0.0));
    let s = 0.184 * (8.0 * n + 3.0) / (sqrt(n) * max(root, 1e-3));
    return sign(deviations) * root * (1.0 - 2.0 * sqrt(1.0 - exp(-s * s)) / (8.0 * n + 3.0));
}
