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
// Particles start to fade from the picture this far out.
const PICTURE_FADE_START = 0.65;
// The waves are filtered to this many texels. Less keeps sharper crests, which emit more, and aliases.
const FOOTPRINT_TEXELS = 1.5;
// Compression is measured in standard deviations of at least this, so that a gentle sea has no whitecaps.
const MIN_DEVIATION = 0.08;
// Of the texture `surface`.
const WATER_LAYER = 0u;
const SEA_STATE_LAYER = 1u;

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

fn window_size() -> f32 {
    return texel_size() * f32(SIZE);
}

// Particles are born round whatever is followed even on a tile, where `window` would stay at the origin.
@compute @workgroup_size(1)
fn move_window() {
    let corner = (unplaced_window().corner + round(followed() / texel_size())) * texel_size();
    textureStore(write::corner, vec2u(), vec4f(corner, 0.0, 0.0));
}

// In metres. It is kept in a texture, since the passes that move and draw particles are short of buffers under WebGPU.
fn window_corner() -> vec2f {
    return textureLoad(read::corner, vec2u(), 0).xy;
}

fn texel_center(texel: vec2i) -> vec2f {
    var from_corner = texel;
    if is_tiled() {
        let corner_texel = vec2i(round(window_corner() / texel_size())) + SIZE / 2;
        from_corner = wrap_or_clamp(unplaced_window(), texel - corner_texel);
    }
    return window_corner() + (vec2f(from_corner) + 0.5) * texel_size();
}

// From 0 to 1 across the window's textures. The corner is kept in metres, since every particle comes this way.
fn window_uv(position: vec2f) -> vec2f {
    if is_tiled() {
        return fract(position / window_size() + 0.5);
    }
    return (position - window_corner()) / window_size();
}

// 1 inside, falling to 0 at the edge.
fn window_fade(position: vec2f) -> f32 {
    return edge_fade(unplaced_window(), window_uv(position), FADE_START, 1.0);
}

// From 0 inside to 1 on the circle that fits the window, so that no corner shows. On a tile too, particles end there.
fn picture_fade(position: vec2f) -> f32 {
    return smoothstep(PICTURE_FADE_START, 1.0, length(2.0 * (position - window_corner()) / window_size() - 1.0));
}

fn window_texel(texel: vec2i) -> vec2i {
    return wrap_or_clamp(unplaced_window(), texel);
}

struct Water {
    velocity: vec3f,
    // Over the sea level from `load_water`, and world Y from `water_at`.
    height: f32,
}

struct SeaState {
    compression: f32,
    // The same, in standard deviations.
    deviations: f32,
    // In metres.
    significant_height: f32,
}

@compute @workgroup_size(8, 8)
fn store_surface(@builtin(global_invocation_id) id: vec3u) {
    let found = water_above(point_at(texel_center(vec2i(id.xy)), FOOTPRINT_TEXELS * texel_size()));
    let water = vec4f(input::waves::velocity(found.at_rest), found.water.displacement.y);
    textureStore(write::surface, id.xy, WATER_LAYER, finite_or_zero(water));

    let statistics = input::waves::statistics(found.at_rest);
    let deviations = compression(found.water) / max(sqrt(statistics.kept.compression), MIN_DEVIATION);
    let sea_state = vec4f(compression(found.water), deviations, 4.0 * sqrt(statistics.kept.height), 0.0);
    textureStore(write::surface, id.xy, SEA_STATE_LAYER, finite_or_zero(sea_state));
}

fn load_water(texel: vec2i) -> Water {
    let stored = textureLoad(read::surface, window_texel(texel), WATER_LAYER, 0);
    return Water(stored.xyz, stored.w);
}

fn load_sea_state(texel: vec2i) -> SeaState {
    let stored = textureLoad(read::surface, window_texel(texel), SEA_STATE_LAYER, 0);
    return SeaState(stored.x, stored.y, stored.z);
}

fn water_at(position: vec2f) -> Water {
    var stored: vec4f;
    if is_tiled() {
        stored = textureSampleLevel(read::surface, engine::repeat_sampler, window_uv(position), WATER_LAYER, 0.0);
    } else {
        stored = textureSampleLevel(read::surface, engine::clamp_sampler, window_uv(position), WATER_LAYER, 0.0);
    }
    return Water(stored.xyz, stored.w + scene::sea_level());
}
