// Reads out a View.

fn color(pixel: vec2u) -> vec4f {
    return input::value::pixel(pixel);
}

fn display(value: vec3f) -> vec3f {
    return input::value::display(value * scene::exposure());
}

fn distance_ahead(pixel: vec2u) -> f32 {
    return input::value::distance(pixel);
}

fn movement(pixel: vec2u) -> spume::view::Movement {
    return input::value::movement(pixel);
}

fn layers(pixel: vec2u) -> spume::view::Layers {
    return input::value::layers(pixel);
}
