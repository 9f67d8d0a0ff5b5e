// Image: a picture laid on the water, once or tiled. Its texels hold premultiplied alpha where they are colours.

import package::patterns::lattice::{from_nearest_repeat, skewed_lattice};
import package::patterns::mip::level_for;
import package::patterns::space::position_of;
import spume::math::turning;

// ITU-R BT.709.
const LUMINANCE = vec3f(0.2126, 0.7152, 0.0722);

fn color_at(p: Point, in: Inputs) -> vec4f {
    let to_uv = mat2x2f(1.0 / in.size.x, 0.0, 0.0, 1.0 / in.size.y) * turning(-in.rotation);
    let offset = position_of(p) - in.center;
    let lod = level_for(textureDimensions(read::picture), in.size, p.footprint);
    if input::placement == input::placement::tiled {
        return textureSampleLevel(read::picture, engine::repeat_sampler, fract(skewed_lattice(p, offset, to_uv).at + 0.5), lod);
    }
    let from_middle = to_uv * from_nearest_repeat(p, offset);
    // Antialiases the edge over one footprint.
    let coverage = saturate(0.5 + (0.5 - abs(from_middle)) * in.size / max(p.footprint, 1e-9));
    return coverage.x * coverage.y * textureSampleLevel(read::picture, engine::clamp_sampler, from_middle + 0.5, lod);
}

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let texel = color_at(p, in);
    let color = vec4f(texel.rgb * file::picture::scale(), texel.a);
    let weight = select(1.0, max(color.a, 1e-6), input::color_space == input::color_space::srgb);
    return Outputs(vec4f(color.rgb / weight, color.a), dot(color.rgb, LUMINANCE), color.a);
}
