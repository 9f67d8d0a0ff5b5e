// The waves, stored over a window so that a million particles need not each search them.
import package::bodies::follow::followed;
import package::waves::above::water_above;
import spume::math::finite_or_zero;
import spume::waves::compression;

const SIZE: i32 = input::resolution;

fn texel_size() -> f32 {
    return input::size() / f32(SIZE);
}

// In whole texels, so that the sources do not crawl.
@compute @workgroup_size(1)
fn place_window() {
    write::corner = (round(followed() / texel_size()) - f32(SIZE / 2)) * texel_size();
}

fn centre_of(texel: vec2i) -> vec2f {
    return read::corner + (vec2f(texel) + 0.5) * texel_size();
}

// From 0 to 1 across the window.
fn coordinates_of(place: vec2f) -> vec2f {
    return (place - read::corner) / input::size();
}

// 1 inside, falling to 0 at the edge.
fn weight_at(place: vec2f) -> f32 {
    let out = abs(2.0 * coordinates_of(place) - 1.0);
    return 1.0 - smoothstep(0.7, 1.0, max(out.x, out.y));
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
    return textureLoad(read::surface, clamp(texel, vec2i(), vec2i(SIZE - 1)), layer, 0);
}

// The water's velocity, and world Y of its surface.
fn water_at(place: vec2f) -> vec4f {
    return textureSampleLevel(read::surface, engine::clamp_sampler, coordinates_of(place), 0, 0.0) + vec4f(0.0, 0.0, 0.0, scene::sea_level());
}
