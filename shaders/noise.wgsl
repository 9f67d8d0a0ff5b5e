// Gradient noise, with a deviation near 0.25.

import spume::math::hash_cell;

// `period` cells wrap round; 0 is never.
fn wrap_cell(cell: vec2i, period: i32) -> vec2i {
    return select(cell, (cell + 8 * period) % max(period, 1), period > 0);
}

fn corner_slope(cell: vec2i, corner: vec2i, within: vec2f, period: i32, seed: u32) -> f32 {
    let bits = hash_cell(wrap_cell(cell + corner, period), seed);
    let gradient = vec2f(vec2u(bits & 0xffffu, bits >> 16u)) / 32767.5 - 1.0;
    return dot(gradient, within - vec2f(corner));
}

fn gradient_noise(at: vec2f, period: i32, seed: u32) -> f32 {
    let cell = vec2i(floor(at));
    let t = fract(at);
    let ease = t * t * t * (t * (6.0 * t - 15.0) + 10.0);
    let low = mix(corner_slope(cell, vec2i(0, 0), t, period, seed), corner_slope(cell, vec2i(1, 0), t, period, seed), ease.x);
    let high = mix(corner_slope(cell, vec2i(0, 1), t, period, seed), corner_slope(cell, vec2i(1, 1), t, period, seed), ease.x);
    return 1.25 * mix(low, high, ease.y);
}

// Octaves at half amplitude each, `cells` across the unit square, which tiles.
fn tiling_noise(at: vec2f, cells: i32, octaves: u32, seed: u32) -> f32 {
    var sum = 0.0;
    for (var octave = 0u; octave < octaves; octave++) {
        let period = cells << octave;
        sum += gradient_noise(at * f32(period), period, seed + octave) / f32(1u << octave);
    }
    return sum;
}
