// Adds the bodies that a host feeds to a list. Like every body's node it copies the list, so a reader binds one buffer.
import spume::bodies::{BOX, Body, NO_HULL, Paint, SPHERE, TriangleHit};
import spume::host;

const MOST: u32 = node::MOST;
// Keeps a ratio of sizes finite. In metres.
const MIN_HALF_SIZE = 1e-4;

struct Entry {
    body: Body,
    // For a fed hull: how much larger than its template it is along each axis, and that template's index in `hulls`.
    scale: vec3f,
    hull: u32,
}

fn has_template(fed: host::HostBody) -> bool {
    return fed.hull < input::hulls::count();
}

// The template lends its shape and its paint. The host's pose is that of its origin, as a Mesh node's `position` is.
fn hull_entry(posed: Body, fed: host::HostBody) -> Entry {
    let original = input::hulls::body(fed.hull);
    var scale = vec3f(1.0);
    if any(fed.half_size != vec3f()) {
        let wanted = select(fed.half_size, fed.half_size.xxx, original.shape == SPHERE);
        scale = max(wanted, vec3f(MIN_HALF_SIZE)) / max(original.half_size, vec3f(MIN_HALF_SIZE));
    }
    var body = posed;
    body.shape = original.shape;
    body.half_size = scale * original.half_size;
    body.middle = scale * original.middle;
    body.drawn_radius = max(scale.x, max(scale.y, scale.z)) * original.drawn_radius;
    body.color = original.color;
    body.position += body.turn * body.middle;
    body.velocity += cross(body.spin, body.turn * body.middle);
    return Entry(body, scale, fed.hull);
}

fn fed_entry(fed: host::HostBody) -> Entry {
    var body = Body();
    body.position = fed.position;
    body.turn = fed.turn;
    // A hull with no template is left as its box.
    body.shape = min(fed.shape, BOX);
    body.velocity = fed.velocity;
    body.spin = fed.spin;
    body.friction = input::friction();
    body.bounciness = input::bounciness();
    body.half_size = select(fed.half_size, fed.half_size.xxx, fed.shape == SPHERE);
    body.drawn_radius = length(body.half_size);
    body.is_visible = u32(fed.is_visible);
    body.color = input::color().rgb;
    if fed.shape == host::HULL && has_template(fed) {
        return hull_entry(body, fed);
    }
    return Entry(body, vec3f(1.0), 0u);
}

@compute @workgroup_size(MOST)
fn join(@builtin(local_invocation_index) index: u32) {
    let earlier = input::bodies::count();
    var entry = Entry();
    if index < earlier {
        entry.body = input::bodies::body(index);
    } else if index - earlier < host::body_count() {
        entry = fed_entry(host::body(index - earlier));
    }
    write::entries[index] = entry;
    if index == 0u {
        write::left_out = f32(max(earlier + host::body_count(), MOST) - MOST);
        write::unknown_hulls = f32(count_unknown_hulls());
    }
}

fn count_unknown_hulls() -> u32 {
    var count = 0u;
    for (var index = 0u; index < min(host::body_count(), MOST); index++) {
        let fed = host::body(index);
        count += u32(fed.shape == host::HULL && !has_template(fed));
    }
    return count;
}

fn out_bodies_count() -> u32 {
    return min(input::bodies::count() + host::body_count(), MOST);
}

fn out_bodies_body(index: u32) -> Body {
    return read::entries[index].body;
}

// A stretched field overstates distances, so they are scaled by its least stretch.
fn least_scale(index: u32) -> f32 {
    let scale = read::entries[index].scale;
    return min(scale.x, min(scale.y, scale.z));
}

fn out_bodies_field(index: u32, local: vec3f) -> f32 {
    if index < input::bodies::count() {
        return input::bodies::field(index, local);
    }
    return input::hulls::field(read::entries[index].hull, local / read::entries[index].scale) * least_scale(index);
}

fn out_bodies_skin(index: u32, local: vec3f) -> vec4f {
    if index < input::bodies::count() {
        return input::bodies::skin(index, local);
    }
    let skin = input::hulls::skin(read::entries[index].hull, local / read::entries[index].scale);
    return vec4f(skin.rgb, skin.a * least_scale(index));
}

fn out_bodies_hull(index: u32, local: vec3f) -> f32 {
    if index < input::bodies::count() {
        return input::bodies::hull(index, local);
    }
    let distance = input::hulls::hull(read::entries[index].hull, local / read::entries[index].scale);
    return select(distance * least_scale(index), NO_HULL, distance == NO_HULL);
}

fn out_bodies_intersect(index: u32, origin: vec3f, direction: vec3f, limit: f32, takes_any: bool) -> TriangleHit {
    if index < input::bodies::count() {
        return input::bodies::intersect(index, origin, direction, limit, takes_any);
    }
    let scale = read::entries[index].scale;
    return input::hulls::intersect(read::entries[index].hull, origin / scale, direction / scale, limit, takes_any);
}

fn out_bodies_paint(index: u32, triangle: u32, local: vec3f, to_eye: vec3f, footprint: f32) -> Paint {
    if index < input::bodies::count() {
        return input::bodies::paint(index, triangle, local, to_eye, footprint);
    }
    let scale = read::entries[index].scale;
    var paint = input::hulls::paint(read::entries[index].hull, triangle, local / scale, normalize(to_eye / scale), footprint / least_scale(index));
    paint.normal = normalize(paint.normal / scale);
    paint.face_normal = normalize(paint.face_normal / scale);
    paint.bulge *= least_scale(index);
    return paint;
}
