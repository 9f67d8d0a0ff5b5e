// Bakes the tiling pattern that breaks foam into lace.
//
// Its values are spread evenly from 0 to 1, so a threshold at 1 - c leaves exactly a share c white.

import package::patterns::cells::{Scatter, cells_at};
import package::patterns::gradients::{STILL, tiling_noise};
import package::patterns::lattice::unit_lattice;

const SIZE: u32 = node::LACE_SIZE;
const BINS: u32 = node::LACE_BINS;

// For cells of uneven size: how near the point is to a border (strand), and how much it lies among several cells (wall).
fn cells(at: vec2f, count: i32, seed: u32) -> vec2f {
    let found = cells_at(unit_lattice(at, count), Scatter(seed, 1.0, 0.3, 5.0, STILL));
    let ratio = found.nearest / found.second;
    return vec2f(ratio * ratio, saturate(found.wall / 0.7));
}

@compute @workgroup_size(8, 8)
fn weave_lace(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(SIZE)) {
        return;
    }
    let plain = (vec2f(id.xy) + 0.5) / f32(SIZE);
    // Calls in loops build far faster than one after another.
    var noise = vec3f();
    for (var layer = 0u; layer < 3u; layer++) {
        noise[layer] = tiling_noise(plain, vec3(4, 4, 3)[layer], vec3u(3, 3, 4)[layer], vec3u(1, 11, 31)[layer]);
    }
    // Strands alone look fibrous, and holes alone like suds.
    var strands = 0.0;
    var holes = 1.0;
    for (var layer = 0u; layer < 4u; layer++) {
        let found = cells(plain + 0.045 * noise.xy, vec4(7, 16, 37, 83)[layer], 21u + layer);
        let weight = vec4f(1.0, 0.85, 0.65, 0.45)[layer];
        strands += weight * found.x / 2.95;
        holes = min(holes, mix(1.0, found.y, weight));
    }
    let value = saturate(0.1 + 0.45 * strands + 0.35 * holes + 0.14 * noise.z);
    write::lace_values[id.y * SIZE + id.x] = value * f32(BINS - 1u);
    atomicAdd(&write::lace_counts[u32(value * f32(BINS - 1u))], 1u);
}

@compute @workgroup_size(1)
fn rank_lace() {
    var below = 0u;
    for (var bin = 0u; bin < BINS; bin++) {
        let count = atomicLoad(&write::lace_counts[bin]);
        write::lace_ranks[bin] = vec2f(vec2u(below, count)) / f32(SIZE * SIZE);
        below += count;
    }
}

fn ranked(texel: vec2u) -> f32 {
    let wrapped = texel % SIZE;
    let value = read::lace_values[wrapped.y * SIZE + wrapped.x];
    return dot(read::lace_ranks[u32(value)], vec2f(1.0, fract(value)));
}

// The pattern, its change over a texel along X and Z, and a slow noise that hides its repeats.
@compute @workgroup_size(8, 8)
fn store_lace(@builtin(global_invocation_id) id: vec3u) {
    let at = id.xy + SIZE;
    let rise = vec2f(ranked(at + vec2u(1, 0)) - ranked(at - vec2u(1, 0)), ranked(at + vec2u(0, 1)) - ranked(at - vec2u(0, 1)));
    let slow = tiling_noise((vec2f(id.xy) + 0.5) / f32(SIZE), 6, 3u, 41u);
    textureStore(write::lace, id.xy, vec4f(ranked(at), 0.5 * rise, slow));
}
