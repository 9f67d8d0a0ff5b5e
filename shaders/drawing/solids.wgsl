// Rays against the bodies that are drawn.
import package::bodies::shapes::{NO_HIT, corner, reach_of, solid_distance, solid_normal, span_through, to_local};
import spume::bodies::{Body, FIELD};

struct Struck {
    // NO_HIT for a miss.
    range: f32,
    index: u32,
}

struct Paint {
    normal: vec3f,
    color: vec3f,
    // From 0 in a crevice to 1 in the open.
    openness: f32,
}

fn range_to(index: u32, body: Body, start: vec3f, way: vec3f, limit: f32) -> f32 {
    let span = span_through(body, start, way, 0.0);
    let end = min(span.y, limit);
    if body.shape != FIELD || max(span.x, 0.0) > end {
        return select(NO_HIT, span.x, span.x > 0.0 && span.x < end);
    }
    var t = max(span.x, 0.0);
    for (var step = 0; step < 96 && t < end; step++) {
        let clear = input::bodies::skin(index, start + t * way).a;
        if clear < 6e-4 * reach_of(body) {
            return t;
        }
        t += clear;
    }
    return NO_HIT;
}

@if(wired::bodies)
fn strike(start: vec3f, way: vec3f, limit: f32) -> Struck {
    var struck = Struck(NO_HIT, 0u);
    for (var index = 0u; index < input::bodies::count(); index++) {
        let body = input::bodies::body(index);
        if body.is_visible == 1u {
            let range = range_to(index, body, to_local(body, start), way * body.turn, min(limit, struck.range));
            if range < struck.range {
                struck = Struck(range, index);
            }
        }
    }
    return struck;
}

fn paint_at(index: u32, place: vec3f) -> Paint {
    let body = input::bodies::body(index);
    let local = to_local(body, place);
    if body.shape != FIELD {
        return Paint(body.turn * solid_normal(index, body, local), body.color, 1.0);
    }
    var out = vec3f();
    for (var tap = 0u; tap < 4u; tap++) {
        out += corner(tap) * input::bodies::skin(index, local + 0.003 * reach_of(body) * corner(tap)).a;
    }
    let normal = normalize(out + vec3f(0.0, 1e-12, 0.0));
    let step = 0.1 * reach_of(body);
    let openness = saturate(0.35 + input::bodies::skin(index, local + step * normal).a / step);
    return Paint(body.turn * normal, input::bodies::skin(index, local).rgb, openness);
}

// A hull keeps the water out. This is the bounding radius of the one that holds a place, or 0. It looks either among
// those that we draw or among those that we don't.
fn hull_radius_around(place: vec3f, is_visible: bool) -> f32 {
    for (var index = 0u; index < input::bodies::count(); index++) {
        let body = input::bodies::body(index);
        let is_near = body.shape == FIELD && body.is_visible == u32(is_visible) && distance(place, body.position) < reach_of(body);
        if is_near && solid_distance(index, body, to_local(body, place)) < 0.0 {
            return reach_of(body);
        }
    }
    return 0.0;
}

// The body that a line of sight ends on, given where it would meet the water or the land.
fn seen_solid(eye: vec3f, way: vec3f, range: f32) -> Struck {
    return strike(eye, way, select(range, NO_HIT, hull_radius_around(eye + range * way, true) > 0.0));
}

@if(!wired::bodies)
fn strike(start: vec3f, way: vec3f, limit: f32) -> Struck {
    return Struck(NO_HIT, 0u);
}
