// Feedback: a field as it was one tick ago. Each tick ends by writing the back buffer, and the next begins by swapping it
// in. The domain's corner is saved with it, since a window may have moved by then.

import package::maths::widths::widen;
import package::storage::domain::{domain_at, domain_now, source_point};
import package::storage::stored::sample_stored;
import spume::domain::outline;

fn store_texel(texel: vec2u, value: vec4f) {
    textureStore(write::stored, texel, value);
    if all(texel == vec2u()) {
        write::corner = domain_now().corner;
    }
}

@compute @workgroup_size(8, 8)
fn store_initial(@builtin(global_invocation_id) id: vec3u) {
    store_texel(id.xy, widen(input::initial(source_point(id.xy))));
}

@compute @workgroup_size(8, 8)
fn store(@builtin(global_invocation_id) id: vec3u) {
    store_texel(id.xy, widen(input::value(source_point(id.xy))));
}

fn out_value(p: Point) -> Any {
    return sample_stored(p, domain_at(read::corner));
}

fn out_area(p: Point) -> vec4f {
    return outline(domain_now());
}
