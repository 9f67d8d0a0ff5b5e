// Reads the texture `stored` back as a field, which fades to the input `outside` beyond its domain.

import package::maths::widths::narrow;
import package::patterns::space::position_of;
import package::storage::filtering::trilinear;
import spume::domain::{Domain, edge_fade, to_uv};

// A window starts to fade this far from its centre to its edge. Less hides the edge better, and shows less of the field.
const WINDOW_FADE_START = 0.8;
// A region's edge values fade out over this share of its size beyond it.
const REGION_FADE = 0.02;

// How much of the stored field is shown. A simulation sees its window whole, or the fade would be applied again at
// every tick.
fn stored_weight(domain: Domain, uv: vec2f) -> f32 {
    if input::domain == input::domain::window && !engine::is_simulating() {
        return edge_fade(domain, uv, WINDOW_FADE_START, 1.0);
    }
    return edge_fade(domain, uv, 1.0, 1.0 + 2.0 * REGION_FADE);
}

fn sample_stored(p: Point, domain: Domain) -> Any {
    let uv = to_uv(domain, position_of(p));
    let footprint_texels = p.footprint / max(domain.texel_size.x, domain.texel_size.y);
    let value = trilinear(read::stored, uv, footprint_texels, domain.repeats != 0u);
    let weight = stored_weight(domain, uv);
    if weight >= 1.0 {
        return narrow(value);
    }
    return mix(input::outside(p), narrow(value), weight);
}
