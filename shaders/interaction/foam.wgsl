// Ends a tick: makes foam where the ripples are steep or sharp and moving, and advects the old foam.
// `ripples.wgsl` lists what the textures hold.

import package::interaction::forcing::forcing_at;
import package::interaction::window::{current_window, gradients_at, load_previous, load_wrapped, texel_size};
import spume::domain::texel_point;
import spume::math::{TICK_SECONDS, finite_or, finite_or_zero};

// The furthest that foam is carried in a tick, in texels.
const MAX_ADVECTION = 64.0;

fn previous_foam(texel: vec2i) -> f32 {
    return load_previous(read::state, texel).z;
}

// Semi-Lagrangian: last tick's foam, from as far upstream as the flow goes in a tick.
fn advected_foam(texel: vec2i, flow: vec2f) -> f32 {
    let upstream = clamp(-flow * TICK_SECONDS / texel_size(), vec2f(-MAX_ADVECTION), vec2f(MAX_ADVECTION));
    let first = texel + vec2i(floor(upstream));
    let t = fract(upstream);
    let low = mix(previous_foam(first), previous_foam(first + vec2i(1, 0)), t.x);
    let high = mix(previous_foam(first + vec2i(0, 1)), previous_foam(first + 1), t.x);
    return mix(low, high, t.y);
}

fn height_at(texel: vec2i) -> f32 {
    return load_wrapped(read::propagated, texel).x;
}

// Minus the Laplacian of the height, in 1/m: positive on crests.
fn curvature_at(texel: vec2i) -> f32 {
    let neighbours = height_at(texel + vec2i(1, 0)) + height_at(texel - vec2i(1, 0))
        + height_at(texel + vec2i(0, 1)) + height_at(texel - vec2i(0, 1));
    return (4.0 * height_at(texel) - neighbours) / (texel_size() * texel_size());
}

@compute @workgroup_size(8, 8)
fn update_foam(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    let p = texel_point(current_window(), texel);
    let in = inputs(p);
    let forcing = forcing_at(texel);
    let gradients = gradients_at(read::propagated, texel);
    let previous_height = load_wrapped(read::forced, texel).w;
    let vertical_velocity = (height_at(texel) - previous_height) / TICK_SECONDS;

    let steep = saturate(in.slope_gain * (length(gradients.slope) - in.slope_threshold));
    let sharp = saturate(in.curvature_gain * (curvature_at(texel) - in.curvature_threshold));
    let breaking = saturate(steep + sharp) * saturate(abs(vertical_velocity) / max(input::full_speed(p), 1e-3));
    let fresh = finite_or((in.generation_rate * breaking + in.foam_source) * TICK_SECONDS + in.impact_gain * forcing.impact, 0.0);

    let flow = finite_or_zero(vec4f(in.advection * gradients.flow + in.flow, 0.0, 0.0)).xy;
    let old = advected_foam(texel, flow) * exp2(-TICK_SECONDS / max(in.foam_half_life, 1e-4));

    let state = vec4f(load_wrapped(read::propagated, texel).xy, saturate(old + fresh), vertical_velocity);
    let is_wet = forcing.attenuation > 0.0;
    textureStore(write::state, texel, f32(is_wet) * finite_or_zero(state));
}
