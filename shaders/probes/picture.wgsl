// Writes the picture of whatever is wired in, for a screen or as linear light.

import package::packing::HALF_MAX;
import package::probes::encoding::{drawn_pixel, finite_color, for_screen};
import spume::host::depth_at;

@compute @workgroup_size(16, 8)
fn store_drawn(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < engine::viewport()) {
        textureStore(write::drawn, id.xy, min(finite_color(id.xy), vec4f(HALF_MAX)));
    }
}

@if(is_enlarged)
fn color_at(at: vec2u) -> vec4f {
    return textureSampleLevel(read::drawn, engine::clamp_sampler, (vec2f(at) + 0.5) / vec2f(engine::step_size().xy), 0.0);
}

@if(!is_enlarged)
fn color_at(at: vec2u) -> vec4f {
    return finite_color(at);
}

@compute @workgroup_size(16, 8)
fn display(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < engine::step_size().xy) {
        textureStore(write::display, id.xy, for_screen(color_at(id.xy).rgb, id.xy));
    }
}

@compute @workgroup_size(16, 8)
fn linear(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < engine::step_size().xy) {
        textureStore(write::linear, id.xy, color_at(id.xy));
    }
}

@compute @workgroup_size(16, 8)
fn depth(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < engine::step_size().xy) {
        textureStore(write::depth, id.xy, vec4f(depth_at(probe::distance_ahead(drawn_pixel(id.xy)))));
    }
}
