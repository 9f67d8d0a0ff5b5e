// Reads the texture `stored` back as a field, which fades to the input `outside` beyond its domain.

import package::maths::widths::narrow;
import package::patterns::space::position_of;
import package::storage::edge::stored_weight;
import package::storage::filtering::trilinear;
import spume::domain::{Domain, to_uv};

fn sample_stored(p: Point, domain: Domain) -> Any {
    let uv = to_uv(domain, position_of(p));
    let footprint_texels = p.footprint / max(domain.texel_size.x, domain.texel_size.y);
    let value = trilinear(read::stored, uv, footprint_texels, domain.repeats != 0u, p.is_shaded);
    let weight = stored_weight(domain, uv);
    if weight >= 1.0 {
        return narrow(value);
    }
    return mix(input::outside(p), narrow(value), weight);
}
