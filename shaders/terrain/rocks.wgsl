// Rocks: each square of a lattice may hold one boulder, which is a dome with a few flat faces cut from it.

import package::patterns::gradients::{STILL, gradient_noise};
import package::patterns::lattice::{Lattice, lattice, wrap_cell};
import spume::math::{hash_cell, heading, pcg, unit_float};

// A boulder grows to its full size over this much of `amount`, so a wired amount cuts none in half.
const GROWTH_RANGE = 0.12;
// Sizes run from this to 1.
const MIN_SIZE = 0.4;
// Of the largest boulder, in cells.
const MAX_RADIUS = 0.3;
// Nothing reaches further from its middle than the root of this, in radii. Twice that root keeps it inside its cell.
const BOUND_SQUARED = 2.1;
const BOUND_DIAMETER = 2.9;

// The faces are planes, at a random distance in radii and of a random steepness. Nearer and steeper is more angular.
const FACES = 6u;
const MIN_FACE_DISTANCE = 0.75;
const MAX_FACE_DISTANCE = 1.25;
const MIN_FACE_SLOPE = 0.8;
const MAX_FACE_SLOPE = 2.2;
// More rounds the edges between them.
const EDGE_ROUNDING = 0.14;

// Two octaves of noise roughen it: their cells to a radius, and their strengths.
const COARSE_FREQUENCY = 2.1;
const COARSE_ROUGHNESS = 0.12;
const FINE_FREQUENCY = 6.3;
const FINE_ROUGHNESS = 0.04;
// More gives steeper sides and a flatter top.
const SIDE_STEEPNESS = 2.6;
// The output `mask` reaches 1 at this share of the height.
const MASK_HEIGHT = 0.04;

fn smooth_maximum(a: f32, b: f32, width: f32) -> f32 {
    let overlap = max(width - abs(a - b), 0.0);
    return max(a, b) + overlap * overlap / (4.0 * width);
}

// From 0 on the ground to about 1 on top.
fn boulder_height(grid: Lattice, amount: f32, seed: u32) -> f32 {
    var bits = hash_cell(wrap_cell(vec2i(floor(grid.at)), grid.period), seed);
    let growth = smoothstep(0.0, GROWTH_RANGE, amount - (1.0 - GROWTH_RANGE) * unit_float(bits));
    let size = growth * mix(MIN_SIZE, 1.0, unit_float(pcg(bits + 1u)));
    let radius = MAX_RADIUS * size;
    let jitter = vec2f(unit_float(pcg(bits + 2u)), unit_float(pcg(bits + 3u))) - 0.5;
    let center = 0.5 + (1.0 - BOUND_DIAMETER * radius) * jitter;
    // In radii.
    let offset = (fract(grid.at) - center) / max(radius, 1e-4);
    if dot(offset, offset) > BOUND_SQUARED {
        return 0.0;
    }
    // From 0 in the middle to 1 at the foot.
    var outward = dot(offset, offset) / 2.0;
    for (var face = 0u; face < FACES; face++) {
        bits = pcg(bits);
        let along = dot(offset, heading(360.0 * (f32(face) + unit_float(bits)) / f32(FACES)));
        let face_distance = mix(MIN_FACE_DISTANCE, MAX_FACE_DISTANCE, unit_float(pcg(bits)));
        let face_slope = mix(MIN_FACE_SLOPE, MAX_FACE_SLOPE, unit_float(bits << 12u));
        outward = smooth_maximum(outward, 1.0 + (along - face_distance) * face_slope, EDGE_ROUNDING);
    }
    let roughness = COARSE_ROUGHNESS * gradient_noise(Lattice(COARSE_FREQUENCY * offset, vec4i()), bits, STILL)
        + FINE_ROUGHNESS * gradient_noise(Lattice(FINE_FREQUENCY * offset, vec4i()), bits, STILL);
    let inward = max(1.0 - outward + roughness * saturate(BOUND_SQUARED - dot(offset, offset)), 0.0);
    return size * (1.0 - exp(-SIDE_STEEPNESS * inward)) * (1.0 + roughness);
}

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let height = boulder_height(lattice(p, p.world.xz, in.spacing), in.amount, pcg(bitcast<u32>(in.seed)));
    return Outputs(in.bed + in.height * height, smoothstep(0.0, MASK_HEIGHT, height));
}
