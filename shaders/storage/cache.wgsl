// Cache: evaluates a field once at each texel of a domain, and reads it back from there.

import package::maths::widths::widen;
import package::storage::domain::{domain_now, source_point};
import package::storage::stored::sample_stored;
import spume::domain::outline;
import spume::math::finite_or_zero;

@compute @workgroup_size(8, 8)
fn store(@builtin(global_invocation_id) id: vec3u) {
    textureStore(write::stored, id.xy, finite_or_zero(widen(input::value(source_point(id.xy)))));
}

fn out_value(p: Point) -> Any {
    return sample_stored(p, domain_now());
}

fn out_area(p: Point) -> vec4f {
    return outline(domain_now());
}
