// What the transforms of the surface and of the velocity share: the spectrum at the present time, and the buffer between
// their two passes.
//
// That buffer holds half floats. Each field is divided by its own standard deviation on the way in, so that neither a
// ripple nor a storm leaves their range.

import package::spectrum::cascades::{SIZE, mode_index, signed_index};
import package::spectrum::sea_state::angular_frequency;
import spume::fft::{LINES_PER_WORKGROUP, WORKGROUP_SIZE, complex_multiply, phasor};
import spume::math::TAU;

// A wave and its mirror image, now.
struct Wave {
    // In rad/m.
    vector: vec2f,
    direction: vec2f,
    // The complex amplitudes of h and of ∂h/∂t.
    height: vec2f,
    vertical_velocity: vec2f,
}

// h(k, t) = h₀(k) e^(-iωt) + h₀*(-k) e^(iωt) (Tessendorf 2001).
fn wave_at(texel: vec2u, cascade: u32) -> Wave {
    let vector = vec2f(signed_index(texel)) * TAU / read::cascades[cascade].tile;
    let k = length(vector);
    let hz = angular_frequency(k) / TAU;
    // Half a turn back and negated, since a GPU's sine is only accurate from -π to π.
    let rotation = phasor(cycle(hz) - 0.5) * -1.0;
    let amplitudes = read::modes[mode_index(texel, cascade)];
    let forward = complex_multiply(amplitudes.xy, rotation * vec2f(1.0, -1.0));
    let backward = complex_multiply(amplitudes.zw, rotation);
    let vertical_velocity = complex_multiply(forward - backward, vec2f(0.0, -TAU * loop_frequency(hz)));
    return Wave(vector, vector / max(k, 1e-20), forward + backward, vertical_velocity);
}

// The standard deviations of one cascade.
struct Deviations {
    // In metres.
    height: f32,
    slope: f32,
    // In m/s. It is an estimate, from the mean wave number.
    speed: f32,
}

fn deviations(cascade: u32) -> Deviations {
    let deviation = sqrt(max(read::summaries[cascade].levels[0].own.xy, vec2f(1e-24)));
    let height = deviation.x;
    let slope = deviation.y;
    return Deviations(height, slope, height * angular_frequency(slope / height));
}

// The buffer is laid out in strips of this many rows, so that both the columns' writes and the rows' reads coalesce.
const STRIP_ROWS = 4u;

fn intermediate_index(x: u32, z: u32, layer: u32) -> u32 {
    return (layer * SIZE + z / STRIP_ROWS * STRIP_ROWS) * SIZE + x * STRIP_ROWS + z % STRIP_ROWS;
}

// Renumbers a workgroup's invocations so that a warp spans a strip's rows, in runs of a few texels. It then reads whole
// cache lines, and writes a compact block of the texture.
fn across_lines(invocation: u32) -> u32 {
    const LANES = WORKGROUP_SIZE / LINES_PER_WORKGROUP;
    const RUN = min(8u, LANES);
    let run = invocation / RUN;
    return run % LINES_PER_WORKGROUP * LANES + run / LINES_PER_WORKGROUP * RUN + invocation % RUN;
}
