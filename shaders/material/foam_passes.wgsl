// Finds each pixel's foam: first its coverage, then its pattern. They are two passes so that rewiring a producer
// rebuilds only the first.
import package::drawing::contact::contact;
import package::drawing::view_ray::{ViewRay, picture_size, view_ray};
import package::material::coverage::foam_coverage;
import package::material::foam::foam_on;
import package::material::gbuffer::load_point;
import package::material::lace::Foam;
import spume::host::has_scene;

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

// Adds the line where the host's scene meets the water. It is not done in `gather_foam`, whose bindings are all wanted
// for the producers.
fn with_contact_foam(coverage: f32, p: Point, ray: ViewRay) -> f32 {
    if !has_scene() || input::contact_foam(p) <= 0.0 {
        return coverage;
    }
    return mix(coverage, 1.0, saturate(input::contact_foam(p) * contact(ray, input::contact_width(p))));
}

@compute @workgroup_size(8, 8)
fn pattern_foam(@builtin(global_invocation_id) id: vec3u) {
    let ray = view_ray(id.xy);
    if any(id.xy >= picture_size()) || ray.is_sky {
        return;
    }
    let p = load_point(id.xy, ray);
    let foam = foam_on(p, with_contact_foam(load_coverage(id.xy), p, ray), input::flow(p));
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
