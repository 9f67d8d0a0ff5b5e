// Where the texels of a stored field lie: on a tile, a fixed region or a window that follows the focus.
import package::patterns::space::position_of;
import package::waves::above::water_above;
import spume::waves::displaced;

const SIZE: i32 = input::resolution;
// A region's edge values fade out over this share of its size beyond it.
const REGION_FADE = 0.02;

// With the scene's tile set, a window is that tile.
fn is_tiled() -> bool {
    return input::domain == input::domain::tile || (input::domain == input::domain::window && scene::tile_size() > 0.0);
}

fn texel_size() -> vec2f {
    return select(input::size(), vec2f(scene::tile_size()), is_tiled() && scene::tile_size() > 0.0) / f32(SIZE);
}

fn texel_width() -> f32 {
    return max(texel_size().x, texel_size().y);
}

// The domain's least corner, in texels from the origin. A window moves in whole texels, so it never resamples.
@if(domain == domain::window)
fn corner_now() -> vec2f {
    return select(round((engine::focus() + input::center()) / texel_size()), vec2f(), is_tiled()) - f32(SIZE / 2);
}

@if(domain != domain::window)
fn corner_now() -> vec2f {
    return input::center() / texel_size() - f32(SIZE / 2);
}

// The point that a texel stands for, with the waves applied.
fn point_of(texel: vec2u) -> Point {
    let p = point_at((corner_now() + vec2f(texel) + 0.5) * texel_size(), texel_width());
    if input::space == input::space::rest {
        return displaced(p, input::waves::surface(p));
    }
    let found = water_above(p);
    var above = found.at_rest;
    above.world = p.world + vec3f(0.0, found.water.displacement.y, 0.0);
    return above;
}

// In texels from the corner.
fn texels_to(p: Point, corner: vec2f) -> vec2f {
    return position_of(p) / texel_size() - corner;
}

// How much of the stored field is shown at a place. A simulation sees its window whole, or the
// fade would be applied again at every tick.
fn weight_at(texels: vec2f) -> f32 {
    let out = abs(2.0 * texels / f32(SIZE) - 1.0);
    let reach = max(out.x, out.y);
    let is_soft = input::domain == input::domain::window && !engine::is_simulating();
    let weight = select(smoothstep(1.0, 1.0 + 2.0 * REGION_FADE, reach), smoothstep(0.8, 1.0, reach), is_soft);
    return select(1.0 - weight, 1.0, is_tiled());
}

fn area() -> vec4f {
    return vec4f(corner_now() + f32(SIZE / 2), vec2f(f32(SIZE))) * texel_size().xyxy;
}
