// Where foam's history is kept: a clipmap of nested square windows, or levels, each twice as wide as the last.
//
// They follow the focus in whole texels. They also slide with the drifting foam, by keeping the
// fraction of a texel apart, so the foam is never resampled and never blurs.

import package::jacobian_foam::foam::FilteredFoam;
import spume::domain::{Domain, edge_fade, mip_level, to_uv, window};
import spume::math::{TICK_SECONDS, finite_or};

const SIZE: i32 = input::resolution;
// A level fades into the next between these distances from its centre, where 1 is its edge. It ends short of the edge,
// where filtering would wrap round.
const FADE_START = 0.8;
const FADE_END = 0.97;

struct Placement {
    // Texel (0, 0) is centred `corner + slide` texels from the origin.
    corner: vec2f,
    slide: vec2f,
    // Add this to a texel to find where its water was kept last tick.
    shift: vec2i,
    // The sum of all the shifts, modulo the size.
    wrap: vec2i,
}

// With the scene's tile set, every level is that tile, and starts at the origin.
fn level_around(focus: vec2f, level: u32) -> Domain {
    var domain = window(focus, vec2f(input::size() * f32(1u << level)), vec2i(SIZE));
    domain.corner = select(domain.corner, vec2f(), domain.repeats != 0u);
    return domain;
}

// Where the last tick put a level, but for its slide.
fn placed_level(level: u32) -> Domain {
    var domain = level_around(vec2f(), level);
    domain.corner = read::placements[level].corner;
    return domain;
}

fn texel_size(level: u32) -> f32 {
    return level_around(vec2f(), level).texel_size.x;
}

@compute @workgroup_size(1)
fn init_windows(@builtin(global_invocation_id) id: vec3u) {
    write::placements[id.x] = Placement(level_around(engine::focus(), id.x).corner, vec2f(), vec2i(), vec2i());
}

@compute @workgroup_size(1)
fn move_windows(@builtin(global_invocation_id) id: vec3u) {
    let previous = write::placements[id.x];
    let step = input::drift() * input::waves::wind() * TICK_SECONDS / texel_size(id.x);
    let slide = previous.slide + vec2f(finite_or(step.x, 0.0), finite_or(step.y, 0.0));
    let corner = level_around(engine::focus(), id.x).corner;
    let shift = vec2i(corner - previous.corner) - vec2i(floor(slide));
    write::placements[id.x] = Placement(corner, fract(slide), shift, (previous.wrap + shift) & vec2i(SIZE - 1));
}

// The point at a texel's centre.
fn level_point(texel: vec2i, level: u32) -> Point {
    let placement = read::placements[level];
    return point_at((placement.corner + vec2f(texel) + placement.slide) * texel_size(level), texel_size(level));
}

// From 0 to 1 across the level.
fn level_uv(rest: vec2f, level: u32) -> vec2f {
    return to_uv(placed_level(level), rest) - read::placements[level].slide / f32(SIZE) + 0.5 / f32(SIZE);
}

fn level_weight(uv: vec2f, level: u32) -> f32 {
    return edge_fade(placed_level(level), uv, FADE_START, FADE_END);
}

fn read_level(rest: vec2f, footprint: f32, level: u32) -> FilteredFoam {
    let lod = mip_level(placed_level(level), footprint);
    let texel = textureSampleLevel(read::filtered, engine::repeat_sampler, level_uv(rest, level), level, lod);
    return FilteredFoam(texel.x, texel.y, texel.z);
}
