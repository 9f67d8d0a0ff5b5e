// Reads out a Liquid.
import package::probes::dots::dot_at;

fn count() -> u32 {
    return input::value::count();
}

fn row(index: u32) -> array<f32, 6> {
    let it = input::value::particle(index);
    return array(it.position.x, it.position.y, it.position.z, it.velocity.x, it.velocity.y, it.velocity.z);
}

fn color(pixel: vec2u) -> vec4f {
    return dot_at(pixel);
}

fn display(value: vec3f) -> vec3f {
    return value;
}
