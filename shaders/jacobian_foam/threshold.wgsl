// Threshold mode: foam is saturate((bias - J) × gain), where J is the Jacobian.
//
// The waves that a wide footprint hides would still foam. So J is taken to be normal about its filtered value, with
// their variance, and the formula is averaged over that.

import package::jacobian_foam::foam::{Calibration, FarFoam, Source};
import spume::math::{normal_density, normal_tail};
import spume::waves::{displaced, jacobian, undisplaced};

// The mean of max(x, 0) for a normal x.
fn rectified_mean(mean: f32, deviation: f32) -> f32 {
    let z = mean / deviation;
    return max(deviation * normal_density(z) + mean * normal_tail(-z), 0.0);
}

// The mean foam where the Jacobian scatters about `mean` with some variance. saturate(x) is max(x, 0) - max(x - 1, 0).
fn mean_foam(mean: f32, variance: f32, in: Inputs) -> f32 {
    let foam = (in.bias - mean) * in.gain;
    let deviation = abs(in.gain) * sqrt(variance);
    if deviation < 1e-6 {
        return saturate(foam);
    }
    return saturate(rectified_mean(foam, deviation) - rectified_mean(foam - 1.0, deviation));
}

fn source_at(p: Point) -> Source {
    let surface = input::waves::surface(undisplaced(p));
    let statistics = input::waves::statistics(undisplaced(p));
    let in = inputs(displaced(p, surface));
    let expected = mean_foam(1.0, statistics.kept.compression + statistics.lost.compression, in);
    return Source(mean_foam(jacobian(surface), statistics.lost.compression, in), expected, max(in.foam_decay, 0.0));
}

fn fresh(p: Point) -> f32 {
    return source_at(p).fresh;
}

// Every level of the window reads the unfiltered Jacobian, so all hold the same amount of foam.
fn history_source(p: Point) -> Source {
    return source_at(point_at(p.rest, 0.0));
}

// Fresh foam, over an even veil of as much old foam as the window holds.
fn beyond_window(p: Point, calibration: Calibration) -> FarFoam {
    let source = source_at(p);
    let mean = saturate(source.expected * calibration.foam);
    let mean_fresh = saturate(source.expected * calibration.fresh);
    let veil = saturate((mean - mean_fresh) / max(1.0 - mean_fresh, 1e-4));
    return FarFoam(mix(source.fresh, 1.0, veil), source.fresh, 1.0);
}
