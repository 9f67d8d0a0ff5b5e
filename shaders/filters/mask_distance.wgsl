// Mask Distance: reads back what `jump_flood.wgsl` has stored.

import package::filters::jump_flood::NO_EDGE;
import package::patterns::space::position_of;
import package::storage::domain::domain_now;
import package::storage::edge::stored_weight;
import package::storage::filtering::trilinear;
import spume::domain::{outline, to_uv};

@if(wired::mask)
fn evaluate(p: Point, in: Inputs) -> Outputs {
    let domain = domain_now();
    let uv = to_uv(domain, position_of(p));
    let footprint_texels = p.footprint / max(domain.texel_size.x, domain.texel_size.y);
    let stored = trilinear(read::distances, uv, footprint_texels, domain.repeats != 0u, p.is_shaded);
    let weight = stored_weight(domain, uv);
    var metres = stored.x;
    if weight < 1.0 {
        metres = mix(input::outside(p), metres, weight);
    }
    return Outputs(metres, weight * stored.yz);
}

// With no mask no texture is read, so the passes are culled.
@if(!wired::mask)
fn evaluate(p: Point, in: Inputs) -> Outputs {
    return Outputs(select(NO_EDGE, -NO_EDGE, input::mask(p) > input::threshold(p)), vec2f());
}

fn out_area(p: Point) -> vec4f {
    return outline(domain_now());
}
