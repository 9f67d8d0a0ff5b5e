// Reads the texture `stored` back as a field.
import package::maths::widths::narrow;
import package::storage::domain::{SIZE, is_tiled, texel_width, texels_to, weight_at};
import package::storage::filtering::trilinear;

fn stored_at(p: Point, corner: vec2f) -> Any {
    let texels = texels_to(p, corner);
    let kept = trilinear(read::stored, texels / f32(SIZE), p.footprint / texel_width(), is_tiled());
    let weight = weight_at(texels);
    if weight >= 1.0 {
        return narrow(kept);
    }
    return mix(input::outside(p), narrow(kept), weight);
}
