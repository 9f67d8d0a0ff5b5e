// The foam for a bake: dense, medium and sparse, and in alpha its bubbles.
import package::drawing::baked::{pattern_point, write_figures};
import package::material::lace::{BAKED_REPEATS, patterned};

fn foam_repeat() -> f32 {
    return input::foam_scale() * select(1.0, BAKED_REPEATS, node::HAS_OWN_LACE == 1);
}

@compute @workgroup_size(8, 8)
fn bake_foam(@builtin(global_invocation_id) id: vec3u) {
    let p = pattern_point(id.xy, foam_repeat());
    let dense = patterned(p, 1.0);
    let medium = patterned(p, 2.0 / 3.0);
    let sparse = patterned(p, 1.0 / 3.0);
    textureStore(write::baked_foam, id.xy, vec4f(dense.opacity, medium.opacity, sparse.opacity, dense.bubbles));
    if all(id.xy == vec2u()) {
        write_figures(foam_repeat());
    }
}
