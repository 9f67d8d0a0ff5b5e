// Distances and rays against the input `bodies`, each in its own frame.
import package::bodies::box::box_distance;
import spume::bodies::{BOX, Body, FIELD, PLANE, SPHERE};

const NO_HIT = 1e30;

fn to_local(body: Body, place: vec3f) -> vec3f {
    return (place - body.position) * body.turn;
}

fn velocity_at(body: Body, place: vec3f) -> vec3f {
    return body.velocity + cross(body.spin, place - body.position);
}

// The radius of a ball that holds it.
fn reach_of(body: Body) -> f32 {
    return select(select(length(body.half_size), body.half_size.x, body.shape == SPHERE), NO_HIT, body.shape == PLANE);
}

fn solid_distance(index: u32, body: Body, local: vec3f) -> f32 {
    switch body.shape {
        case PLANE: {
            return local.y;
        }
        case SPHERE: {
            return length(local) - body.half_size.x;
        }
        case BOX: {
            return box_distance(local, body.half_size);
        }
        default: {
            return input::bodies::field(index, local);
        }
    }
}

// The corners of a tetrahedron, over which a gradient takes four readings.
fn corner(index: u32) -> vec3f {
    return select(vec3f(-1.0), vec3f(1.0), vec3(index == 0u, index == 1u, index == 2u) | vec3(index == 3u));
}

// The way out. Inside a box, that is through the nearest face.
fn solid_normal(index: u32, body: Body, local: vec3f) -> vec3f {
    var out = vec3f(0.0, 1.0, 0.0);
    if body.shape == SPHERE {
        out = local;
    } else if body.shape == BOX {
        let beyond = abs(local) - body.half_size;
        out = sign(local + 1e-12) * step(vec3f(max(beyond.x, max(beyond.y, beyond.z))), beyond);
    } else if body.shape == FIELD {
        out = vec3f();
        for (var tap = 0u; tap < 4u; tap++) {
            out += corner(tap) * input::bodies::field(index, local + 0.004 * reach_of(body) * corner(tap));
        }
    }
    return normalize(out + vec3f(0.0, 1e-12, 0.0));
}

// Where `start + t × way` enters and leaves the body, grown by a margin; for a FIELD, its box. A miss leaves first.
fn span_through(body: Body, start: vec3f, way: vec3f, margin: f32) -> vec2f {
    let safe = select(way, vec3f(1e-12), abs(way) < vec3f(1e-12));
    if body.shape == PLANE {
        let crossing = (margin - start.y) / safe.y;
        return select(vec2f(-NO_HIT, crossing), vec2f(crossing, NO_HIT), safe.y < 0.0);
    }
    if body.shape == SPHERE {
        let nearest = -dot(start, safe) / dot(safe, safe);
        let radius = body.half_size.x + margin;
        let aside = start + nearest * safe;
        let half_chord = (radius * radius - dot(aside, aside)) / dot(safe, safe);
        return nearest + select(vec2f(1.0, -1.0), sqrt(max(half_chord, 0.0)) * vec2f(-1.0, 1.0), half_chord > 0.0);
    }
    let faces = sign(safe) * (body.half_size + margin);
    let enter = (-faces - start) / safe;
    let leave = (faces - start) / safe;
    return vec2f(max(enter.x, max(enter.y, enter.z)), min(leave.x, min(leave.y, leave.z)));
}

// The first t from 0 up to `limit` at which the ray comes within a margin of the solid, or NO_HIT.
fn first_touch(index: u32, body: Body, start: vec3f, way: vec3f, margin: f32, limit: f32) -> f32 {
    let span = span_through(body, start, way, margin);
    var t = max(span.x, 0.0);
    let end = min(span.y, limit);
    if t > end || body.shape != FIELD {
        return select(t, NO_HIT, t > end);
    }
    let close = 0.002 * reach_of(body);
    for (var step = 0; step < 32 && t <= end; step++) {
        let clear = input::bodies::field(index, start + t * way) - margin;
        if clear < close {
            return t;
        }
        t += clear / max(length(way), 1e-9);
    }
    return NO_HIT;
}
