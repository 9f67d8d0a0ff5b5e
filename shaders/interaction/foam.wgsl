// Ends a tick: makes foam where the ripples are steep or sharp and moving, and advects the old foam.
// `ripples.wgsl` lists what the textures hold.

import package::interaction::forcing::forcing_at;
import package::interaction::hulls::hull_foam;
import package::interaction::window::{SIZE, current_window, gradients_at, load_previous, load_wrapped, texel_size};
import spume::domain::texel_point;
import spume::math::{TICK_SECONDS, finite_or, finite_or_zero};

// The furthest that foam is carried in a tick, in texels.
const MAX_ADVECTION = 64.0;
// With `vessels`, a slope is taken over this many beams each way, and breaks when it is this much past `slope_threshold`.
const SLOPE_BEAMS = 0.5;
const BREAKING_SLOPE = 0.12;

// Semi-Lagrangian: what a map held last tick, as far upstream as the flow goes in a tick.
fn advected(map: texture_2d<f32>, texel: vec2i, flow: vec2f) -> vec4f {
    let upstream = clamp(-flow * TICK_SECONDS / texel_size(), vec2f(-MAX_ADVECTION), vec2f(MAX_ADVECTION));
    let first = texel + vec2i(floor(upstream));
    let t = fract(upstream);
    let low = mix(load_previous(map, first), load_previous(map, first + vec2i(1, 0)), t.x);
    let high = mix(load_previous(map, first + vec2i(0, 1)), load_previous(map, first + 1), t.x);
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

// From 0 to 1: how steep or sharp the ripples are.
@if(!vessels)
fn cresting(texel: vec2i, in: Inputs) -> f32 {
    let steep = saturate(in.slope_gain * (length(gradients_at(read::propagated, texel).slope) - in.slope_threshold));
    let sharp = saturate(in.curvature_gain * (curvature_at(texel) - in.curvature_threshold));
    return saturate(steep + sharp);
}

// The slope is taken over a width in metres, so that a finer window finds no more to break. A trough never does.
@if(vessels)
fn cresting(texel: vec2i, in: Inputs) -> f32 {
    let span = clamp(i32(round(SLOPE_BEAMS * read::soundings.widest / texel_size())), 1, SIZE / 8);
    let along_x = height_at(texel + vec2i(span, 0)) - height_at(texel - vec2i(span, 0));
    let along_z = height_at(texel + vec2i(0, span)) - height_at(texel - vec2i(0, span));
    let slope = length(vec2f(along_x, along_z)) / (2.0 * f32(span) * texel_size());
    return saturate(in.slope_gain * (slope - in.slope_threshold - BREAKING_SLOPE)) * f32(height_at(texel) > 0.0);
}

// What a tick does to a texel's foam.
struct FoamStep {
    // What there is after it, and what it adds.
    foam: f32,
    fresh: f32,
    // Both in m/s.
    flow: vec2f,
    vertical_velocity: f32,
}

fn foam_step(texel: vec2i) -> FoamStep {
    let p = texel_point(current_window(), texel);
    let in = inputs(p);
    let forcing = forcing_at(texel);
    let gradients = gradients_at(read::propagated, texel);
    let previous_height = load_wrapped(read::forced, texel).w;
    let vertical_velocity = (height_at(texel) - previous_height) / TICK_SECONDS;

    let breaking = cresting(texel, in) * saturate(abs(vertical_velocity) / max(input::full_speed(p), 1e-3));
    let made = finite_or((in.generation_rate * breaking + in.foam_source) * TICK_SECONDS + in.impact_gain * forcing.impact, 0.0);

    let flow = finite_or_zero(vec4f(in.advection * gradients.flow + in.flow, 0.0, 0.0)).xy;
    let old = advected(read::state, texel, flow).z * exp2(-TICK_SECONDS / max(in.foam_half_life, 1e-4));
    let fresh = select(made, max(made, hull_foam(texel) - old), hull_foam(texel) > 0.0);
    return FoamStep(saturate(old + fresh), fresh, flow, vertical_velocity);
}

@compute @workgroup_size(8, 8)
fn update_foam(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    let step = foam_step(texel);
    let state = vec4f(load_wrapped(read::propagated, texel).xy, step.foam, step.vertical_velocity);
    let is_wet = forcing_at(texel).attenuation > 0.0;
    textureStore(write::state, texel, f32(is_wet) * finite_or_zero(state));
}
