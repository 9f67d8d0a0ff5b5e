// Traces rays against the visible bodies of the input `bodies`: simple shapes exactly, and fields by sphere tracing.
import package::bodies::shapes::{NO_HIT, ray_interval, reach_of, solid_distance, solid_normal, tetrahedron, to_local};
import spume::bodies::{Body, FIELD};

// More steps let a ray get past a surface that it grazes.
const MAX_STEPS = 96;
// As shares of a body's radius: how near a ray must come to hit, how far apart a normal's taps are, and how far out
// occlusion is looked for.
const HIT_TOLERANCE = 6e-4;
const NORMAL_STEP = 0.003;
const OCCLUSION_STEP = 0.1;
// The ambient light that is left in the deepest crevice.
const MIN_AMBIENT = 0.35;

struct Hit {
    // NO_HIT for a miss.
    range: f32,
    index: u32,
}

struct BodySurface {
    normal: vec3f,
    albedo: vec3f,
    // Ambient occlusion: 1 in the open, and less in a crevice.
    ambient: f32,
}

// The range to one body, for a ray in its own frame.
fn intersect(index: u32, body: Body, origin: vec3f, direction: vec3f, limit: f32) -> f32 {
    let inside = ray_interval(body, origin, direction, 0.0);
    let end = min(inside.exit, limit);
    if body.shape != FIELD || max(inside.entry, 0.0) > end {
        return select(NO_HIT, inside.entry, inside.entry > 0.0 && inside.entry < end);
    }
    var t = max(inside.entry, 0.0);
    for (var step = 0; step < MAX_STEPS && t < end; step++) {
        let gap = input::bodies::skin(index, origin + t * direction).a;
        if gap < HIT_TOLERANCE * reach_of(body) {
            return t;
        }
        t += gap;
    }
    return NO_HIT;
}

@if(wired::bodies)
fn trace(origin: vec3f, direction: vec3f, limit: f32) -> Hit {
    var hit = Hit(NO_HIT, 0u);
    for (var index = 0u; index < input::bodies::count(); index++) {
        let body = input::bodies::body(index);
        if body.is_visible == 1u {
            let range = intersect(index, body, to_local(body, origin), direction * body.turn, min(limit, hit.range));
            if range < hit.range {
                hit = Hit(range, index);
            }
        }
    }
    return hit;
}

@if(!wired::bodies)
fn trace(origin: vec3f, direction: vec3f, limit: f32) -> Hit {
    return Hit(NO_HIT, 0u);
}

fn body_surface(index: u32, position: vec3f) -> BodySurface {
    let body = input::bodies::body(index);
    let local = to_local(body, position);
    if body.shape != FIELD {
        return BodySurface(body.turn * solid_normal(index, body, local), body.color, 1.0);
    }
    var gradient = vec3f();
    for (var tap = 0u; tap < 4u; tap++) {
        gradient += tetrahedron(tap) * input::bodies::skin(index, local + NORMAL_STEP * reach_of(body) * tetrahedron(tap)).a;
    }
    let normal = normalize(gradient + vec3f(0.0, 1e-12, 0.0));
    let step = OCCLUSION_STEP * reach_of(body);
    let ambient = saturate(MIN_AMBIENT + input::bodies::skin(index, local + step * normal).a / step);
    return BodySurface(body.turn * normal, input::bodies::skin(index, local).rgb, ambient);
}

// A hull keeps the water out. This is the bounding radius of the one that holds a position, or 0. It looks either
// among those that we draw or among those that we don't.
fn hull_radius_around(position: vec3f, is_visible: bool) -> f32 {
    for (var index = 0u; index < input::bodies::count(); index++) {
        let body = input::bodies::body(index);
        let is_hull = body.shape == FIELD && body.is_visible == u32(is_visible);
        let is_near = is_hull && distance(position, body.position) < reach_of(body);
        if is_near && solid_distance(index, body, to_local(body, position)) < 0.0 {
            return reach_of(body);
        }
    }
    return 0.0;
}

// Among all bodies, drawn or not.
fn is_in_hull(position: vec3f) -> bool {
    return hull_radius_around(position, true) + hull_radius_around(position, false) > 0.0;
}

// The body that a ray from the eye ends on, given the range at which it would meet the water or the land.
fn trace_primary(eye: vec3f, direction: vec3f, range: f32) -> Hit {
    let is_in_hull = hull_radius_around(eye + range * direction, true) > 0.0;
    return trace(eye, direction, select(range, NO_HIT, is_in_hull));
}
