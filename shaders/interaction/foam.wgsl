// Ends a tick: makes foam where the ripples are steep or sharp and moving, and carries the old along.
import package::interaction::window::{current_window, last_tick, texel_size, wrapped};
import spume::domain::texel_point;
import spume::math::{TICK_SECONDS, finite_or_zero};

// The changes of a map's first two channels for each metre along X, and along Z.
fn slopes(map: texture_2d<f32>, texel: vec2i) -> mat2x2f {
    let along_x = wrapped(map, texel + vec2i(1, 0)) - wrapped(map, texel - vec2i(1, 0));
    let along_z = wrapped(map, texel + vec2i(0, 1)) - wrapped(map, texel - vec2i(0, 1));
    return transpose(mat2x2f(along_x.xy, along_z.xy)) * (0.5 / texel_size());
}

fn foam_upstream(texel: vec2i, flow: vec2f) -> f32 {
    let back = clamp(-flow * TICK_SECONDS / texel_size(), vec2f(-64.0), vec2f(64.0));
    let first = texel + vec2i(floor(back));
    let t = fract(back);
    let low = mix(last_tick(read::state, first).z, last_tick(read::state, first + vec2i(1, 0)).z, t.x);
    let high = mix(last_tick(read::state, first + vec2i(0, 1)).z, last_tick(read::state, first + 1).z, t.x);
    return mix(low, high, t.y);
}

@compute @workgroup_size(8, 8)
fn settle(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    let p = texel_point(current_window(), texel);
    let in = inputs(p);
    let pressed = wrapped(read::pressed, texel);
    let is_wet = f32(pressed.z > 0.0);
    let here = wrapped(read::moved, texel).xy;
    let rising = (here.x - wrapped(read::pushed, texel).w) / TICK_SECONDS;
    let rise = slopes(read::moved, texel);
    let round = wrapped(read::moved, texel + vec2i(1, 0)).x + wrapped(read::moved, texel - vec2i(1, 0)).x
        + wrapped(read::moved, texel + vec2i(0, 1)).x + wrapped(read::moved, texel - vec2i(0, 1)).x;
    let curvature = (4.0 * here.x - round) / (texel_size() * texel_size());

    let steep = saturate(in.slope_gain * (length(rise[0]) - in.slope_threshold));
    let sharp = saturate(in.curvature_gain * (curvature - in.curvature_threshold));
    let breaking = saturate(steep + sharp) * saturate(abs(rising) / max(input::full_speed(p), 1e-3));
    let flow = finite_or_zero(vec4f(in.advection * rise[1] + in.flow, 0.0, 0.0)).xy;
    let old = foam_upstream(texel, flow) * exp2(-TICK_SECONDS / max(in.foam_half_life, 1e-4));
    let made = finite_or_zero(vec4f((in.generation_rate * breaking + in.foam_source) * TICK_SECONDS + in.impact_gain * pressed.y)).x;
    textureStore(write::state, texel, is_wet * finite_or_zero(vec4f(here, saturate(old + made), rising)));
}

@compute @workgroup_size(8, 8)
fn publish(@builtin(global_invocation_id) id: vec3u) {
    let here = wrapped(read::state, vec2i(id.xy));
    let rise = slopes(read::state, vec2i(id.xy));
    textureStore(write::shown, id.xy, 0, vec4f(here.x, rise[0], here.z));
    textureStore(write::shown, id.xy, 1, vec4f(rise[1].x, here.w, rise[1].y, 0.0));
}
