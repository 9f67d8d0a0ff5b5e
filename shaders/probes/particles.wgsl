// Reads out Particles.
import package::probes::dots::dot_at;

fn count() -> u32 {
    return input::value::count();
}

fn row(index: u32) -> array<f32, 10> {
    let it = input::value::particle(index);
    return array(it.position.x, it.position.y, it.position.z, it.velocity.x, it.velocity.y, it.velocity.z, f32(it.tier), it.size, it.age, f32(it.id & 0xffffffu));
}

fn color(pixel: vec2u) -> vec4f {
    return dot_at(pixel);
}

fn display(value: vec3f) -> vec3f {
    return value;
}
