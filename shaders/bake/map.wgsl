// Bake Map: fills the texture that `spume bake` saves, and passes its field on. Only a colour keeps its own alpha.

import package::bake::area::{area, is_texel, texel_point};
import package::maths::widths::widen;
import spume::math::finite_or_zero;
import spume::waves::displaced;

@compute @workgroup_size(8, 8)
fn store(@builtin(global_invocation_id) id: vec3u) {
    if is_texel(id) {
        let p = texel_point(id.xy);
        let value = finite_or_zero(widen(input::value(displaced(p, input::waves::surface(p)))));
        textureStore(write::map, id.xy, select(vec4f(value.rgb, 1.0), value, node::WIDTH == 4));
    }
}

fn out_value(p: Point) -> Any {
    return input::value(p);
}

fn out_area(p: Point) -> vec4f {
    return area();
}
