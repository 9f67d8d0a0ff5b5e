// How much whitewater each particle of a liquid makes: the potentials of Ihmsen et al. 2012.
//
// With W = 1 - |x| / h for a neighbour at x and the support radius h, and v the relative velocity, they are
//   trapped air:  Σ |v| (1 - v̂·x̂) W, in m/s
//   wave crest:   Σ (1 - n·n') W, over the surface particles behind this one's normal n
// The second needs the neighbours' normals, so there are two passes. They take the particles in sorted order.

import package::whitewater::neighbours::{FIXED_POINT, ROWS, SPRAY_NEIGHBOURS, place_in, run_near};
import package::whitewater::rates::{rates_at, trapped_air_ramp};
import package::whitewater::sorting::{index_in_liquid, liquid_count, sorted_position, sorted_velocity, support_radius};
import spume::math::ramp;
import spume::potentials::Potential;

// A crest counts from the first of these up to the second. Lower makes rounder crests emit.
const MIN_CREST = 1.0;
const FULL_CREST = 4.0;
// A particle is on the surface if the mean of the unit vectors from its neighbours is longer than this. Less makes
// the surface thicker.
const SURFACE_ASYMMETRY = 0.3;
// A crest emits only if it moves within the angle of this cosine from its normal.
const MIN_OUTWARD_COSINE = 0.6;

// What the first pass finds.
struct Estimate {
    // Zero below the surface.
    normal: vec3f,
    neighbours: f32,
    trapped_air: f32,
}

@compute @workgroup_size(64)
fn estimate_normals(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= liquid_count() {
        return;
    }
    let position = sorted_position(id.x);
    let velocity = sorted_velocity(id.x);
    var outward_sum = vec3i();
    var weight_sum = 0;
    var trapped_air = 0;
    var count = 0.0;
    for (var row = 0; row < ROWS; row++) {
        let run = run_near(position, row);
        for (var step = 0u; step < run.count; step++) {
            let other = place_in(run, step);
            let separation = distance(position, sorted_position(other));
            if other != id.x && separation < support_radius() {
                let weight = FIXED_POINT * (1.0 - separation / support_radius());
                let away = (position - sorted_position(other)) / max(separation, 1e-9);
                let relative = velocity - sorted_velocity(other);
                outward_sum += vec3i(round(weight * away));
                weight_sum += i32(round(weight));
                trapped_air += i32(round(weight * (length(relative) - dot(relative, away))));
                count += 1.0;
            }
        }
    }
    let outward = vec3f(outward_sum);
    let is_on_surface = length(outward) > SURFACE_ASYMMETRY * f32(weight_sum);
    write::estimates[id.x] = Estimate(select(vec3f(), normalize(outward), is_on_surface), count, f32(trapped_air) / FIXED_POINT);
}

// How sharply the surface falls away round a particle that is moving out through it.
fn wave_crest_potential(position: vec3f, velocity: vec3f, normal: vec3f) -> f32 {
    if dot(velocity, normal) <= MIN_OUTWARD_COSINE * length(velocity) {
        return 0.0;
    }
    var sum = 0;
    for (var row = 0; row < ROWS; row++) {
        let run = run_near(position, row);
        for (var step = 0u; step < run.count; step++) {
            let other = place_in(run, step);
            let weight = 1.0 - distance(position, sorted_position(other)) / support_radius();
            let other_normal = read::estimates[other].normal;
            if weight > 0.0 && any(other_normal != vec3f()) && dot(position - sorted_position(other), normal) > 0.0 {
                sum += i32(round(FIXED_POINT * weight * (1.0 - dot(normal, other_normal))));
            }
        }
    }
    return f32(sum) / FIXED_POINT;
}

@compute @workgroup_size(64)
fn compute_potentials(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= liquid_count() {
        return;
    }
    let position = sorted_position(id.x);
    let velocity = sorted_velocity(id.x);
    let estimate = read::estimates[id.x];
    let crest = wave_crest_potential(position, velocity, estimate.normal);
    let full = rates_at(position, length(velocity));
    let from_air = full.trapped_air * trapped_air_ramp(estimate.trapped_air);
    let from_crest = full.wave_crest * ramp(MIN_CREST, FULL_CREST, crest);
    // A particle that is spray itself makes none.
    let rates = vec2f(from_air, from_crest) * f32(estimate.neighbours >= SPRAY_NEIGHBOURS);
    write::potentials[index_in_liquid(id.x)] = Potential(position, estimate.neighbours, estimate.trapped_air, crest, rates);
}
