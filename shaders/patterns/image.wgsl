import package::patterns::lattice::{from_nearest_repeat, skewed_lattice};
import package::patterns::mip::level_for;
import package::patterns::space::position_of;
import spume::math::turning;

fn color_at(p: Point, in: Inputs) -> vec4f {
    let to_copies = mat2x2f(1.0 / in.size.x, 0.0, 0.0, 1.0 / in.size.y) * turning(-in.rotation);
    let offset = position_of(p) - in.center;
    let lod = level_for(textureDimensions(read::picture), in.size, p.footprint);
    if input::placement == input::placement::tiled {
        return textureSampleLevel(read::picture, engine::repeat_sampler, fract(skewed_lattice(p, offset, to_copies).at + 0.5), lod);
    }
    let at = to_copies * from_nearest_repeat(p, offset);
    let inside = saturate(0.5 + (0.5 - abs(at)) * in.size / max(p.footprint, 1e-9));
    return inside.x * inside.y * textureSampleLevel(read::picture, engine::clamp_sampler, at + 0.5, lod);
}

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let texel = color_at(p, in);
    let color = vec4f(texel.rgb * file::picture::scale(), texel.a);
    let weight = select(1.0, max(color.a, 1e-6), input::color_space == input::color_space::srgb);
    // Luminance by ITU-R BT.709.
    return Outputs(vec4f(color.rgb / weight, color.a), dot(color.rgb, vec3f(0.2126, 0.7152, 0.0722)), color.a);
}
