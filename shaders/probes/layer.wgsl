// Writes what a compositor needs to know of each pixel, four numbers at a time.
import spume::math::finite_or_zero;

@if(layer == layer::geometry)
fn channels_at(pixel: vec2u) -> vec4f {
    let layers = probe::layers(pixel);
    return vec4f(layers.normal, layers.range);
}

@if(layer == layer::velocity)
fn channels_at(pixel: vec2u) -> vec4f {
    return vec4f(probe::movement(pixel).velocity, 0.0);
}

@if(layer == layer::coverages)
fn channels_at(pixel: vec2u) -> vec4f {
    let layers = probe::layers(pixel);
    return saturate(vec4f(layers.foam, layers.spray, layers.water, layers.bodies));
}

@compute @workgroup_size(16, 8)
fn store_layer(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < engine::viewport()) {
        textureStore(write::layer, id.xy, finite_or_zero(channels_at(id.xy)));
    }
}
