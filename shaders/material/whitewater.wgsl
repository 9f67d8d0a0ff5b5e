// Lights the particles that have been summed in front of a pixel.
import package::drawing::splats::whitewater_at;
import package::material::light::daylight;
import package::sky::atmosphere::forward_scattering;
import spume::camera::{camera, ray_through};

fn with_whitewater(behind: vec3f, pixel: vec2u) -> vec3f {
    let hidden = whitewater_at(pixel);
    if all(hidden == vec3f()) || input::show != input::show::shaded {
        return behind;
    }
    let light = read::light;
    let white = daylight(light) + 0.5 * light.ambient;
    let direction = normalize(ray_through(camera(), (vec2f(pixel) + 0.5) / vec2f(engine::viewport())));
    // A heap is brighter on the side from which the sky lights it, which makes foam rough and gives spray form.
    let heaped = hidden - whitewater_at(pixel - vec2u(0u, min(pixel.y, 2u)));
    let bubbles = white * vec3f(0.62, 0.85, 0.88);
    let foam = white * (0.86 + 0.3 * heaped.y);
    let spray = white * (0.85 + 0.2 * heaped.x) + 0.4 * light.sun.irradiance * forward_scattering(dot(direction, light.sun.direction), 0.6);
    return mix(mix(mix(behind, bubbles, 0.8 * hidden.z), foam, hidden.y), spray, hidden.x);
}
