// The square on which ripples are solved. It moves in whole texels, so they stay where they were made.
//
// The FFT makes the square periodic, so a sponge layer round its edge absorbs ripples before they wrap round.

import package::bodies::follow::followed;
import spume::domain::{Domain, contains, previous_texel, window};

const SIZE: i32 = input::resolution;
// The share of its side, at each edge, that is sponge. More reflects less, and leaves less open water.
const SPONGE_WIDTH = 0.2;

// The window's corner at this tick and the last.
struct Placement {
    corner: vec2f,
    previous_corner: vec2f,
}

fn window_around(focus: vec2f) -> Domain {
    return window(focus, vec2f(input::size()), vec2i(SIZE));
}

@compute @workgroup_size(1)
fn move_window() {
    write::placement = Placement(window_around(followed()).corner, write::placement.corner);
}

// Only the corner is kept in a buffer, so that the resolution stays a constant.
fn window_at(corner: vec2f) -> Domain {
    var domain = window_around(vec2f());
    domain.corner = corner;
    return domain;
}

fn current_window() -> Domain {
    return window_at(read::placement.corner);
}

fn texel_size() -> f32 {
    return window_around(vec2f()).texel_size.x;
}

// In metres.
fn window_size() -> f32 {
    return texel_size() * f32(SIZE);
}

// From 0 inside to 1 at the edge and beyond.
fn sponge_depth(uv: vec2f) -> f32 {
    let depth = saturate((abs(uv - 0.5) - 0.5 + SPONGE_WIDTH) / SPONGE_WIDTH);
    return select(max(depth.x, depth.y), 0.0, current_window().repeats != 0u);
}

fn load_wrapped(map: texture_2d<f32>, texel: vec2i) -> vec4f {
    return textureLoad(map, texel & vec2i(SIZE - 1), 0);
}

// Whether this water was in the window last tick.
fn has_previous(texel: vec2i) -> bool {
    let before = window_at(read::placement.previous_corner);
    return contains(before, previous_texel(current_window(), before, texel));
}

// What a map held for this water last tick. Water that has just come in is still.
fn load_previous(map: texture_2d<f32>, texel: vec2i) -> vec4f {
    let before = window_at(read::placement.previous_corner);
    let previous = previous_texel(current_window(), before, texel);
    return select(vec4f(), load_wrapped(map, previous), contains(before, previous));
}

struct Gradients {
    // Of the height.
    slope: vec2f,
    // Of the velocity potential, in m/s.
    flow: vec2f,
}

// Central differences of a map whose first two channels are the height and the velocity potential.
fn gradients_at(map: texture_2d<f32>, texel: vec2i) -> Gradients {
    let along_x = load_wrapped(map, texel + vec2i(1, 0)) - load_wrapped(map, texel - vec2i(1, 0));
    let along_z = load_wrapped(map, texel + vec2i(0, 1)) - load_wrapped(map, texel - vec2i(0, 1));
    let per_metre = 0.5 / texel_size();
    return Gradients(vec2f(along_x.x, along_z.x) * per_metre, vec2f(along_x.y, along_z.y) * per_metre);
}
