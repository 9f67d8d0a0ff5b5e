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

// There are too few particles to fill a GPU, so each shares its rows among several invocations.
const DROPS_A_GROUP = 64u;
const LANES = 3;

// What some neighbours add up to, in fixed point.
struct Sums {
    outward: vec3i,
    weight: i32,
    trapped_air: i32,
    count: i32,
}

var<workgroup> lane_sums: array<array<Sums, DROPS_A_GROUP>, LANES>;
var<workgroup> lane_crests: array<array<i32, DROPS_A_GROUP>, LANES>;

fn with_row(before: Sums, place: u32, row: i32) -> Sums {
    let position = sorted_position(place);
    let velocity = sorted_velocity(place);
    let run = run_near(position, row);
    var sums = before;
    for (var step = 0u; step < run.count; step++) {
        let other = place_in(run, step);
        let separation = distance(position, sorted_position(other));
        if other != place && separation < support_radius() {
            let weight = FIXED_POINT * (1.0 - separation / support_radius());
            let away = (position - sorted_position(other)) / max(separation, 1e-9);
            let relative = velocity - sorted_velocity(other);
            sums.outward += vec3i(round(weight * away));
            sums.weight += i32(round(weight));
            sums.trapped_air += i32(round(weight * (length(relative) - dot(relative, away))));
            sums.count++;
        }
    }
    return sums;
}

@compute @workgroup_size(DROPS_A_GROUP, LANES)
fn estimate_normals(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) local: vec3u) {
    let is_drop = id.x < liquid_count();
    var sums = Sums();
    for (var row = i32(local.y); row < ROWS && is_drop; row += LANES) {
        sums = with_row(sums, id.x, row);
    }
    lane_sums[local.y][local.x] = sums;
    workgroupBarrier();
    if !is_drop || local.y > 0u {
        return;
    }
    for (var lane = 1; lane < LANES; lane++) {
        let more = lane_sums[lane][local.x];
        sums = Sums(sums.outward + more.outward, sums.weight + more.weight, sums.trapped_air + more.trapped_air, sums.count + more.count);
    }
    let outward = vec3f(sums.outward);
    let is_on_surface = length(outward) > SURFACE_ASYMMETRY * f32(sums.weight);
    let normal = select(vec3f(), normalize(outward), is_on_surface);
    write::estimates[id.x] = Estimate(normal, f32(sums.count), f32(sums.trapped_air) / FIXED_POINT);
}

// How sharply the surface falls away in one row round a particle that is moving out through it, in fixed point.
fn crest_in_row(place: u32, row: i32) -> i32 {
    let position = sorted_position(place);
    let normal = read::estimates[place].normal;
    if dot(sorted_velocity(place), normal) <= MIN_OUTWARD_COSINE * length(sorted_velocity(place)) {
        return 0;
    }
    let run = run_near(position, row);
    var sum = 0;
    for (var step = 0u; step < run.count; step++) {
        let other = place_in(run, step);
        let weight = 1.0 - distance(position, sorted_position(other)) / support_radius();
        let other_normal = read::estimates[other].normal;
        if weight > 0.0 && any(other_normal != vec3f()) && dot(position - sorted_position(other), normal) > 0.0 {
            sum += i32(round(FIXED_POINT * weight * (1.0 - dot(normal, other_normal))));
        }
    }
    return sum;
}

@compute @workgroup_size(DROPS_A_GROUP, LANES)
fn compute_potentials(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) local: vec3u) {
    let is_drop = id.x < liquid_count();
    var crest_sum = 0;
    for (var row = i32(local.y); row < ROWS && is_drop; row += LANES) {
        crest_sum += crest_in_row(id.x, row);
    }
    lane_crests[local.y][local.x] = crest_sum;
    workgroupBarrier();
    if !is_drop || local.y > 0u {
        return;
    }
    for (var lane = 1; lane < LANES; lane++) {
        crest_sum += lane_crests[lane][local.x];
    }
    let position = sorted_position(id.x);
    let velocity = sorted_velocity(id.x);
    let estimate = read::estimates[id.x];
    let crest = f32(crest_sum) / FIXED_POINT;
    let full = rates_at(position, length(velocity));
    let from_air = full.trapped_air * trapped_air_ramp(estimate.trapped_air);
    let from_crest = full.wave_crest * ramp(MIN_CREST, FULL_CREST, crest);
    // A particle that is spray itself makes none.
    let rates = vec2f(from_air, from_crest) * f32(estimate.neighbours >= SPRAY_NEIGHBOURS);
    write::potentials[index_in_liquid(id.x)] = Potential(position, estimate.neighbours, estimate.trapped_air, crest, rates);
}
