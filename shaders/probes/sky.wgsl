// Reads out a Sky, as the camera would see it over a dim mirror.

import spume::camera::{camera, ray_through};

fn color(pixel: vec2u) -> vec4f {
    let ray = ray_through(camera(), (vec2f(pixel) + 0.5) / vec2f(engine::viewport()));
    let above = normalize(vec3f(ray.x, abs(ray.y), ray.z));
    return vec4f(input::value::radiance(above, 0.0) * select(1.0, 0.4, ray.y < 0.0), 1.0);
}

fn display(value: vec3f) -> vec3f {
    return spume::view::display(value * scene::exposure());
}
