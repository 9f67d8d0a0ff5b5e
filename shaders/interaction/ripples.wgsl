// Moves each wavelength on at its own speed, in the frequency domain, as Tessendorf's eWave does.
//
// Linear deep-water waves of height h (m) and velocity potential φ (m²/s), under a pressure head p (m), obey
//   ∂h/∂t = k φ,   ∂φ/∂t = -g (h + p)
// So h + p and φ turn into one another at ω = √(gk). The textures hold
//   state:       (h, φ, foam, ∂h/∂t)
//   forced:      (h + p, φ, p, last tick's h), before the transform
//   propagated:  (h, φ), after it

import package::interaction::forcing::{blurred_pressure, forcing_at};
import package::interaction::hulls::hull_lift;
import package::interaction::window::{SIZE, load_previous, window_size};
import spume::fft::{WORKGROUP_SIZE, inverse_fft, line_index, point_indices};
import spume::math::{GRAVITY, TAU, TICK_SECONDS};

// The rate, in 1/s, at which the shortest ripples die. It falls with the fourth power of their length. Less leaves
// noise at the scale of a texel.
const HYPERVISCOSITY = 12.0;

fn spectrum_index(x: u32, z: u32) -> u32 {
    return x * u32(SIZE) + z;
}

// The water starts in balance with what presses on it, so a body at rest makes no splash.
@compute @workgroup_size(8, 8)
fn init_ripples(@builtin(global_invocation_id) id: vec3u) {
    textureStore(write::state, id.xy, vec4f(-blurred_pressure(vec2i(id.xy)), 0.0, 0.0, 0.0));
}

@compute @workgroup_size(8, 8)
fn apply_forcing(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    let previous = load_previous(read::state, texel);
    let height = previous.x;
    let potential = previous.y;
    let attenuation = forcing_at(texel).attenuation;
    let pressure = blurred_pressure(texel) * f32(attenuation > 0.0);
    let head = height + hull_lift(texel) + pressure;
    textureStore(write::forced, texel, vec4f(attenuation * head, attenuation * potential, pressure, height));
}

// h + p and φ, each as a complex number.
fn load_forced(x: u32, z: u32) -> vec4f {
    let forced = textureLoad(read::forced, vec2u(x, z), 0);
    return vec4f(forced.x, 0.0, forced.y, 0.0);
}

// The fields are real, so their forward transform is the conjugate of their inverse one. `propagate` takes that conjugate
// once, for both axes.
@compute @workgroup_size(WORKGROUP_SIZE)
fn forward_rows(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
    let z = line_index(group.x, invocation);
    let x = point_indices(invocation);
    let points = mat4x4f(load_forced(x[0], z), load_forced(x[1], z), load_forced(x[2], z), load_forced(x[3], z));
    let row = inverse_fft(points, invocation);
    write::spectrum[spectrum_index(x[0], z)] = row[0];
    write::spectrum[spectrum_index(x[1], z)] = row[1];
    write::spectrum[spectrum_index(x[2], z)] = row[2];
    write::spectrum[spectrum_index(x[3], z)] = row[3];
}

// One mode, a tick later.
fn propagate(conjugate: vec4f, x: u32, z: u32) -> vec4f {
    let mode = conjugate * vec4f(1.0, -1.0, 1.0, -1.0) / f32(SIZE * SIZE);
    let height = mode.xy;
    let potential = mode.zw;
    let waves_across = length(vec2f(min(vec2u(x, z), u32(SIZE) - vec2u(x, z))));
    let omega = sqrt(GRAVITY * TAU * max(waves_across, 1e-8) / window_size());
    let quarter_turn_later = vec4f(potential * omega / GRAVITY, -height * GRAVITY / omega);
    // The cosine and the sine both come from a series for the tangent of half the angle, since a GPU's own sine is too
    // coarse for so small an angle.
    let angle = omega * TICK_SECONDS;
    let t = 0.5 * angle * (1.0 + angle * angle / 12.0);
    let rotated = (mode * (1.0 - t * t) + quarter_turn_later * 2.0 * t) / (1.0 + t * t);
    // (k / the Nyquist limit)².
    let fineness = waves_across * waves_across * 4.0 / f32(SIZE * SIZE);
    return rotated * exp(-HYPERVISCOSITY * fineness * fineness * TICK_SECONDS);
}

// Finishes the forward transform and begins the inverse one, so the full spectrum is never stored.
@compute @workgroup_size(WORKGROUP_SIZE)
fn propagate_columns(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
    let x = line_index(group.x, invocation);
    let z = point_indices(invocation);
    let at = spectrum_index(x, 0u) + z;
    let points = mat4x4f(write::spectrum[at[0]], write::spectrum[at[1]], write::spectrum[at[2]], write::spectrum[at[3]]);
    let modes = inverse_fft(points, invocation);
    let later = mat4x4f(
        propagate(modes[0], x, z[0]),
        propagate(modes[1], x, z[1]),
        propagate(modes[2], x, z[2]),
        propagate(modes[3], x, z[3]),
    );
    let column = inverse_fft(later, invocation);
    write::spectrum[at[0]] = column[0];
    write::spectrum[at[1]] = column[1];
    write::spectrum[at[2]] = column[2];
    write::spectrum[at[3]] = column[3];
}

fn store_propagated(texel: vec2u, transformed: vec4f) {
    let pressure = textureLoad(read::forced, texel, 0).z;
    let height = transformed.x - pressure;
    let potential = transformed.z;
    textureStore(write::propagated, texel, vec4f(height, potential, 0.0, 0.0));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn inverse_rows(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
    let z = line_index(group.x, invocation);
    let x = point_indices(invocation);
    let at = x * u32(SIZE) + z;
    let points = mat4x4f(read::spectrum[at[0]], read::spectrum[at[1]], read::spectrum[at[2]], read::spectrum[at[3]]);
    let row = inverse_fft(points, invocation);
    store_propagated(vec2u(x[0], z), row[0]);
    store_propagated(vec2u(x[1], z), row[1]);
    store_propagated(vec2u(x[2], z), row[2]);
    store_propagated(vec2u(x[3], z), row[3]);
}
