// The square of texels over which the shore is found.
import package::storage::filtering::trilinear;

const SIZE: i32 = input::resolution;

fn texel_size() -> vec2f {
    return input::size() / f32(SIZE);
}

fn texel_width() -> f32 {
    return max(texel_size().x, texel_size().y);
}

// From the capture's middle, in metres.
fn offset_of(texel: vec2i) -> vec2f {
    return (vec2f(texel) + 0.5) * texel_size() - 0.5 * input::size();
}

fn texel_at(map: texture_2d<f32>, texel: vec2i) -> vec4f {
    return textureLoad(map, clamp(texel, vec2i(), vec2i(SIZE - 1)), 0);
}

fn captured(map: texture_2d<f32>, offset: vec2f) -> vec4f {
    return trilinear(map, offset / input::size() + 0.5, 0.0, false);
}

// Still water's depth; below 0 on land.
fn depth_at(p: Point) -> f32 {
    return spume::math::finite_or(scene::sea_level() - input::bed(point_at(p.world.xz, p.footprint)), 1000.0);
}
