// From the spectrum to the texture `surface`, in two passes: the FFT along Z, then the FFT along X.
//
// Each cascade has two layers. With h the height and D = i k̂ h the horizontal displacement, they hold
//   the even layer: (Dx, h, Dz, ∂h/∂x)
//   the odd layer:  (∂Dx/∂x, ∂Dz/∂z, ∂Dx/∂z, ∂h/∂z)
// All of these are real, so two share each complex transform, as its real and its imaginary part.

import package::packing::{pack_halves, unpack_halves};
import package::spectrum::cascades::is_in_band;
import package::spectrum::evolve::{across_lines, deviations, intermediate_index, wave_at};
import spume::fft::{LINES_PER_WORKGROUP, WORKGROUP_SIZE, complex_multiply, inverse_fft, line_index, point_indices};

// The spectra of a layer's four fields (a, b, c, d), as a + ib and c + id.
fn surface_spectra(texel: vec2u, layer: u32) -> vec4f {
    let wave = wave_at(texel, layer / 2u);
    let deviation = deviations(layer / 2u);
    let height_scale = 1.0 / deviation.height;
    let slope_scale = 1.0 / deviation.slope;
    let d = wave.direction;
    let k = wave.vector * slope_scale;
    let even_layer = vec4f(
        complex_multiply(wave.height, vec2f(0.0, (d.x + 1.0) * height_scale)),
        complex_multiply(wave.height, vec2f(-k.x, d.y * height_scale)),
    );
    let odd_layer = vec4f(complex_multiply(wave.height, -k * d), wave.height * (-k.x * d.y - k.y));
    return select(even_layer, odd_layer, layer % 2u == 1u);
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
        surface_spectra(vec2u(x, z[0]), layer),
        surface_spectra(vec2u(x, z[1]), layer),
        surface_spectra(vec2u(x, z[2]), layer),
        surface_spectra(vec2u(x, z[3]), layer),
    );
    let column = inverse_fft(spectra, invocation);
    write::surface_intermediate[intermediate_index(x, z[0], layer)] = pack_halves(column[0]);
    write::surface_intermediate[intermediate_index(x, z[1], layer)] = pack_halves(column[1]);
    write::surface_intermediate[intermediate_index(x, z[2], layer)] = pack_halves(column[2]);
    write::surface_intermediate[intermediate_index(x, z[3], layer)] = pack_halves(column[3]);
}

// The first pass skipped the columns that are all zeros.
fn load(x: u32, z: u32, layer: u32) -> vec4f {
    var halves = vec2u();
    if is_in_band(x, layer / 2u) {
        halves = read::surface_intermediate[intermediate_index(x, z, layer)];
    }
    return unpack_halves(halves.x, halves.y);
}

// Undoes the division by the deviations, and applies the choppiness.
fn layer_scale(layer: u32) -> vec4f {
    let deviation = deviations(layer / 2u);
    let choppiness = input::choppiness();
    let even_layer = vec4f(deviation.height * vec3f(choppiness, 1.0, choppiness), deviation.slope);
    let odd_layer = deviation.slope * vec4f(vec3f(choppiness), 1.0);
    return select(even_layer, odd_layer, layer % 2u == 1u);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn surface_rows(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) own: u32) {
    let invocation = across_lines(own);
    let layer = group.y;
    let z = line_index(group.x, invocation);
    let x = point_indices(invocation);
    let scale = layer_scale(layer);
    let points = mat4x4f(load(x[0], z, layer), load(x[1], z, layer), load(x[2], z, layer), load(x[3], z, layer));
    let row = inverse_fft(points, invocation);
    textureStore(write::surface, vec2u(x[0], z), layer, row[0] * scale);
    textureStore(write::surface, vec2u(x[1], z), layer, row[1] * scale);
    textureStore(write::surface, vec2u(x[2], z), layer, row[2] * scale);
    textureStore(write::surface, vec2u(x[3], z), layer, row[3] * scale);
}
