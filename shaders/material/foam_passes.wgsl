// Finds each pixel's foam: first its coverage, then its pattern. They are two passes so that rewiring a producer
// rebuilds only the first.
import package::drawing::view_ray::{picture_size, view_ray};
import package::material::coverage::foam_coverage;
import package::material::foam::foam_on;
import package::material::gbuffer::load_point;
import package::material::lace::Foam;

@compute @workgroup_size(8, 8)
fn gather_foam(@builtin(global_invocation_id) id: vec3u) {
    let ray = view_ray(id.xy);
    if any(id.xy >= picture_size()) || ray.is_sky {
        return;
    }
    let p = load_point(id.xy, ray);
    textureStore(write::coverage, id.xy, vec4f(foam_coverage(p, inputs(p))));
}

fn load_coverage(pixel: vec2u) -> f32 {
    return textureLoad(read::coverage, pixel, 0).x;
}

@compute @workgroup_size(8, 8)
fn pattern_foam(@builtin(global_invocation_id) id: vec3u) {
    let ray = view_ray(id.xy);
    if any(id.xy >= picture_size()) || ray.is_sky {
        return;
    }
    let p = load_point(id.xy, ray);
    let foam = foam_on(p, load_coverage(id.xy), input::flow(p));
    textureStore(write::foam, id.xy, vec4f(foam.opacity, foam.bubbles, foam.relief));
    textureStore(write::foam_thickness, id.xy, vec4f(foam.thickness));
}

@if(support_foam)
fn load_foam(pixel: vec2u) -> Foam {
    let stored = textureLoad(read::foam, pixel, 0);
    var foam: Foam;
    foam.opacity = stored.x;
    foam.bubbles = stored.y;
    foam.relief = stored.zw;
    foam.thickness = textureLoad(read::foam_thickness, pixel, 0).x;
    return foam;
}

@if(!support_foam)
fn load_foam(pixel: vec2u) -> Foam {
    return Foam();
}
