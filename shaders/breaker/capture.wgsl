// The capture: the fixed region over which the shore is found. Places in it are offsets from its middle, in metres, so
// that they keep their bits far from the origin.

import package::storage::filtering::bilinear;
import spume::math::finite_or;

const SIZE: i32 = input::resolution;
// Taken where the bed is not finite, in metres.
const OPEN_SEA_DEPTH = 1000.0;

fn texel_size() -> vec2f {
    return input::size() / f32(SIZE);
}

fn texel_width() -> f32 {
    return max(texel_size().x, texel_size().y);
}

fn texel_offset(texel: vec2i) -> vec2f {
    return (vec2f(texel) + 0.5) * texel_size() - 0.5 * input::size();
}

fn load_clamped(map: texture_2d<f32>, texel: vec2i) -> vec4f {
    return textureLoad(map, clamp(texel, vec2i(), vec2i(SIZE - 1)), 0);
}

fn sample_capture(map: texture_2d<f32>, offset: vec2f) -> vec4f {
    return bilinear(map, offset / input::size() + 0.5, 0u, false);
}

// Still water's depth; below 0 on land.
fn depth_at(p: Point) -> f32 {
    var ground = point_at(p.world.xz, p.footprint);
    ground.is_shaded = p.is_shaded;
    return finite_or(scene::sea_level() - input::bed(ground), OPEN_SEA_DEPTH);
}
