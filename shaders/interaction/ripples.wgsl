// Moves each wavelength on at its own speed, as Tessendorf's eWave does. A texel of `state` is the
// height h, the velocity potential φ, the foam and ∂h/∂t.
import package::interaction::press::pressure_at;
import package::interaction::window::{SIZE, last_tick, side, wrapped};
import spume::fft::{WORKGROUP_SIZE, inverse_fft, line_index, point_indices};
import spume::math::{GRAVITY, TAU, TICK_SECONDS};

// The rate, in 1/s, at which the shortest ripples die. It falls with the fourth power of their length.
const GRID_NOISE = 12.0;

fn index_of(x: u32, z: u32) -> u32 {
    return x * u32(SIZE) + z;
}

// The water starts in balance with what presses on it, so a body at rest makes no splash.
@compute @workgroup_size(8, 8)
fn begin(@builtin(global_invocation_id) id: vec3u) {
    textureStore(write::state, id.xy, vec4f(-pressure_at(vec2i(id.xy)), 0.0, 0.0, 0.0));
}

// Under a pressure head p it is h + p that swings freely. Kept beside that and φ are p, and the old height.
@compute @workgroup_size(8, 8)
fn push(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    let last = last_tick(read::state, texel).xy;
    let left = wrapped(read::pressed, texel).z;
    let pressure = pressure_at(texel) * f32(left > 0.0);
    textureStore(write::pushed, texel, vec4f(left * (last + vec2f(pressure, 0.0)), pressure, last.x));
}

// Each as a complex number.
fn pushed_at(x: u32, z: u32) -> vec4f {
    let pushed = textureLoad(read::pushed, vec2u(x, z), 0);
    return vec4f(pushed.x, 0.0, pushed.y, 0.0);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn into_waves(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
    let z = line_index(group.x, invocation);
    let x = point_indices(invocation);
    let row = inverse_fft(mat4x4f(pushed_at(x.x, z), pushed_at(x.y, z), pushed_at(x.z, z), pushed_at(x.w, z)), invocation);
    write::halfway[index_of(x.x, z)] = row[0];
    write::halfway[index_of(x.y, z)] = row[1];
    write::halfway[index_of(x.z, z)] = row[2];
    write::halfway[index_of(x.w, z)] = row[3];
}

// The exact turn of a deep-water wave, ω² = gk. The conjugate makes the inverse transform before it a forward one.
fn turned(mirrored: vec4f, x: u32, z: u32) -> vec4f {
    let mode = mirrored * vec4f(1.0, -1.0, 1.0, -1.0) / f32(SIZE * SIZE);
    let waves = length(vec2f(min(vec2u(x, z), u32(SIZE) - vec2u(x, z))));
    let omega = sqrt(GRAVITY * TAU * max(waves, 1e-8) / side());
    let angle = omega * TICK_SECONDS;
    let fine = waves * waves * 4.0 / f32(SIZE * SIZE);
    let swapped = vec4f(mode.zw * omega / GRAVITY, -mode.xy * GRAVITY / omega);
    // Both terms come from one series, since a GPU's own sine is too coarse for so small an angle.
    let half = 0.5 * angle * (1.0 + angle * angle / 12.0);
    return (mode * (1.0 - half * half) + swapped * 2.0 * half) / (1.0 + half * half) * exp(-GRID_NOISE * fine * fine * TICK_SECONDS);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn turn_waves(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
    let x = line_index(group.x, invocation);
    let z = point_indices(invocation);
    let at = index_of(x, 0u) + z;
    let modes = inverse_fft(mat4x4f(write::halfway[at.x], write::halfway[at.y], write::halfway[at.z], write::halfway[at.w]), invocation);
    let later = mat4x4f(turned(modes[0], x, z.x), turned(modes[1], x, z.y), turned(modes[2], x, z.z), turned(modes[3], x, z.w));
    let column = inverse_fft(later, invocation);
    write::halfway[at.x] = column[0];
    write::halfway[at.y] = column[1];
    write::halfway[at.z] = column[2];
    write::halfway[at.w] = column[3];
}

fn store_moved(texel: vec2u, both: vec4f) {
    textureStore(write::moved, texel, vec4f(both.x - textureLoad(read::pushed, texel, 0).z, both.z, 0.0, 0.0));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn into_ripples(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
    let z = line_index(group.x, invocation);
    let x = point_indices(invocation);
    let at = x * u32(SIZE) + z;
    let row = inverse_fft(mat4x4f(read::halfway[at.x], read::halfway[at.y], read::halfway[at.z], read::halfway[at.w]), invocation);
    store_moved(vec2u(x.x, z), row[0]);
    store_moved(vec2u(x.y, z), row[1]);
    store_moved(vec2u(x.z, z), row[2]);
    store_moved(vec2u(x.w, z), row[3]);
}
