// Signed distances, normals and rays against the input `bodies`. `local` is a position in a body's own frame.
import package::bodies::box::box_distance;
import spume::bodies::{BOX, Body, FIELD, NO_HULL, PLANE, SPHERE};

// The range of a ray that misses.
const NO_HIT = 1e30;
// For a FIELD, as shares of its radius: how far out a normal's taps are, and how near a sweep must come to touch.
const NORMAL_STEP = 0.004;
const TOUCH_TOLERANCE = 0.002;
// More steps let a sweep get past a surface that it grazes.
const MAX_SWEEP_STEPS = 32;

fn to_local(body: Body, position: vec3f) -> vec3f {
    return (position - body.position) * body.turn;
}

fn velocity_at(body: Body, position: vec3f) -> vec3f {
    return body.velocity + cross(body.spin, position - body.position);
}

// Its bounding radius.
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

// To what displaces water.
fn hull_distance(index: u32, body: Body, local: vec3f) -> f32 {
    var distance = NO_HULL;
    if body.shape == FIELD {
        distance = input::bodies::hull(index, local);
    }
    if distance == NO_HULL {
        distance = solid_distance(index, body, local);
    }
    return distance;
}

// The corners of a tetrahedron, over which a gradient takes four readings.
fn tetrahedron(index: u32) -> vec3f {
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
            let corner = tetrahedron(tap);
            out += corner * input::bodies::field(index, local + NORMAL_STEP * reach_of(body) * corner);
        }
    }
    return normalize(out + vec3f(0.0, 1e-12, 0.0));
}

// The values of t between which `origin + t × direction` is inside something. A ray that misses exits before it enters.
struct Interval {
    entry: f32,
    exit: f32,
}

// For the body grown by a margin; for a FIELD, its box. The ray is in the body's own frame.
fn ray_interval(body: Body, origin: vec3f, direction: vec3f, margin: f32) -> Interval {
    let safe = select(direction, vec3f(1e-12), abs(direction) < vec3f(1e-12));
    if body.shape == PLANE {
        let crossing = (margin - origin.y) / safe.y;
        let is_falling = safe.y < 0.0;
        return Interval(select(-NO_HIT, crossing, is_falling), select(crossing, NO_HIT, is_falling));
    }
    if body.shape == SPHERE {
        let nearest = -dot(origin, safe) / dot(safe, safe);
        let radius = body.half_size.x + margin;
        let aside = origin + nearest * safe;
        let squared = (radius * radius - dot(aside, aside)) / dot(safe, safe);
        let half_chord = select(-1.0, sqrt(max(squared, 0.0)), squared > 0.0);
        return Interval(nearest - half_chord, nearest + half_chord);
    }
    // The slab test.
    let faces = sign(safe) * (body.half_size + margin);
    let entries = (-faces - origin) / safe;
    let exits = (faces - origin) / safe;
    return Interval(max(entries.x, max(entries.y, entries.z)), min(exits.x, min(exits.y, exits.z)));
}

// A sphere cast: the first t from 0 up to `limit` at which the ray comes within a margin of the solid, or NO_HIT.
fn first_touch(index: u32, body: Body, origin: vec3f, direction: vec3f, margin: f32, limit: f32) -> f32 {
    let inside = ray_interval(body, origin, direction, margin);
    var t = max(inside.entry, 0.0);
    let end = min(inside.exit, limit);
    if t > end || body.shape != FIELD {
        return select(t, NO_HIT, t > end);
    }
    let tolerance = TOUCH_TOLERANCE * reach_of(body);
    for (var step = 0; step < MAX_SWEEP_STEPS && t <= end; step++) {
        let gap = input::bodies::field(index, origin + t * direction) - margin;
        if gap < tolerance {
            return t;
        }
        t += gap / max(length(direction), 1e-9);
    }
    return NO_HIT;
}
