// Sums and multiples of surfaces and their statistics.

import spume::waves::{Statistics, Surface, Variance};

fn add_surfaces(a: Surface, b: Surface) -> Surface {
    return Surface(a.displacement + b.displacement, a.along_x + b.along_x, a.along_z + b.along_z);
}

// By the product rule: where the scale changes, with that `gradient`, it tilts the surface too.
fn scale_surface(water: Surface, scale: f32, gradient: vec2f) -> Surface {
    let moved = water.displacement;
    return Surface(scale * moved, scale * water.along_x + gradient.x * moved, scale * water.along_z + gradient.y * moved);
}

fn blend_surfaces(a: Surface, b: Surface, mask: f32, gradient: vec2f) -> Surface {
    return add_surfaces(scale_surface(a, 1.0 - mask, -gradient), scale_surface(b, mask, gradient));
}

fn weighted_variances(a: Variance, b: Variance, powers: vec2f) -> Variance {
    let sum = powers.x * vec3f(a.height, a.slope, a.compression) + powers.y * vec3f(b.height, b.slope, b.compression);
    return Variance(sum.x, sum.y, sum.z);
}

// Of two unrelated seas, each multiplied by its weight.
fn weighted_statistics(a: Statistics, b: Statistics, weights: vec2f) -> Statistics {
    let powers = weights * weights;
    return Statistics(
        weighted_variances(a.kept, b.kept, powers),
        weighted_variances(a.lost, b.lost, powers),
        dot(powers, vec2f(a.compression_rate, b.compression_rate)),
        dot(powers, vec2f(a.ripple_slope, b.ripple_slope)),
        dot(powers * powers, vec2f(a.compression_cumulant, b.compression_cumulant)),
        dot(powers, vec2f(a.weighted_peak, b.weighted_peak)),
        dot(powers, vec2f(a.compression_excess, b.compression_excess)),
        dot(powers, vec2f(a.compression_rate_excess, b.compression_rate_excess)),
    );
}

fn scale_statistics(statistics: Statistics, scale: f32) -> Statistics {
    return weighted_statistics(statistics, Statistics(), vec2f(scale, 0.0));
}

fn stronger_wind(a: vec2f, b: vec2f) -> vec2f {
    return select(a, b, dot(b, b) > dot(a, a));
}
