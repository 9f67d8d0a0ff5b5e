// From wave amplitudes to maps, in two passes: time and the FFT along Z, then the FFT along X.
//
// Two real fields share each complex transform. Between the passes they are kept as half floats,
// each divided by its own deviation, so that neither a ripple nor a storm leaves their range.

import package::spectrum::cascades::{SIZE, is_in_band, mode_index, signed_index};
import package::spectrum::filtering::LEVELS;
import package::spectrum::sea_state::angular_frequency;
import spume::fft::{LINES_PER_WORKGROUP, WORKGROUP_SIZE, complex_multiply, inverse_fft, line_index, phasor, point_indices};
import spume::math::TAU;

// The halfway buffers are laid out in strips this many rows wide, to suit both the writer and the reader.
const STRIP = 4u;

fn halfway_index(x: u32, z: u32, cascade: u32) -> u32 {
    return (cascade * SIZE + z / STRIP * STRIP) * SIZE + x * STRIP + z % STRIP;
}

// Of height, of slope, and about that of speed.
fn deviations(cascade: u32) -> vec3f {
    let variance = max(read::variances[cascade * LEVELS].own.xy, vec2f(1e-24));
    let deviation = sqrt(variance);
    return vec3f(deviation, deviation.x * angular_frequency(deviation.y / deviation.x));
}

fn pack(pair: vec4f) -> vec2u {
    return vec2u(pack2x16float(pair.xy), pack2x16float(pair.zw));
}

fn unpack(halves: vec2u) -> vec4f {
    return vec4f(unpack2x16float(halves.x), unpack2x16float(halves.y));
}

// A wave and its mirror image, now.
struct Wave {
    vector: vec2f,
    direction: vec2f,
    height: vec2f,
    rising: vec2f,
}

fn wave_at(texel: vec2u, cascade: u32) -> Wave {
    let vector = vec2f(signed_index(texel)) * TAU / read::cascades[cascade].tile;
    let k = length(vector);
    let hz = angular_frequency(k) / TAU;
    let turn = phasor(cycle(hz) - 0.5) * -1.0;
    let amplitudes = read::modes[mode_index(texel, cascade)];
    let onward = complex_multiply(amplitudes.xy, turn * vec2f(1.0, -1.0));
    let backward = complex_multiply(amplitudes.zw, turn);
    let rising = complex_multiply(onward - backward, vec2f(0.0, -TAU * loop_frequency(hz)));
    return Wave(vector, vector / max(k, 1e-20), onward + backward, rising);
}

// The fields of a cascade's two layers: (Dx, h, Dz, ∂h/∂x) and (∂Dx/∂x, ∂Dz/∂z, ∂Dx/∂z, ∂h/∂z), where D = i k̂ h.
fn surface_spectra(texel: vec2u, layer: u32) -> vec4f {
    let wave = wave_at(texel, layer / 2u);
    let scale = 1.0 / deviations(layer / 2u);
    let d = wave.direction;
    let k = wave.vector * scale.y;
    return select(
        vec4f(complex_multiply(wave.height, vec2f(0.0, (d.x + 1.0) * scale.x)), complex_multiply(wave.height, vec2f(-k.x, d.y * scale.x))),
        vec4f(complex_multiply(wave.height, -k * d), wave.height * (-k.x * d.y - k.y)),
        layer % 2u == 1u,
    );
}

// Each layer has workgroups of its own. One transform in a pass also builds much faster than two.
@compute @workgroup_size(WORKGROUP_SIZE)
fn surface_columns(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
    let layer = group.y;
    if !is_in_band(group.x * LINES_PER_WORKGROUP, layer / 2u) {
        return;
    }
    let x = line_index(group.x, invocation);
    let z = point_indices(invocation);
    let spectra = mat4x4f(
        surface_spectra(vec2u(x, z.x), layer),
        surface_spectra(vec2u(x, z.y), layer),
        surface_spectra(vec2u(x, z.z), layer),
        surface_spectra(vec2u(x, z.w), layer),
    );
    let column = inverse_fft(spectra, invocation);
    write::surface_halfway[halfway_index(x, z.x, layer)] = pack(column[0]);
    write::surface_halfway[halfway_index(x, z.y, layer)] = pack(column[1]);
    write::surface_halfway[halfway_index(x, z.z, layer)] = pack(column[2]);
    write::surface_halfway[halfway_index(x, z.w, layer)] = pack(column[3]);
}

fn load_halfway(x: u32, z: u32, layer: u32) -> vec4f {
    var halves = vec2u();
    if is_in_band(x, layer / 2u) {
        halves = read::surface_halfway[halfway_index(x, z, layer)];
    }
    return unpack(halves);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn surface_rows(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) invocation: u32) {
    let layer = group.y;
    let z = line_index(group.x, invocation);
    let x = point_indices(invocation);
    let deviation = deviations(layer / 2u);
    let chop = input::choppiness();
    let scale = select(vec4f(deviation.x * vec3f(chop, 1.0, chop), deviation.y), deviation.y * vec4f(vec3f(chop), 1.0), layer % 2u == 1u);
    let halfway = mat4x4f(load_halfway(x.x, z, layer), load_halfway(x.y, z, layer), load_halfway(x.z, z, layer), load_halfway(x.w, z, layer));
    let row = inverse_fft(halfway, invocation);
    textureStore(write::surface, vec2u(x.x, z), layer, row[0] * scale);
    textureStore(write::surface, vec2u(x.y, z), layer, row[1] * scale);
    textureStore(write::surface, vec2u(x.z, z), layer, row[2] * scale);
    textureStore(write::surface, vec2u(x.w, z), layer, row[3] * scale);
}
