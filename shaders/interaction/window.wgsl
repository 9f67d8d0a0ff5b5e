// The square on which ripples are solved. It moves in whole texels, so they stay where they were made.
import package::bodies::follow::followed;
import spume::domain::{Domain, contains, previous_texel, window};

const SIZE: i32 = input::resolution;
// The share of its side, at each edge, in which ripples are soaked up.
const SPONGE = 0.2;

// The window's corner at this tick and the last.
struct Placement {
    corner: vec2f,
    previous_corner: vec2f,
}

fn window_around(focus: vec2f) -> Domain {
    return window(focus, vec2f(input::size()), vec2i(SIZE));
}

@compute @workgroup_size(1)
fn follow() {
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

fn side() -> f32 {
    return texel_size() * f32(SIZE);
}

// From 0 inside to 1 at the edge and beyond.
fn into_sponge(coordinates: vec2f) -> f32 {
    let out = saturate((abs(coordinates - 0.5) - 0.5 + SPONGE) / SPONGE);
    return select(max(out.x, out.y), 0.0, current_window().repeats != 0u);
}

fn wrapped(map: texture_2d<f32>, texel: vec2i) -> vec4f {
    return textureLoad(map, texel & vec2i(SIZE - 1), 0);
}

// What a map held for this water last tick. Water that has just come in is still.
fn last_tick(map: texture_2d<f32>, texel: vec2i) -> vec4f {
    let before = window_at(read::placement.previous_corner);
    let previous = previous_texel(current_window(), before, texel);
    return select(vec4f(), wrapped(map, previous), contains(before, previous));
}
