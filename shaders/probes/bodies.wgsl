// Reads out Bodies.
import package::bodies::rotation::angles_of;
import package::probes::dots::dot_at;

fn count() -> u32 {
    return input::value::count();
}

fn row(index: u32) -> array<f32, 10> {
    let it = input::value::body(index);
    let angles = angles_of(it.turn);
    return array(it.position.x, it.position.y, it.position.z, it.velocity.x, it.velocity.y, it.velocity.z, angles.x, angles.y, angles.z, f32(index));
}

fn color(pixel: vec2u) -> vec4f {
    return dot_at(pixel);
}

fn display(value: vec3f) -> vec3f {
    return value;
}
