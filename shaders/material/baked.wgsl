// The foam for a bake: dense, medium and sparse, and in alpha its bubbles.
import package::drawing::baked::{pattern_point, write_figures};
import package::material::foam_image::given_pattern;
import package::material::foam_life::{UNKNOWN, life_of};
import package::material::foam_maps::BAKED_REPEATS;
import package::material::foam_still::still_foam;
import package::material::lace::Foam;

// Engines show the three layers at coverages of 1, 2/3 and 1/3. They shade no lumps, so our own dense foam keeps some holes.
const COVERAGES = vec3f(select(1.0, 0.95, node::HAS_OWN_LACE == 1), 2.0 / 3.0, 1.0 / 3.0);

fn foam_repeat() -> f32 {
    return input::foam_scale() * select(1.0, BAKED_REPEATS, node::HAS_OWN_LACE == 1);
}

fn patterned(p: Point, coverage: f32) -> Foam {
    return still_foam(p, life_of(coverage, UNKNOWN, UNKNOWN), vec4f(given_pattern(p), f32(node::HAS_OWN_LACE == 0)));
}

@compute @workgroup_size(8, 8)
fn bake_foam(@builtin(global_invocation_id) id: vec3u) {
    let p = pattern_point(id.xy, foam_repeat());
    let dense = patterned(p, COVERAGES.x);
    let medium = patterned(p, COVERAGES.y);
    let sparse = patterned(p, COVERAGES.z);
    textureStore(write::baked_foam, id.xy, vec4f(dense.opacity, medium.opacity, sparse.opacity, dense.bubbles));
    if all(id.xy == vec2u()) {
        write_figures(foam_repeat());
    }
}
