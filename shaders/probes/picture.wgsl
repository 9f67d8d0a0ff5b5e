// Writes the picture of whatever is wired in, for a screen or as linear light.

import package::probes::encoding::{finite_color, for_screen};
import spume::host::depth_at;

@compute @workgroup_size(16, 8)
fn display(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < engine::viewport()) {
        textureStore(write::display, id.xy, for_screen(finite_color(id.xy).rgb, id.xy));
    }
}

@compute @workgroup_size(16, 8)
fn linear(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < engine::viewport()) {
        textureStore(write::linear, id.xy, finite_color(id.xy));
    }
}

@compute @workgroup_size(16, 8)
fn depth(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < engine::viewport()) {
        textureStore(write::depth, id.xy, vec4f(depth_at(probe::distance_ahead(id.xy))));
    }
}
