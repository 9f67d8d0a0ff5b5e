// The water's velocity, transformed as the surface is. Culled unless something asks for it.

import package::spectrum::cascades::is_in_band;
import package::spectrum::transform::{deviations, halfway_index, pack, unpack, wave_at};
import spume::fft::{LINES_PER_WORKGROUP, WORKGROUP_SIZE, complex_multiply, inverse_fft, line_index, point_indices};

// The fields (vx, vy, vz, nothing).
fn velocity_spectra(texel: vec2u, cascade: u32) -> vec4f {
    let wave = wave_at(texel, cascade);
    let rising = complex_multiply(wave.rising, vec2f(0.0, 1.0 / deviations(cascade).z));
    return vec4f(rising * (wave.direction.x + 1.0), rising * wave.direction.y);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn velocity_columns(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
    let cascade = group.y;
    if !is_in_band(group.x * LINES_PER_WORKGROUP, cascade) {
        return;
    }
    let x = line_index(group.x, invocation);
    let z = point_indices(invocation);
    let spectra = mat4x4f(
        velocity_spectra(vec2u(x, z.x), cascade),
        velocity_spectra(vec2u(x, z.y), cascade),
        velocity_spectra(vec2u(x, z.z), cascade),
        velocity_spectra(vec2u(x, z.w), cascade),
    );
    let columns = inverse_fft(spectra, invocation);
    write::velocity_halfway[halfway_index(x, z.x, cascade)] = pack(columns[0]);
    write::velocity_halfway[halfway_index(x, z.y, cascade)] = pack(columns[1]);
    write::velocity_halfway[halfway_index(x, z.z, cascade)] = pack(columns[2]);
    write::velocity_halfway[halfway_index(x, z.w, cascade)] = pack(columns[3]);
}

fn load(x: u32, z: u32, cascade: u32) -> vec4f {
    if !is_in_band(x, cascade) {
        return vec4f();
    }
    return unpack(read::velocity_halfway[halfway_index(x, z, cascade)]);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn velocity_rows(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
    let cascade = group.y;
    let z = line_index(group.x, invocation);
    let x = point_indices(invocation);
    let halfway = mat4x4f(load(x.x, z, cascade), load(x.y, z, cascade), load(x.z, z, cascade), load(x.w, z, cascade));
    let rows = inverse_fft(halfway, invocation);
    let scale = deviations(cascade).z * vec4f(input::choppiness(), 1.0, input::choppiness(), 0.0);
    textureStore(write::velocity, vec2u(x.x, z), cascade, rows[0] * scale);
    textureStore(write::velocity, vec2u(x.y, z), cascade, rows[1] * scale);
    textureStore(write::velocity, vec2u(x.z, z), cascade, rows[2] * scale);
    textureStore(write::velocity, vec2u(x.w, z), cascade, rows[3] * scale);
}
