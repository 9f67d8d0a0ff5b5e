// One repeat of the Toon Material's foam and of its distortion, for a bake.
import package::drawing::baked::{pattern_point, write_figures};
import package::toon::patterns::{distortion_pattern, foam_pattern};

@compute @workgroup_size(8, 8)
fn bake_foam(@builtin(global_invocation_id) id: vec3u) {
    textureStore(write::baked_foam, id.xy, vec4f(vec3f(foam_pattern(pattern_point(id.xy, input::foam_scale()))), 1.0));
    let pushes = distortion_pattern(pattern_point(id.xy, input::distortion_scale()), input::distortion_scale());
    textureStore(write::baked_distortion, id.xy, vec4f(pushes, 0.0, 1.0));
    if all(id.xy == vec2u()) {
        write_figures(input::foam_scale());
    }
}
