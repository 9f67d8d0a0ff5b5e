// The initial spectrum h₀(k): a random amplitude and phase for each wave, drawn from the sea state (Tessendorf 2001).
// An element of `modes` is h₀(k) and the conjugate of h₀(-k), in metres.

import package::spectrum::cascades::{BAND_RADIUS, Cascade, SIZE, is_in_band, mode_index, signed_index};
import package::spectrum::filtering::interpolated_power;
import package::spectrum::sea_state::variance_density;
import spume::fft::phasor;
import spume::math::{TAU, hash_cell, pcg, unit_float};

// The peak and the bands' edges are sharper than a texel, so the texels that hold them average this many samples each way.
const SUBSAMPLES = 4u;
// The step between the values of `unit_float`.
const RANDOM_STEP = 1.0 / 16777216.0;

// The height variance, in m², of the waves that one texel stands for.
fn mode_variance(mode: vec2i, cascade: Cascade) -> f32 {
    let radius = u32(max(abs(mode.x), abs(mode.y)));
    // The mean level is no wave, and the last row and column have no mirror image.
    if radius == 0u || radius == SIZE / 2u {
        return 0.0;
    }
    let samples = select(1u, SUBSAMPLES, radius < BAND_RADIUS);
    let delta_k = TAU / cascade.tile;
    let spacing = delta_k / f32(samples);
    var sum = 0.0;
    for (var index = 0u; index < samples * samples; index++) {
        let within_texel = vec2f(vec2u(index % samples, index / samples)) + 0.5;
        let wave_vector = (vec2f(mode) - 0.5) * delta_k + within_texel * spacing;
        let k = length(wave_vector);
        if k >= cascade.min_wave_number && k < cascade.max_wave_number {
            sum += variance_density(wave_vector, spacing);
        }
    }
    return sum * spacing * spacing;
}

// Two standard normal numbers (Box and Muller 1958), the same for a wave at every resolution.
fn gaussian(mode: vec2i, cascade: Cascade) -> vec2f {
    let bits = hash_cell(mode, pcg(bitcast<u32>(cascade.size_class) + pcg(bitcast<u32>(input::seed()))));
    let above_zero = unit_float(bits) + RANDOM_STEP;
    return sqrt(max(-2.0 * log(above_zero), 0.0)) * phasor(unit_float(pcg(bits)));
}

@compute @workgroup_size(64)
fn initial_spectrum(@builtin(global_invocation_id) id: vec3u) {
    let texel = id.yx;
    let mode = signed_index(texel);
    let cascade = read::cascades[id.z];
    var variance = 0.0;
    var mirrored_variance = 0.0;
    if is_in_band(texel.x, id.z) && is_in_band(texel.y, id.z) {
        variance = mode_variance(mode, cascade);
        mirrored_variance = mode_variance(-mode, cascade);
    }
    // Bilinear filtering will flatten short waves, so they are stored that much taller.
    let filtered_power = interpolated_power(mode, 0u).own;
    let amplitude = 0.5 * sqrt(variance / filtered_power);
    let mirrored_amplitude = 0.5 * sqrt(mirrored_variance / filtered_power);
    let mirrored = gaussian(-mode, cascade) * vec2f(1.0, -1.0);
    write::modes[mode_index(texel, id.z)] = vec4f(gaussian(mode, cascade) * amplitude, mirrored * mirrored_amplitude);
    write::mode_variances[mode_index(texel, id.z)] = variance;
}
