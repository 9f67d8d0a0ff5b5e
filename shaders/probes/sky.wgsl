// Reads out a Sky, as the camera sees it.

import spume::camera::{camera, ray_through};

fn color(pixel: vec2u) -> vec4f {
    let ray = ray_through(camera(), (vec2f(pixel) + 0.5) / vec2f(engine::viewport()));
    return vec4f(input::value::radiance(normalize(ray), 0.0), 1.0);
}

fn display(value: vec3f) -> vec3f {
    return spume::view::display(value * scene::exposure());
}
