// Finds each pixel's foam: first its coverage, age and thickness, then its pattern. They are two passes so that
// rewiring a producer rebuilds only the first.
import package::drawing::contact::contact;
import package::drawing::view_ray::{ViewRay, picture_size, view_ray};
import package::material::coverage::foam_coverage;
import package::material::foam::{MIN_COVERAGE, living_foam};
import package::material::foam_copies::{Motion, carried_at, flow_at};
import package::material::foam_heap::{buried_normal, heap_share, may_heap, water_normal, with_heap};
import package::material::foam_life::{Life, UNKNOWN, life_of};
import package::material::foam_light::Foam;
import package::material::foam_texture::store_foam;
import package::material::gbuffer::load_point;
import package::packing::{pack_halves, unpack_halves};
import spume::host::has_scene;

@if(support_foam)
fn life_at(p: Point, in: Inputs) -> Life {
    return life_of(foam_coverage(p, in), in.foam_age, in.foam_thickness);
}

@if(!support_foam)
fn life_at(p: Point, in: Inputs) -> Life {
    return Life();
}

@compute @workgroup_size(16, 8)
fn gather_foam(@builtin(global_invocation_id) id: vec3u) {
    let ray = view_ray(id.xy);
    if any(id.xy >= picture_size()) || ray.is_sky {
        return;
    }
    let p = load_point(id.xy, ray);
    let life = life_at(p, inputs(p));
    let words = pack_halves(vec4f(life.coverage, life.thickness, life.oldness, 0.0));
    textureStore(write::life, id.xy, 0, vec4u(words.x));
    textureStore(write::life, id.xy, 1, vec4u(words.y));
}

fn load_life(pixel: vec2u) -> Life {
    let stored = unpack_halves(textureLoad(read::life, pixel, 0, 0).x, textureLoad(read::life, pixel, 1, 0).x);
    return Life(stored.x, stored.y, stored.z);
}

// Adds the line where the host's scene meets the water. It is not done in `gather_foam`, whose bindings are all wanted
// for the producers.
fn with_contact_foam(life: Life, p: Point, ray: ViewRay) -> Life {
    if !has_scene() || input::contact_foam(p) <= 0.0 {
        return life;
    }
    let added = saturate(input::contact_foam(p) * contact(ray, input::contact_width(p)));
    let coverage = mix(life.coverage, 1.0, added);
    let own = life_of(added, UNKNOWN, UNKNOWN);
    let share = added / max(coverage, MIN_COVERAGE);
    return Life(coverage, mix(life.thickness, own.thickness, share), mix(life.oldness, own.oldness, share));
}

@compute @workgroup_size(16, 8)
fn pattern_foam(@builtin(global_invocation_id) id: vec3u) {
    let ray = view_ray(id.xy);
    if any(id.xy >= picture_size()) || ray.is_sky {
        return;
    }
    let p = load_point(id.xy, ray);
    let life = with_contact_foam(load_life(id.xy), p, ray);
    var foam = Foam();
    if life.coverage >= MIN_COVERAGE {
        var heaped = 0.0;
        var buried = vec3f();
        if may_heap(life, ray.range * ray.pixel_angle) {
            buried = buried_normal(id.xy, ray);
            heaped = heap_share(p, life, ray.range * ray.pixel_angle, buried);
        }
        foam = living_foam(p, life, Motion(flow_at(p), water_normal(vec2i(id.xy)), carried_at(p)), 1.0 - heaped);
        if heaped > 0.0 {
            foam = with_heap(foam, heaped, p, life, buried, id.xy, ray);
        }
    }
    store_foam(id.xy, foam);
}
