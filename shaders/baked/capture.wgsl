// Reads a field at each texel of a frame. The gutter lies outside the frame's area.
import package::maths::widths::widen;
import spume::math::finite_or_zero;
import spume::waves::displaced;

@compute @workgroup_size(8, 8)
fn capture(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(input::cell)) {
        return;
    }
    let texel_size = input::size() / (input::cell - 2.0 * input::gutter);
    let offset = (vec2f(id.xy) + 0.5 - 0.5 * input::cell) * texel_size;
    var p = point_at(input::center() + input::followed().xz + offset, sqrt(texel_size.x * texel_size.y));
    p.is_seen = false;
    textureStore(write::frame, id.xy, finite_or_zero(widen(input::value(displaced(p, input::waves::surface(p))))));
}
