// The square on which ripples are solved. It moves in whole texels, so they stay where they were made.
import package::bodies::follow::followed;

const SIZE: i32 = input::resolution;
// The share of its side, at each edge, in which ripples are soaked up.
const SPONGE = 0.2;

struct Placement {
    // Of texel (0, 0), in texels from the origin.
    corner: vec2i,
    // Add this to a texel to find where it was kept last tick.
    shift: vec2i,
}

fn is_tiled() -> bool {
    return scene::tile_size() > 0.0;
}

fn side() -> f32 {
    return select(input::size(), scene::tile_size(), is_tiled());
}

fn texel_size() -> f32 {
    return side() / f32(SIZE);
}

@compute @workgroup_size(1)
fn follow() {
    let corner = select(vec2i(round(followed() / texel_size())), vec2i(), is_tiled()) - SIZE / 2;
    write::placement = Placement(corner, corner - write::placement.corner);
}

fn centre_of(texel: vec2i) -> Point {
    return point_at((vec2f(read::placement.corner + texel) + 0.5) * texel_size(), texel_size());
}

// From 0 to 1 across the window.
fn coordinates_of(place: vec2f) -> vec2f {
    return (place / texel_size() - vec2f(read::placement.corner)) / f32(SIZE);
}

// From 0 inside to 1 at the edge and beyond.
fn into_sponge(coordinates: vec2f) -> f32 {
    let out = saturate((abs(coordinates - 0.5) - 0.5 + SPONGE) / SPONGE);
    return select(max(out.x, out.y), 0.0, is_tiled());
}

fn wrapped(map: texture_2d<f32>, texel: vec2i) -> vec4f {
    return textureLoad(map, texel & vec2i(SIZE - 1), 0);
}

// What a map held for this water last tick. Water that has just come in is still.
fn last_tick(map: texture_2d<f32>, texel: vec2i) -> vec4f {
    let was = texel + read::placement.shift;
    return select(vec4f(), wrapped(map, was), is_tiled() || all(vec2u(was) < vec2u(u32(SIZE))));
}
