// The waves, stored over a window so that a million particles need not each search them.
//
// With the scene's tile set, the window is that tile, and wraps. Each texel then keeps to the same water
// wherever the window goes, and stands for the repeat of it that lies inside the window.
import package::bodies::follow::followed;
import package::waves::above::water_above;
import spume::domain::{Domain, edge_fade, window, wrap_or_clamp};
import spume::math::finite_or_zero;
import spume::waves::compression;

const SIZE: i32 = input::resolution;
// Emission and the tint start to fade this far from the window's centre to its edge.
const FADE_START = 0.7;

// The window round the origin. Its texel size and its wrapping are those of the window anywhere.
fn unplaced_window() -> Domain {
    return window(vec2f(), vec2f(input::size()), vec2i(SIZE));
}

fn is_tiled() -> bool {
    return unplaced_window().repeats != 0u;
}

fn texel_size() -> f32 {
    return unplaced_window().texel_size.x;
}

fn window_side() -> f32 {
    return texel_size() * f32(SIZE);
}

// Particles are born round whatever is followed even on a tile, where `window` would stay at the origin.
@compute @workgroup_size(1)
fn place_window() {
    write::corner = (unplaced_window().corner + round(followed() / texel_size())) * texel_size();
}

fn centre_of(texel: vec2i) -> vec2f {
    var from_corner = texel;
    if is_tiled() {
        let corner_texel = vec2i(round(read::corner / texel_size())) + SIZE / 2;
        from_corner = wrap_or_clamp(unplaced_window(), texel - corner_texel);
    }
    return read::corner + (vec2f(from_corner) + 0.5) * texel_size();
}

// From 0 to 1 across the window's textures. The corner is kept in metres, since every particle comes this way.
fn coordinates_of(place: vec2f) -> vec2f {
    if is_tiled() {
        return fract(place / window_side() + 0.5);
    }
    return (place - read::corner) / window_side();
}

// 1 inside, falling to 0 at the edge.
fn weight_at(place: vec2f) -> f32 {
    return edge_fade(unplaced_window(), coordinates_of(place), FADE_START, 1.0);
}

fn texel_inside(texel: vec2i) -> vec2i {
    return wrap_or_clamp(unplaced_window(), texel);
}

// Layer 0 is the velocity and the height over the sea level. Layer 1 is the compression, the same in
// deviations, and the sea's significant height.
@compute @workgroup_size(8, 8)
fn store_surface(@builtin(global_invocation_id) id: vec3u) {
    let found = water_above(point_at(centre_of(vec2i(id.xy)), 1.5 * texel_size()));
    let statistics = input::waves::statistics(found.at_rest);
    let pinched = compression(found.water);
    let deviations = pinched / max(sqrt(statistics.kept.compression), 0.08);
    textureStore(write::surface, id.xy, 0, finite_or_zero(vec4f(input::waves::velocity(found.at_rest), found.water.displacement.y)));
    textureStore(write::surface, id.xy, 1, finite_or_zero(vec4f(pinched, deviations, 4.0 * sqrt(statistics.kept.height), 0.0)));
}

fn stored(texel: vec2i, layer: u32) -> vec4f {
    return textureLoad(read::surface, texel_inside(texel), layer, 0);
}

// The water's velocity, and world Y of its surface.
fn water_at(place: vec2f) -> vec4f {
    let to_world = vec4f(0.0, 0.0, 0.0, scene::sea_level());
    if is_tiled() {
        return textureSampleLevel(read::surface, engine::repeat_sampler, coordinates_of(place), 0, 0.0) + to_world;
    }
    return textureSampleLevel(read::surface, engine::clamp_sampler, coordinates_of(place), 0, 0.0) + to_world;
}
