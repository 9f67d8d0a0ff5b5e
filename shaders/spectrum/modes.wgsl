// Draws each wave's amplitude and phase from the sea state (Tessendorf 2001).

import package::spectrum::cascades::{BAND_REACH, Cascade, SIZE, is_in_band, mode_index, signed_index};
import package::spectrum::filtering::interpolated_power;
import package::spectrum::sea_state::variance_density;
import spume::fft::phasor;
import spume::math::{TAU, hash_cell, pcg, unit_float};

// The height variance, in m², of the waves that one texel stands for.
fn mode_variance(mode: vec2i, cascade: Cascade) -> f32 {
    let reach = u32(max(abs(mode.x), abs(mode.y)));
    // The mean level is no wave, and the last row and column have no mirror image.
    if reach == 0u || reach == SIZE / 2u {
        return 0.0;
    }
    // The peak and the bands' edges are sharper than a texel, so the texels that hold them are averaged.
    let parts = select(1u, 4u, reach < BAND_REACH);
    let step = TAU / cascade.tile;
    let spacing = step / f32(parts);
    var sum = 0.0;
    for (var part = 0u; part < parts * parts; part++) {
        let wave_vector = (vec2f(mode) - 0.5) * step + (vec2f(vec2u(part % parts, part / parts)) + 0.5) * spacing;
        let k = length(wave_vector);
        if k >= cascade.band.x && k < cascade.band.y {
            sum += variance_density(wave_vector, spacing);
        }
    }
    return sum * spacing * spacing;
}

// Two standard normal numbers (Box and Muller 1958), the same for a wave at every resolution.
fn gaussian(mode: vec2i, cascade: Cascade) -> vec2f {
    let first = hash_cell(mode, pcg(bitcast<u32>(cascade.rung) + pcg(bitcast<u32>(input::seed()))));
    let above_zero = unit_float(first) + 1.0 / 16777216.0;
    return sqrt(max(-2.0 * log(above_zero), 0.0)) * phasor(unit_float(pcg(first)));
}

@compute @workgroup_size(64)
fn draw_modes(@builtin(global_invocation_id) id: vec3u) {
    let texel = id.yx;
    let mode = signed_index(texel);
    let cascade = read::cascades[id.z];
    var variance = vec2f();
    if is_in_band(texel.x, id.z) && is_in_band(texel.y, id.z) {
        variance = vec2f(mode_variance(mode, cascade), mode_variance(-mode, cascade));
    }
    // Bilinear filtering will flatten short waves, so they are stored that much taller.
    let amplitude = 0.5 * sqrt(variance / interpolated_power(mode, 0u).own);
    let mirrored = gaussian(-mode, cascade) * vec2f(1.0, -1.0);
    write::modes[mode_index(texel, id.z)] = vec4f(gaussian(mode, cascade) * amplitude.x, mirrored * amplitude.y);
    write::mode_variances[mode_index(texel, id.z)] = variance.x;
}
