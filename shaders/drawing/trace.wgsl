// Traces rays against the visible bodies of the input `bodies`: simple shapes exactly, meshes by their triangles, and
// other fields by sphere tracing.
import package::bodies::shapes::{NO_HIT, hull_distance, ray_interval, reach_of, solid_normal, tetrahedron, to_local, wetness_at};
import spume::bodies::{Body, FIELD, NO_TRIANGLES, Paint, TriangleHit, plain_paint};

// More steps let a ray get past a surface that it grazes.
const MAX_STEPS = 96;
// As shares of a body's radius: how near a ray must come to hit, how far apart a normal's taps are, and how far out
// occlusion is looked for.
const HIT_TOLERANCE = 6e-4;
const NORMAL_STEP = 0.003;
const OCCLUSION_STEP = 0.1;
// A film of water leaves these shares of a colour and of its roughness.
const WET_ALBEDO = 0.6;
const WET_ROUGHNESS = 0.4;
// Stands for the triangle of a body that has none.
const NO_TRIANGLE = 0xffffffffu;

struct Hit {
    // NO_HIT for a miss.
    range: f32,
    index: u32,
    triangle: u32,
}

// The range to a body with no triangles, for a ray in its own frame.
fn range_to_shape(index: u32, body: Body, origin: vec3f, direction: vec3f, limit: f32) -> f32 {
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

// Most rays pass far from most bodies.
fn may_meet(body: Body, origin: vec3f, direction: vec3f, limit: f32) -> bool {
    let to_middle = body.position - origin;
    let aside = to_middle - clamp(dot(to_middle, direction), 0.0, limit) * direction;
    // A node that enlarges a body may leave its `drawn_radius` as it was.
    return length(aside) <= max(body.drawn_radius, reach_of(body)) || body.drawn_radius == 0.0;
}

@if(wired::bodies)
fn trace_bodies(origin: vec3f, direction: vec3f, limit: f32, takes_any: bool) -> Hit {
    var hit = Hit(NO_HIT, 0u, NO_TRIANGLE);
    for (var index = 0u; index < input::bodies::count(); index++) {
        let body = input::bodies::body(index);
        if body.is_visible == 1u && may_meet(body, origin, direction, limit) {
            let start = to_local(body, origin);
            var found = TriangleHit(NO_TRIANGLES, NO_TRIANGLE);
            if body.shape == FIELD {
                found = input::bodies::intersect(index, start, direction * body.turn, min(limit, hit.range), takes_any);
            }
            if found.range == NO_TRIANGLES {
                found = TriangleHit(range_to_shape(index, body, start, direction * body.turn, min(limit, hit.range)), NO_TRIANGLE);
            }
            if found.range < hit.range {
                hit = Hit(found.range, index, found.triangle);
            }
        }
    }
    return hit;
}

@if(!wired::bodies)
fn trace_bodies(origin: vec3f, direction: vec3f, limit: f32, takes_any: bool) -> Hit {
    return Hit(NO_HIT, 0u, NO_TRIANGLE);
}

// The nearest body along a ray, whose direction is a unit vector.
fn trace(origin: vec3f, direction: vec3f, limit: f32) -> Hit {
    return trace_bodies(origin, direction, limit, false);
}

// Whether there is any, which is quicker to find.
fn is_blocked(origin: vec3f, direction: vec3f, limit: f32) -> bool {
    return trace_bodies(origin, direction, limit, true).range < NO_HIT;
}

// Only the colour, which takes no normal. `footprint` is in metres.
fn body_albedo(hit: Hit, position: vec3f, footprint: f32) -> vec3f {
    let body = input::bodies::body(hit.index);
    let local = to_local(body, position);
    if hit.triangle != NO_TRIANGLE {
        return input::bodies::paint(hit.index, hit.triangle, local, vec3f(0.0, 1.0, 0.0), footprint).albedo;
    }
    if body.shape == FIELD {
        return input::bodies::skin(hit.index, local).rgb;
    }
    return body.color;
}

fn paint_of_skin(index: u32, body: Body, local: vec3f) -> Paint {
    var gradient = vec3f();
    for (var tap = 0u; tap < 4u; tap++) {
        gradient += tetrahedron(tap) * input::bodies::skin(index, local + NORMAL_STEP * reach_of(body) * tetrahedron(tap)).a;
    }
    var paint = plain_paint(normalize(gradient + vec3f(0.0, 1e-12, 0.0)), input::bodies::skin(index, local).rgb);
    let step = OCCLUSION_STEP * reach_of(body);
    paint.openness = saturate(input::bodies::skin(index, local + step * paint.normal).a / step);
    return paint;
}

// Its normals are in the world's axes.
fn body_surface(hit: Hit, position: vec3f, to_eye: vec3f, footprint: f32) -> Paint {
    let body = input::bodies::body(hit.index);
    let local = to_local(body, position);
    var paint: Paint;
    if hit.triangle != NO_TRIANGLE {
        paint = input::bodies::paint(hit.index, hit.triangle, local, to_eye * body.turn, footprint);
    } else if body.shape == FIELD {
        paint = paint_of_skin(hit.index, body, local);
    } else {
        paint = plain_paint(solid_normal(hit.index, body, local), body.color);
    }
    let wetness = wetness_at(body, local);
    paint.albedo *= mix(1.0, WET_ALBEDO, wetness);
    paint.roughness *= mix(1.0, WET_ROUGHNESS, wetness);
    paint.normal = body.turn * paint.normal;
    paint.face_normal = body.turn * paint.face_normal;
    return paint;
}

// A hull keeps the water out. This is the bounding radius of the one that holds a position, or 0. It looks either
// among those that we draw or among those that we don't.
fn hull_radius_around(position: vec3f, is_visible: bool) -> f32 {
    for (var index = 0u; index < input::bodies::count(); index++) {
        let body = input::bodies::body(index);
        let is_hull = body.shape == FIELD && body.is_visible == u32(is_visible);
        let is_near = is_hull && distance(position, body.position) < reach_of(body);
        if is_near && hull_distance(index, body, to_local(body, position)) < 0.0 {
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
