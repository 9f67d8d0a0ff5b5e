// Interaction's outputs: the incoming waves with the ripples on top. Ripples are fixed to the world, as the bodies are.
//
// A tick runs `window.wgsl`, `forcing.wgsl` or `hulls.wgsl`, `ripples.wgsl`, `foam.wgsl` and `riders.wgsl`, in that order.

import package::filters::ageing::{Maturity, maturity_in};
import package::interaction::window::{current_window, gradients_at, load_wrapped, sponge_depth};
import package::storage::filtering::bilinear;
import spume::domain::{mip_level, outline, to_uv};
import spume::waves::{Statistics, Surface};

// The layers of `filtered`: (height, its slopes along X and Z, foam), and the velocity.
const SURFACE_LAYER = 0u;
const VELOCITY_LAYER = 1u;
// Ripples start to fade from view this far through the sponge. Less hides the window's edge better.
const FADE_START = 0.3;

// Copies the state into a texture that can be filtered.
@compute @workgroup_size(8, 8)
fn resolve_ripples(@builtin(global_invocation_id) id: vec3u) {
    let state = load_wrapped(read::state, vec2i(id.xy));
    let height = state.x;
    let foam = state.z;
    let vertical_velocity = state.w;
    let gradients = gradients_at(read::state, vec2i(id.xy));
    textureStore(write::filtered, id.xy, SURFACE_LAYER, vec4f(height, gradients.slope, foam));
    textureStore(write::filtered, id.xy, VELOCITY_LAYER, vec4f(gradients.flow.x, vertical_velocity, gradients.flow.y, 0.0));
}

fn window_weight(uv: vec2f) -> f32 {
    return 1.0 - smoothstep(FADE_START, 1.0, sponge_depth(uv));
}

fn sample_layer(position: vec2f, footprint: f32, layer: u32) -> vec4f {
    let uv = to_uv(current_window(), position);
    let weight = window_weight(uv);
    if weight == 0.0 {
        return vec4f();
    }
    return weight * textureSampleLevel(read::filtered, engine::repeat_sampler, uv, layer, mip_level(current_window(), footprint));
}

struct Ripples {
    height: f32,
    slope: vec2f,
    foam: f32,
}

fn ripples_at(position: vec2f, footprint: f32) -> Ripples {
    let texel = sample_layer(position, footprint, SURFACE_LAYER);
    return Ripples(texel.x, texel.yz, texel.w);
}

fn out_waves_surface(p: Point) -> Surface {
    var water = input::waves::surface(p);
    let ripples = ripples_at(p.rest + water.displacement.xz, p.footprint);
    water.displacement.y += ripples.height;
    // The chain rule, from slopes in the world to slopes at rest.
    water.along_x.y += dot(ripples.slope, water.along_x.xz + vec2f(1.0, 0.0));
    water.along_z.y += dot(ripples.slope, water.along_z.xz + vec2f(0.0, 1.0));
    return water;
}

fn out_waves_velocity(p: Point) -> vec3f {
    let position = p.rest + input::waves::surface(p).displacement.xz;
    return input::waves::velocity(p) + sample_layer(position, p.footprint, VELOCITY_LAYER).xyz;
}

fn out_waves_statistics(p: Point) -> Statistics {
    return input::waves::statistics(p);
}

fn out_waves_wind() -> vec2f {
    return input::waves::wind();
}

fn out_foam(p: Point) -> f32 {
    return ripples_at(p.world.xz, p.footprint).foam;
}

fn maturity_at(p: Point) -> Maturity {
    let uv = to_uv(current_window(), p.world.xz);
    let level = mip_level(current_window(), p.footprint);
    return maturity_in(window_weight(uv) * textureSampleLevel(read::filtered_maturity, engine::repeat_sampler, uv, level));
}

fn out_age(p: Point) -> f32 {
    return maturity_at(p).age;
}

fn out_thickness(p: Point) -> f32 {
    return maturity_at(p).thickness;
}

fn out_carried(p: Point) -> vec4f {
    let uv = to_uv(current_window(), p.world.xz);
    return window_weight(uv) * bilinear(read::offsets, uv, 0u, true);
}

fn out_height(p: Point) -> f32 {
    return ripples_at(p.world.xz, p.footprint).height;
}

fn out_normal(p: Point) -> vec3f {
    let slope = ripples_at(p.world.xz, p.footprint).slope;
    return normalize(vec3f(-slope.x, 1.0, -slope.y));
}

fn out_velocity(p: Point) -> vec2f {
    return sample_layer(p.world.xz, p.footprint, VELOCITY_LAYER).xz;
}

fn out_area(p: Point) -> vec4f {
    return outline(current_window());
}
