// The animation in a mesh's file: a pose for each tick, as two rows that are a translation and a quaternion.
import package::axes::from_file;
import package::bodies::model::layout::{floats_in, to_model};
import spume::math::TICK_SECONDS;

struct Animated {
    // Where the model's origin has gone, in metres.
    offset: vec3f,
    turn: mat3x3f,
}

fn rotate(quaternion: vec4f, direction: vec3f) -> vec3f {
    return direction + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, direction) + quaternion.w * direction);
}

fn animated_now() -> Animated {
    let last = max(read::model[5].z, 1u) - 1u;
    var ticks = clamp(seconds() / TICK_SECONDS, 0.0, f32(last));
    if input::animation == input::animation::repeat {
        ticks = f32(last) * cycle(1.0 / (TICK_SECONDS * f32(max(last, 1u))));
    }
    var translation = vec3f();
    var quaternion = vec4f(0.0, 0.0, 0.0, 1.0);
    if read::model[5].z > 0u {
        let from_row = read::model[5].y + 2u * min(u32(ticks), last);
        let to_row = read::model[5].y + 2u * min(u32(ticks) + 1u, last);
        translation = mix(floats_in(from_row).xyz, floats_in(to_row).xyz, fract(ticks));
        // A quaternion and its negative are one rotation.
        let nearer_way = select(-1.0, 1.0, dot(floats_in(from_row + 1u), floats_in(to_row + 1u)) >= 0.0);
        quaternion = normalize(mix(floats_in(from_row + 1u), nearer_way * floats_in(to_row + 1u), fract(ticks)));
    }
    let turn = mat3x3f(
        from_file(rotate(quaternion, to_model(vec3f(1.0, 0.0, 0.0)))),
        from_file(rotate(quaternion, to_model(vec3f(0.0, 1.0, 0.0)))),
        from_file(rotate(quaternion, to_model(vec3f(0.0, 0.0, 1.0)))),
    );
    return Animated(input::scale() * from_file(translation), turn);
}
