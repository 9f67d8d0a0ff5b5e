import package::maths::widths::widen;
import package::storage::domain::{domain_now, point_of};
import package::storage::stored::stored_at;
import spume::domain::outline;
import spume::math::finite_or_zero;

@compute @workgroup_size(8, 8)
fn store(@builtin(global_invocation_id) id: vec3u) {
    textureStore(write::stored, id.xy, finite_or_zero(widen(input::value(point_of(id.xy)))));
}

fn out_value(p: Point) -> Any {
    return stored_at(p, domain_now());
}

fn out_area(p: Point) -> vec4f {
    return outline(domain_now());
}
