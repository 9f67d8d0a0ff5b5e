// Writes the picture of whatever is wired in, for a screen or as linear light.

import spume::host::depth_at;
import spume::math::{finite_or_zero, hash_cell, unit_float};

fn finite_color(at: vec2u) -> vec4f {
    return vec4f(finite_or_zero(probe::color(at)).rgb, 1.0);
}

// IEC 61966-2-1.
fn to_srgb(linear: vec3f) -> vec3f {
    let c = saturate(linear);
    return select(1.055 * pow(c, vec3f(1.0 / 2.4)) - 0.055, 12.92 * c, c <= vec3f(0.0031308));
}

@compute @workgroup_size(16, 8)
fn display(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= engine::viewport()) {
        return;
    }
    let color = probe::display(finite_color(id.xy).rgb);
    // Under one step of noise breaks up the bands in the sky.
    let dither = (unit_float(hash_cell(vec2i(id.xy), 0u)) - 0.5) * 0.98 / 255.0;
    textureStore(write::display, id.xy, vec4f(to_srgb(color) + dither, 1.0));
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
