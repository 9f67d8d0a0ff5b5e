// From the spectrum to the texture `velocity`, as `transform.wgsl` makes the surface. It has one layer a cascade, which
// holds (vx, vy, vz, 0) in m/s. These passes are culled unless something reads the water's velocity.

import package::packing::{pack_halves, unpack_halves};
import package::spectrum::cascades::is_in_band;
import package::spectrum::evolve::{across_lines, deviations, intermediate_index, wave_at};
import spume::fft::{LINES_PER_WORKGROUP, WORKGROUP_SIZE, complex_multiply, inverse_fft, line_index, point_indices};

// The spectra of vx + i vy and of vz, where the horizontal velocity is i k̂ ∂h/∂t.
fn velocity_spectra(texel: vec2u, cascade: u32) -> vec4f {
    let wave = wave_at(texel, cascade);
    let i_vy = complex_multiply(wave.vertical_velocity, vec2f(0.0, 1.0 / deviations(cascade).speed));
    return vec4f(i_vy * (wave.direction.x + 1.0), i_vy * wave.direction.y);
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
        velocity_spectra(vec2u(x, z[0]), cascade),
        velocity_spectra(vec2u(x, z[1]), cascade),
        velocity_spectra(vec2u(x, z[2]), cascade),
        velocity_spectra(vec2u(x, z[3]), cascade),
    );
    let column = inverse_fft(spectra, invocation);
    write::velocity_intermediate[intermediate_index(x, z[0], cascade)] = pack_halves(column[0]);
    write::velocity_intermediate[intermediate_index(x, z[1], cascade)] = pack_halves(column[1]);
    write::velocity_intermediate[intermediate_index(x, z[2], cascade)] = pack_halves(column[2]);
    write::velocity_intermediate[intermediate_index(x, z[3], cascade)] = pack_halves(column[3]);
}

// The first pass skipped the columns that are all zeros.
fn load(x: u32, z: u32, cascade: u32) -> vec4f {
    if !is_in_band(x, cascade) {
        return vec4f();
    }
    let halves = read::velocity_intermediate[intermediate_index(x, z, cascade)];
    return unpack_halves(halves.x, halves.y);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn velocity_rows(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) own: u32) {
    let invocation = across_lines(own);
    let cascade = group.y;
    let z = line_index(group.x, invocation);
    let x = point_indices(invocation);
    let points = mat4x4f(load(x[0], z, cascade), load(x[1], z, cascade), load(x[2], z, cascade), load(x[3], z, cascade));
    let row = inverse_fft(points, invocation);
    let scale = deviations(cascade).speed * vec4f(input::choppiness(), 1.0, input::choppiness(), 0.0);
    textureStore(write::velocity, vec2u(x[0], z), cascade, row[0] * scale);
    textureStore(write::velocity, vec2u(x[1], z), cascade, row[1] * scale);
    textureStore(write::velocity, vec2u(x[2], z), cascade, row[2] * scale);
    textureStore(write::velocity, vec2u(x[3], z), cascade, row[3] * scale);
}
