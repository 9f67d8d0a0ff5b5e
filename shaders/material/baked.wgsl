// The foam for a bake: dense, medium and sparse, and in alpha its bubbles.
import package::drawing::baked::{pattern_point, write_figures};
import package::material::foam_image::given_pattern;
import package::material::foam_life::{UNKNOWN, life_of};
import package::material::foam_maps::BAKED_REPEATS;
import package::material::foam_still::still_foam;
import package::material::lace::Foam;

// Of the three layers. An engine shades no lumps, so our own dense foam keeps some holes. An artist's layers pass unchanged.
const COVERAGES = select(vec3f(3.0, 2.0, 1.0) / 3.0, vec3f(0.87, 0.68, 0.47), node::HAS_OWN_LACE == 1);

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
