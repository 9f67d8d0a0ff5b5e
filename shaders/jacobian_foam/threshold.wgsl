// Threshold mode: foam is saturate((bias - J) × gain).

import spume::math::{normal_density, normal_tail};
import spume::waves::{displaced, jacobian, undisplaced};

// The mean of max(x, 0) for a normal x.
fn mean_excess(mean: f32, deviation: f32) -> f32 {
    let z = mean / deviation;
    return max(deviation * normal_density(z) + mean * normal_tail(-z), 0.0);
}

// The mean foam where the Jacobian scatters about `mean` with some variance.
fn mean_foam(mean: f32, variance: f32, in: Inputs) -> f32 {
    let foam = (in.bias - mean) * in.gain;
    let deviation = abs(in.gain) * sqrt(variance);
    if deviation < 1e-6 {
        return saturate(foam);
    }
    return saturate(mean_excess(foam, deviation) - mean_excess(foam - 1.0, deviation));
}

// Fresh foam, a measure of how much is usual here, and the rate of decay.
fn foam_at(p: Point) -> vec3f {
    let surface = input::waves::surface(undisplaced(p));
    let statistics = input::waves::statistics(undisplaced(p));
    let in = inputs(displaced(p, surface));
    let usual = mean_foam(1.0, statistics.kept.compression + statistics.lost.compression, in);
    return vec3f(mean_foam(jacobian(surface), statistics.lost.compression, in), usual, max(in.foam_decay, 0.0));
}

fn fresh(p: Point) -> f32 {
    return foam_at(p).x;
}

// Every level of the window reads the unfiltered Jacobian, so all hold the same amount of foam.
fn birth(p: Point) -> vec3f {
    return foam_at(point_at(p.rest, 0.0));
}

// Fresh foam, over an even veil of as much old foam as the window holds.
fn beyond_window(p: Point, to_usual: vec2f) -> f32 {
    let foam = foam_at(p);
    let mean = saturate(foam.y * to_usual);
    return mix(foam.x, 1.0, saturate((mean.x - mean.y) / max(1.0 - mean.y, 1e-4)));
}
