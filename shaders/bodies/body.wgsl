// Adds one body to a list. Each node copies the list, so that a long chain costs its reader one binding.
import package::bodies::model::paint::mesh_paint;
import package::bodies::model::rays::intersect_mesh;
import package::bodies::outline::{bounds, drawn_radius, own_field, own_hull, own_skin};
import package::bodies::pose::{origin, rates};
import package::bodies::wet_line::with_wet_line;
import spume::bodies::{Body, FIELD, Paint, TriangleHit};

const MOST: u32 = node::MOST;

@compute @workgroup_size(MOST)
fn join(@builtin(local_invocation_index) index: u32) {
    var body = Body();
    if index < input::bodies::count() {
        body = input::bodies::body(index);
    } else {
        body.position = read::pose.position;
        body.turn = read::pose.turn;
        body.shape = min(node::SHAPE, FIELD);
        body.velocity = rates().velocity;
        body.spin = rates().spin;
        body.friction = input::friction();
        body.bounciness = input::bounciness();
        body.half_size = bounds().half_size;
        body.middle = bounds().middle;
        body.drawn_radius = drawn_radius();
        body.is_visible = u32(input::visible());
        body.color = input::color().rgb;
        body = with_wet_line(body);
    }
    write::bodies[index] = body;
    if index == 0u {
        write::left_out = f32(input::bodies::count() >= MOST);
    }
}

fn out_bodies_count() -> u32 {
    return min(input::bodies::count() + 1u, MOST);
}

fn out_bodies_body(index: u32) -> Body {
    return read::bodies[index];
}

@if(SHAPE < 3)
fn out_bodies_field(index: u32, local: vec3f) -> f32 {
    return input::bodies::field(index, local);
}

@if(SHAPE >= 3)
fn out_bodies_field(index: u32, local: vec3f) -> f32 {
    if index == input::bodies::count() {
        return own_field(local);
    }
    return input::bodies::field(index, local);
}

@if(SHAPE < 3)
fn out_bodies_skin(index: u32, local: vec3f) -> vec4f {
    return input::bodies::skin(index, local);
}

@if(SHAPE >= 3)
fn out_bodies_skin(index: u32, local: vec3f) -> vec4f {
    if index == input::bodies::count() {
        return own_skin(local);
    }
    return input::bodies::skin(index, local);
}

@if(SHAPE != 3)
fn out_bodies_hull(index: u32, local: vec3f) -> f32 {
    return input::bodies::hull(index, local);
}

@if(SHAPE == 3)
fn out_bodies_hull(index: u32, local: vec3f) -> f32 {
    if index == input::bodies::count() {
        return own_hull(local);
    }
    return input::bodies::hull(index, local);
}

@if(SHAPE != 3)
fn out_bodies_intersect(index: u32, start: vec3f, direction: vec3f, limit: f32, takes_any: bool) -> TriangleHit {
    return input::bodies::intersect(index, start, direction, limit, takes_any);
}

@if(SHAPE == 3)
fn out_bodies_intersect(index: u32, start: vec3f, direction: vec3f, limit: f32, takes_any: bool) -> TriangleHit {
    if index == input::bodies::count() {
        return intersect_mesh(start, direction, limit, takes_any);
    }
    return input::bodies::intersect(index, start, direction, limit, takes_any);
}

@if(SHAPE != 3)
fn out_bodies_paint(index: u32, triangle: u32, local: vec3f, to_eye: vec3f, footprint: f32) -> Paint {
    return input::bodies::paint(index, triangle, local, to_eye, footprint);
}

@if(SHAPE == 3)
fn out_bodies_paint(index: u32, triangle: u32, local: vec3f, to_eye: vec3f, footprint: f32) -> Paint {
    if index == input::bodies::count() {
        return mesh_paint(triangle, local, to_eye, footprint);
    }
    return input::bodies::paint(index, triangle, local, to_eye, footprint);
}

fn out_position(p: Point) -> vec3f {
    return origin();
}
