// Continuous collision detection: moves a particle through one step among the bodies. Its path is swept in each body's
// own frame, from the body's old pose to its new, so nothing is too thin or too fast to be hit.
import package::bodies::shapes::{NO_HIT, first_touch, reach_of, solid_distance, solid_normal, to_local, velocity_at};
import spume::bodies::{Body, PLANE};

// A particle is left this far clear, in metres, so that rounding can't put it back inside.
const CONTACT_OFFSET = 2e-4;
// The friction that stickiness adds, so that a particle clings even to a body with none.
const STICKY_FRICTION = 0.01;

struct Moved {
    position: vec3f,
    velocity: vec3f,
    has_touched: bool,
}

// The body as it was some seconds before now (Rodrigues' formula).
fn earlier(body: Body, seconds: f32) -> Body {
    var then = body;
    then.position -= body.velocity * seconds;
    let rate = length(body.spin);
    if rate > 1e-6 {
        let axis = body.spin / rate;
        let crossing = mat3x3f(0.0, axis.z, -axis.y, -axis.z, 0.0, axis.x, axis.y, -axis.x, 0.0);
        let angle = rate * seconds;
        then.turn = body.turn + (crossing * -sin(angle) + crossing * crossing * (1.0 - cos(angle))) * body.turn;
    }
    return then;
}

// Coulomb friction, which stickiness raises without bound.
fn rebound(relative: vec3f, normal: vec3f, body: Body, stickiness: f32) -> vec3f {
    let closing = max(-dot(relative, normal), 0.0);
    let bounce = body.bounciness * (1.0 - stickiness) * closing;
    let sliding = relative - dot(relative, normal) * normal;
    let grip = (body.friction + STICKY_FRICTION * stickiness) / max(1.0 - stickiness, 1e-9) * (closing + bounce);
    return sliding * saturate(1.0 - grip / max(length(sliding), 1e-9)) + (max(dot(relative, normal), 0.0) + bounce) * normal;
}

// Whether a body has stayed over `metres` from a position for the last `seconds`.
fn is_clear_of(body: Body, position: vec3f, metres: f32, seconds: f32) -> bool {
    let is_still_plane = body.shape == PLANE && all(body.spin == vec3f());
    let to_bounds = distance(position, body.position) - reach_of(body);
    return select(to_bounds, dot(position - body.position, body.turn[1]), is_still_plane) > metres + length(body.velocity) * seconds;
}

// A broad phase for several steps at once: the first of the bodies that are not clear, and the one after the last.
fn bodies_near(position: vec3f, metres: f32, seconds: f32) -> vec2u {
    var near = vec2u(input::bodies::count(), 0u);
    for (var index = 0u; index < input::bodies::count(); index++) {
        if !is_clear_of(input::bodies::body(index), position, metres, seconds) {
            near = vec2u(min(near.x, index), index + 1u);
        }
    }
    return near;
}

fn all_bodies() -> vec2u {
    return vec2u(0u, input::bodies::count());
}

// `ago` holds how long before now the step starts and ends. Only the bodies `near` are tried, until one is touched.
fn collide(start: vec3f, end: vec3f, velocity: vec3f, ago: vec2f, radius: f32, stickiness: f32, near: vec2u) -> Moved {
    var moved = Moved(end, velocity, false);
    for (var index = near.x; index < select(near.y, input::bodies::count(), moved.has_touched); index++) {
        let body = input::bodies::body(index);
        if is_clear_of(body, start, radius + distance(start, moved.position), ago.x) {
            continue;
        }
        let after = earlier(body, ago.y);
        let first = to_local(earlier(body, ago.x), start);
        let motion = to_local(after, moved.position) - first;
        let t = first_touch(index, body, first, motion, radius, 1.0);
        if t == NO_HIT {
            continue;
        }
        let touch = first + t * motion;
        let normal = solid_normal(index, body, touch);
        // What is left of the step slides along the surface.
        let slide = (1.0 - t) * (motion - min(dot(motion, normal), 0.0) * normal);
        let penetration = max(radius - solid_distance(index, body, touch), 0.0) + CONTACT_OFFSET;
        let contact = after.position + after.turn * (touch + penetration * normal);
        let carried = velocity_at(after, contact);
        let relative = moved.velocity - carried;
        let leaving = rebound(relative, after.turn * normal, body, stickiness);
        let kept = saturate(length(leaving) / max(length(cross(relative, after.turn * normal)), 1e-9));
        moved = Moved(contact + after.turn * slide * kept, carried + leaving, true);
    }
    return moved;
}
