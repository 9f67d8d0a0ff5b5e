// The foam for a bake: dense, medium and sparse, and in alpha its bubbles.
import package::drawing::baked::{pattern_point, write_figures};
import package::material::churn::{lump_occlusion, lump_shadow};
import package::material::foam_image::given_pattern;
import package::material::foam_life::{Life, UNKNOWN, life_of};
import package::material::foam_light::Foam;
import package::material::foam_maps::BAKED_REPEATS;
import package::material::foam_still::still_foam;
import package::material::lace::lace_at;

// Engines show the three layers at coverages of 1, 2/3 and 1/3. They shade no lumps, so our own dense foam keeps some holes.
const COVERAGES = vec3f(select(1.0, 0.95, node::HAS_OWN_LACE == 1), 2.0 / 3.0, 1.0 / 3.0);
// A baked picture has a pattern for thick foam, and one for thin foam of this oldness.
const THIN_OLDNESS = 0.4;

fn foam_repeat() -> f32 {
    return input::foam_scale() * select(1.0, BAKED_REPEATS, node::HAS_OWN_LACE == 1);
}

fn artists(p: Point) -> vec4f {
    return vec4f(given_pattern(p), f32(node::HAS_OWN_LACE == 0));
}

fn patterned(p: Point, coverage: f32) -> Foam {
    return still_foam(p, life_of(coverage, UNKNOWN, UNKNOWN), artists(p));
}

// The same three layers, and in alpha the halo round them.
fn layers_of(p: Point, thickness: f32, oldness: f32) -> vec4f {
    var layers = vec4f();
    for (var layer = 0u; layer < 3u; layer++) {
        let foam = still_foam(p, Life(1.0 - f32(layer) / 3.0, thickness, oldness), artists(p));
        layers = select(layers, vec4f(foam.opacity), vec4u(0u, 1u, 2u, 3u) == vec4u(layer));
        layers.a = select(layers.a, saturate(0.5 * foam.bubbles), layer == 0u);
    }
    return layers;
}

// The slopes of thick foam's lumps, and the shares of the sun and of the sky that they hide.
@if(HAS_OWN_LACE)
fn lumps_of(p: Point) -> vec4f {
    let lace = lace_at(p, Life(1.0, 1.0, 0.0), 1.0, vec2f());
    let shadow = lump_shadow(p, lace.lumps, 1.0, input::sky::sun().direction);
    return vec4f(lace.slope + lace.lumps.slope, shadow, lump_occlusion(lace.lumps));
}

@if(!HAS_OWN_LACE)
fn lumps_of(p: Point) -> vec4f {
    return vec4f();
}

@compute @workgroup_size(8, 8)
fn bake_ages(@builtin(global_invocation_id) id: vec3u) {
    let p = pattern_point(id.xy, foam_repeat());
    textureStore(write::baked_thin, id.xy, layers_of(p, 0.0, THIN_OLDNESS));
    textureStore(write::baked_thick, id.xy, layers_of(p, 1.0, 0.0));
    textureStore(write::baked_lumps, id.xy, lumps_of(p));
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
