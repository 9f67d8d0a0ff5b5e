// The nested squares on which foam is remembered, each twice as wide as the last.
//
// They follow the focus in whole texels. They also slide with the drifting foam, by keeping the
// fraction of a texel apart, so the foam is never resampled and never blurs.

import spume::math::{TICK_SECONDS, finite_or};

const SIZE: i32 = input::resolution;

struct Placement {
    // Texel (0, 0) is centred `corner + slide` texels from the origin.
    corner: vec2i,
    slide: vec2f,
    // Add this to a texel to find where its water was kept last tick.
    shift: vec2i,
}

// With the scene's tile set, every level is that tile, and wraps.
fn is_tiled() -> bool {
    return scene::tile_size() > 0.0;
}

fn texel_size(level: u32) -> f32 {
    return select(input::size() * f32(1u << level), scene::tile_size(), is_tiled()) / f32(SIZE);
}

fn corner_now(level: u32) -> vec2i {
    return select(vec2i(round(engine::focus() / texel_size(level))) - SIZE / 2, vec2i(), is_tiled());
}

@compute @workgroup_size(1)
fn place(@builtin(global_invocation_id) id: vec3u) {
    write::placements[id.x] = Placement(corner_now(id.x), vec2f(), vec2i());
}

@compute @workgroup_size(1)
fn follow(@builtin(global_invocation_id) id: vec3u) {
    let last = write::placements[id.x];
    let step = input::drift() * input::waves::wind() * TICK_SECONDS / texel_size(id.x);
    let slide = last.slide + vec2f(finite_or(step.x, 0.0), finite_or(step.y, 0.0));
    let corner = corner_now(id.x);
    write::placements[id.x] = Placement(corner, fract(slide), corner - last.corner - vec2i(floor(slide)));
}

fn centre_of(texel: vec2i, level: u32) -> Point {
    let placement = read::placements[level];
    return point_at((vec2f(placement.corner + texel) + placement.slide) * texel_size(level), texel_size(level));
}

// From 0 to 1 across the level.
fn coordinates_of(rest: vec2f, level: u32) -> vec2f {
    let placement = read::placements[level];
    return (rest / texel_size(level) - vec2f(placement.corner) - placement.slide + 0.5) / f32(SIZE);
}

// 1 inside, falling to 0 just short of the edge.
fn weight_at(coordinates: vec2f) -> f32 {
    let out = abs(2.0 * coordinates - 1.0);
    return select(1.0 - smoothstep(0.8, 0.97, max(out.x, out.y)), 1.0, is_tiled());
}
