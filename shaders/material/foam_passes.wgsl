// Finds each pixel's foam: first how much there is, then its pattern.
import package::drawing::sight::{picture_size, sight_through};
import package::material::coverage::foam_coverage;
import package::material::foam::foam_on;
import package::material::lace::Foam;
import package::material::survey::point_seen;

@compute @workgroup_size(8, 8)
fn gather_foam(@builtin(global_invocation_id) id: vec3u) {
    let sight = sight_through(id.xy);
    if all(id.xy < picture_size()) && !sight.is_sky {
        let p = point_seen(id.xy, sight);
        textureStore(write::covered, id.xy, vec4f(foam_coverage(p, inputs(p))));
    }
}

fn coverage_seen(pixel: vec2u) -> f32 {
    return textureLoad(read::covered, pixel, 0).x;
}

@compute @workgroup_size(8, 8)
fn pattern_foam(@builtin(global_invocation_id) id: vec3u) {
    let sight = sight_through(id.xy);
    if all(id.xy < picture_size()) && !sight.is_sky {
        let p = point_seen(id.xy, sight);
        let foam = foam_on(p, coverage_seen(id.xy), input::flow(p));
        textureStore(write::foam, id.xy, vec4f(foam.opacity, foam.bubbles, foam.relief));
        textureStore(write::foam_thickness, id.xy, vec4f(foam.thickness));
    }
}

@if(support_foam)
fn foam_seen(pixel: vec2u) -> Foam {
    let kept = textureLoad(read::foam, pixel, 0);
    return Foam(kept.x, textureLoad(read::foam_thickness, pixel, 0).x, kept.zw, kept.y);
}

@if(!support_foam)
fn foam_seen(pixel: vec2u) -> Foam {
    return Foam();
}
