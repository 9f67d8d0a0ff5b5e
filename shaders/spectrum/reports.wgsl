// Fills the buffers behind the manifest's `reports`: the sea's height and period, a warning, and the spectrum's plot.

import package::spectrum::cascades::{CASCADES, first_size_class, ideal_size_class, tile_size, whole_size_class};
import package::spectrum::filtering::variance_at;
import package::spectrum::sea_state::{frequency_spectrum, peak_frequency};
import spume::math::TAU;

const PLOT_POINTS = 128;
// The plot ends at this many times the peak's frequency.
const PLOT_RANGE = 4.0;
// How far the peak may stray from the saved size class before the node warns. Half a class is 2.3 times in wavelength.
const SIZE_CLASS_TOLERANCE = 0.5;

@compute @workgroup_size(1)
fn report_sea_state() {
    var variance = 0.0;
    for (var cascade = 0u; cascade < CASCADES; cascade++) {
        variance += variance_at(cascade, 0.0).x;
    }
    let significant_height = 4.0 * sqrt(variance);
    let peak_period = TAU / peak_frequency();
    write::sea_state = vec2f(significant_height, peak_period);
}

// The tile that the wind now calls for, or 0 while the saved one serves; and then the saved one.
@compute @workgroup_size(1)
fn report_tile_fit() {
    let saved = first_size_class();
    let ideal = ideal_size_class();
    let is_too_large = saved < whole_size_class(ideal - SIZE_CLASS_TOLERANCE);
    let is_too_small = saved > whole_size_class(ideal + SIZE_CLASS_TOLERANCE);
    let better_tile = select(0.0, tile_size(whole_size_class(ideal)), is_too_large || is_too_small);
    write::better_tile = vec2f(better_tile, tile_size(saved));
}

// Pairs of Hz and m²/Hz.
@compute @workgroup_size(PLOT_POINTS)
fn plot_spectrum(@builtin(local_invocation_index) index: u32) {
    let omega = PLOT_RANGE * peak_frequency() * f32(index + 1u) / PLOT_POINTS;
    write::plot[index] = vec2f(omega / TAU, TAU * frequency_spectrum(omega, peak_frequency()));
}
