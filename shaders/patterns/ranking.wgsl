// Histogram equalisation of a tiling pattern. It spreads the values evenly from 0 to 1, so a threshold at 1 - c leaves
// exactly a share c white. One pass calls `record` for each texel, `rank_lace` runs, and the next pass calls `ranked`.

const SIZE: u32 = node::LACE_SIZE;
const BINS: u32 = node::LACE_BINS;

// `value` is from 0 to 1.
fn record(texel: vec2u, value: f32) {
    let bin = saturate(value) * f32(BINS - 1u);
    write::lace_values[texel.y * SIZE + texel.x] = bin;
    atomicAdd(&write::lace_counts[u32(bin)], 1u);
}

// A texel's value, in bins.
fn recorded(texel: vec2u) -> f32 {
    let wrapped = texel % SIZE;
    return read::lace_values[wrapped.y * SIZE + wrapped.x];
}

// For each bin, the share of the texels that lie below it, and the share that lie in it.
@compute @workgroup_size(1)
fn rank_lace() {
    var below = 0u;
    for (var bin = 0u; bin < BINS; bin++) {
        let count = atomicLoad(&write::lace_counts[bin]);
        write::lace_ranks[bin] = vec2f(vec2u(below, count)) / f32(SIZE * SIZE);
        below += count;
    }
}

// The share of the texels whose value is less than this one's.
fn ranked(texel: vec2u) -> f32 {
    let value = recorded(texel);
    return dot(read::lace_ranks[u32(value)], vec2f(1.0, fract(value)));
}
