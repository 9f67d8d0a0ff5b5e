// Each square of a lattice may hold one boulder: a dome with a few flat faces cut from it.
import package::patterns::gradients::{STILL, gradient_noise};
import package::patterns::lattice::{Lattice, lattice, wrap_cell};
import spume::math::{hash_cell, heading, pcg, unit_float};

const FACES = 6u;

fn smooth_maximum(a: f32, b: f32, width: f32) -> f32 {
    let overlap = max(width - abs(a - b), 0.0);
    return max(a, b) + overlap * overlap / (4.0 * width);
}

// From 0 on the ground to about 1 on top.
fn boulder(grid: Lattice, amount: f32, seed: u32) -> f32 {
    var bits = hash_cell(wrap_cell(vec2i(floor(grid.at)), grid.period), seed);
    let size = smoothstep(0.0, 0.12, amount - 0.88 * unit_float(bits)) * mix(0.4, 1.0, unit_float(pcg(bits + 1u)));
    let radius = 0.3 * size;
    let site = 0.5 + (1.0 - 2.9 * radius) * (vec2f(unit_float(pcg(bits + 2u)), unit_float(pcg(bits + 3u))) - 0.5);
    let offset = (fract(grid.at) - site) / max(radius, 1e-4);
    if dot(offset, offset) > 2.1 {
        return 0.0;
    }
    var out = dot(offset, offset) / 2.0;
    for (var face = 0u; face < FACES; face++) {
        bits = pcg(bits);
        let along = dot(offset, heading(360.0 * (f32(face) + unit_float(bits)) / f32(FACES)));
        out = smooth_maximum(out, 1.0 + (along - mix(0.75, 1.25, unit_float(pcg(bits)))) * mix(0.8, 2.2, unit_float(bits << 12u)), 0.14);
    }
    let rough = 0.12 * gradient_noise(Lattice(2.1 * offset, vec4i()), bits, STILL) + 0.04 * gradient_noise(Lattice(6.3 * offset, vec4i()), bits, STILL);
    // Steep sides and a worn top.
    return size * (1.0 - exp(-2.6 * max(1.0 - out + rough * saturate(2.1 - dot(offset, offset)), 0.0))) * (1.0 + rough);
}

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let rise = boulder(lattice(p, p.world.xz, in.spacing), in.amount, pcg(bitcast<u32>(in.seed)));
    return Outputs(in.bed + in.height * rise, smoothstep(0.0, 0.04, rise));
}
