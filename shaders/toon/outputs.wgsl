// What the Toon Material hands on. It rasterises the same rings as the Material, and shades them in one pass.
import package::drawing::layers::layers_at;
import package::drawing::movement::movement_at;
import package::drawing::picture::{distance_shown, resolve, with_scene};
import package::drawing::splats::whitewater_at;
import package::drawing::view_ray::water_under;
import package::toon::lighting::level_lighting;
import package::underwater::lens::{is_under_water, waterline};

// Spray and foam are cut to an edge, like the rest, between these opacities. Lower makes them fatter.
const PARTICLE_EDGE_START = 0.3;
const PARTICLE_EDGE_END = 0.45;

fn out_view_pixel(at: vec2u) -> vec4f {
    let particles = whitewater_at(at);
    let white = input::light_foam_color(point_at(vec2f(), 0.0)).rgb * level_lighting();
    let bubbles = select(0.0, particles.bubbles, is_under_water(at));
    // The waterline on the lens is drawn as a line of foam.
    let opacity = max(max(particles.spray, particles.foam), max(bubbles, waterline(at)));
    let alpha = smoothstep(PARTICLE_EDGE_START, PARTICLE_EDGE_END, opacity);
    return vec4f(mix(with_scene(resolve(at), at), white, alpha), 1.0);
}

// A tone curve would shift the colours that were picked.
fn out_view_display(light: vec3f) -> vec3f {
    return light;
}

fn out_view_point(at: vec2u) -> Point {
    return water_under(at);
}

fn out_view_movement(at: vec2u) -> spume::view::Movement {
    return movement_at(at, 0.0, whitewater_at(at).spray);
}

fn out_view_layers(at: vec2u) -> spume::view::Layers {
    return layers_at(at);
}

fn out_view_distance(at: vec2u) -> f32 {
    return distance_shown(at);
}
