// Scatter's stamp. It is drawn once into a texture, so that a copy costs one tap and has mip levels to filter it.

import package::maths::widths::{narrow, widen};
import package::packing::HALF_MAX;
import spume::math::finite_or_zero;

const SIZE: f32 = node::STAMP_SIZE;

@compute @workgroup_size(8, 8)
fn draw_stamp(@builtin(global_invocation_id) id: vec3u) {
    let from_middle = (vec2f(id.xy) + 0.5) / SIZE - 0.5;
    var texel = vec4f(saturate(1.0 - 4.0 * dot(from_middle, from_middle)));
    if wired::value {
        var p = point_at(from_middle * input::extent(), input::extent() / SIZE);
        // With no frame, patterns keep their own size and ignore the scene's tile.
        p.frame = mat2x2f();
        texel = finite_or_zero(widen(input::value(p)));
    }
    textureStore(write::stamp, id.xy, clamp(texel, vec4f(-HALF_MAX), vec4f(HALF_MAX)));
}

// `at` is measured from the middle of a copy that is `size` wide, and `blur` is the pixel's width along its two axes.
fn stamp_at(at: vec2f, size: vec2f, blur: vec2f) -> Any {
    let texels = SIZE * blur / size;
    let level = log2(max(max(texels.x, texels.y), 1.0));
    return narrow(textureSampleLevel(read::stamp, engine::clamp_sampler, at / size + 0.5, level));
}

fn stamp_mean() -> Any {
    return narrow(textureSampleLevel(read::stamp, engine::clamp_sampler, vec2f(0.5), log2(SIZE)));
}
