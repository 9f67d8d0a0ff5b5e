// Each tick ends by writing the hidden copy, and the next begins by swapping it in.
import package::maths::widths::widen;
import package::storage::domain::{domain_at, domain_now, point_of};
import package::storage::stored::stored_at;
import spume::domain::outline;

fn keep(texel: vec2u, value: vec4f) {
    textureStore(write::stored, texel, value);
    if all(texel == vec2u()) {
        write::corner = domain_now().corner;
    }
}

@compute @workgroup_size(8, 8)
fn begin(@builtin(global_invocation_id) id: vec3u) {
    keep(id.xy, widen(input::initial(point_of(id.xy))));
}

@compute @workgroup_size(8, 8)
fn store(@builtin(global_invocation_id) id: vec3u) {
    keep(id.xy, widen(input::value(point_of(id.xy))));
}

fn out_value(p: Point) -> Any {
    return stored_at(p, domain_at(read::corner));
}

fn out_area(p: Point) -> vec4f {
    return outline(domain_now());
}
