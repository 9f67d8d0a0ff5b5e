// Reads out Potentials.
import package::probes::dots::dot_at;

fn count() -> u32 {
    return input::value::count();
}

fn row(index: u32) -> array<f32, 9> {
    let it = input::value::potential(index);
    return array(it.position.x, it.position.y, it.position.z, it.neighbours, it.trapped_air, it.wave_crest, it.rates.x, it.rates.y, f32(index));
}

fn color(pixel: vec2u) -> vec4f {
    return dot_at(pixel);
}

fn display(value: vec3f) -> vec3f {
    return value;
}
