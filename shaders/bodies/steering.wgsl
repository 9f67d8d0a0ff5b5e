// What a body's inputs ask of it, before the water has any say.
import package::bodies::model::motion::animated_now;
import package::bodies::rotation::angles_of;
import package::scene::clock::position_now;
import spume::math::{finite_or_zero, heading};

struct Steering {
    // Of its origin, now.
    position: vec3f,
    // Heading, pitch and roll, in degrees.
    angles: vec3f,
    // `position` is `untravelled + travel * seconds()`. A velocity is found from these two, since far from the origin
    // a tick's change of `position` is lost in its rounding.
    untravelled: vec3f,
    travel: vec3f,
    // 1 if a dynamic body is held to this track and heading, and 0 if it only starts there.
    is_steered: u32,
}

fn finite_vector(value: vec3f) -> vec3f {
    return finite_or_zero(vec4f(value, 0.0)).xyz;
}

fn steering() -> Steering {
    let travel = finite_vector(input::velocity());
    return with_animation(Steering(
        finite_vector(position_now(input::position(), input::velocity())),
        finite_vector(input::rotation()),
        finite_vector(input::position()),
        travel,
        u32(wired::position || wired::velocity || any(travel != vec3f())),
    ));
}

@if(!ANIMATED)
fn with_animation(asked: Steering) -> Steering {
    return asked;
}

// The inputs move a mesh's whole animation.
@if(ANIMATED)
fn with_animation(asked: Steering) -> Steering {
    let animated = animated_now();
    let offset = turn_of(asked.angles) * animated.offset;
    return Steering(asked.position + offset, angles_of(turn_of(asked.angles) * animated.turn), asked.untravelled + offset, asked.travel, 1u);
}

// Roll about the bow, then pitch the bow up, then head it from +X towards +Z.
fn turn_of(angles: vec3f) -> mat3x3f {
    let h = heading(angles.x);
    let p = heading(angles.y);
    let r = heading(angles.z);
    return mat3x3f(h.x, 0.0, h.y, 0.0, 1.0, 0.0, -h.y, 0.0, h.x) * mat3x3f(p.x, p.y, 0.0, -p.y, p.x, 0.0, 0.0, 0.0, 1.0)
        * mat3x3f(1.0, 0.0, 0.0, 0.0, r.x, r.y, 0.0, -r.y, r.x);
}
