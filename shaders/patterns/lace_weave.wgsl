// Bakes the tiling pattern that breaks foam into lace.
// `weave_lace` makes the raw pattern, and `store_lace` stores it once `ranking.wgsl` has spread its values evenly.

import package::patterns::cells::{Scatter, cells_at};
import package::patterns::gradients::{STILL, tiling_noise};
import package::patterns::lattice::unit_lattice;
import package::patterns::ranking::{SIZE, ranked, record};

// Three noises: two that warp the cells along X and Z, and one that makes patches. Their cells, octaves and seeds.
const NOISE_CELLS = vec3i(4, 4, 3);
const NOISE_OCTAVES = vec3u(3, 3, 4);
const NOISE_SEEDS = vec3u(1, 11, 31);
// As a share of the tile. More bends the strands.
const WARP = 0.045;

// Four layers of cells: how many lie across the tile, and their weights, with the sum of those.
const LAYER_CELLS = vec4i(7, 16, 37, 83);
const LAYER_WEIGHTS = vec4f(1.0, 0.85, 0.65, 0.45);
const TOTAL_WEIGHT = 2.95;
const LAYER_SEED = 21u;
// As in a `Scatter`.
const UNEVENNESS = 0.3;
const WALL_SHARPNESS = 5.0;
// The `wall` that counts as solid foam. It is about that where three cells meet.
const FULL_WALL = 0.7;

// The mix. Strands alone look fibrous, and holes alone like suds. The base keeps the patches from clipping at 0.
const BASE = 0.1;
const STRAND_WEIGHT = 0.45;
const HOLE_WEIGHT = 0.35;
const PATCH_WEIGHT = 0.14;

// The slow noise that hides the pattern's repeats.
const SLOW_CELLS = 6;
const SLOW_OCTAVES = 3u;
const SLOW_SEED = 41u;

// Each is from 0 to 1.
struct Layer {
    // How near the point is to a border.
    strand: f32,
    // How much it lies among several cells.
    wall: f32,
}

fn cell_layer(uv: vec2f, count: i32, seed: u32) -> Layer {
    let found = cells_at(unit_lattice(uv, count), Scatter(seed, 1.0, UNEVENNESS, WALL_SHARPNESS, STILL));
    let ratio = found.nearest / found.second;
    return Layer(ratio * ratio, saturate(found.wall / FULL_WALL));
}

@compute @workgroup_size(8, 8)
fn weave_lace(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(SIZE)) {
        return;
    }
    let uv = (vec2f(id.xy) + 0.5) / f32(SIZE);
    // Calls in loops build far faster than one after another.
    var noises: array<f32, 3>;
    for (var index = 0u; index < 3u; index++) {
        noises[index] = tiling_noise(uv, NOISE_CELLS[index], NOISE_OCTAVES[index], NOISE_SEEDS[index]);
    }
    let warped = uv + WARP * vec2f(noises[0], noises[1]);
    let patches = noises[2];
    var strands = 0.0;
    var holes = 1.0;
    for (var index = 0u; index < 4u; index++) {
        let layer = cell_layer(warped, LAYER_CELLS[index], LAYER_SEED + index);
        strands += LAYER_WEIGHTS[index] * layer.strand / TOTAL_WEIGHT;
        holes = min(holes, mix(1.0, layer.wall, LAYER_WEIGHTS[index]));
    }
    record(id.xy, BASE + STRAND_WEIGHT * strands + HOLE_WEIGHT * holes + PATCH_WEIGHT * patches);
}

// The pattern, its change over a texel along X and Z, and a slow noise that hides its repeats.
@compute @workgroup_size(8, 8)
fn store_lace(@builtin(global_invocation_id) id: vec3u) {
    let at = id.xy + SIZE;
    let difference = vec2f(
        ranked(at + vec2u(1, 0)) - ranked(at - vec2u(1, 0)),
        ranked(at + vec2u(0, 1)) - ranked(at - vec2u(0, 1)),
    );
    let slow = tiling_noise((vec2f(id.xy) + 0.5) / f32(SIZE), SLOW_CELLS, SLOW_OCTAVES, SLOW_SEED);
    textureStore(write::lace, id.xy, vec4f(ranked(at), 0.5 * difference, slow));
}
