// Reads out Bodies.
import package::probes::dots::dot_at;

fn count() -> u32 {
    return input::value::count();
}

fn row(index: u32) -> array<f32, 10> {
    let it = input::value::body(index);
    let angles = degrees(vec3f(atan2(it.turn[0].z, it.turn[0].x), asin(clamp(it.turn[0].y, -1.0, 1.0)), atan2(-it.turn[2].y, it.turn[1].y)));
    return array(it.position.x, it.position.y, it.position.z, it.velocity.x, it.velocity.y, it.velocity.z, angles.x, angles.y, angles.z, f32(index));
}

fn color(pixel: vec2u) -> vec4f {
    return dot_at(pixel);
}

fn display(value: vec3f) -> vec3f {
    return value;
}
