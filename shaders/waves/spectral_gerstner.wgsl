// Spectral Gerstner: a sum of waves that stand for a spectrum. `spectral_bins.wgsl` picks a wave for each bin, and
// `spectral_grid.wgsl` shares its energy among up to four fixed ones. This file lists those and sums them.

import package::spectrum::sea_state::{angular_frequency, peak_frequency};
import package::spectrum::wind::{ripple_slope, whitecap_coverage, wind};
import package::waves::sinusoid::{fit_to_tile, sinusoid};
import package::waves::spectral_bins::{Bin, bin_at};
import package::waves::spectral_grid::{
    Grid, grid_of, heading_at, heading_bracket, phase_at, wave_number_at, wave_number_bracket,
};
import package::waves::sum;
import spume::math::{TAU, heading};
import spume::waves::{Statistics, Surface};

const MAX_BINS: u32 = node::MAX_BINS;
// A wave with less of its bin's energy is left out. Most bins then have one wave or two, and not four.
const MIN_SHARE = 1e-6;

struct WaveList {
    count: i32,
    // In metres.
    shortest_wavelength: f32,
}

var<workgroup> wave_counts: array<u32, MAX_BINS>;

// One invocation for each bin.
@compute @workgroup_size(MAX_BINS)
fn generate_waves(@builtin(local_invocation_index) index: u32) {
    var bin = Bin();
    var grid = Grid();
    var first_point = vec2f();
    // For the four grid points from `first_point`, heading fastest.
    var shares = vec4f();
    if i32(index) < input::count() {
        bin = bin_at(index);
        grid = grid_of(index, bin);
        let headings = heading_bracket(grid, bin);
        let wave_numbers = wave_number_bracket(grid, bin);
        first_point = vec2f(headings.first, wave_numbers.first);
        shares = headings.shares.xyxy * wave_numbers.shares.xxyy;
    }
    wave_counts[index] = dot(vec4u(shares > vec4f(MIN_SHARE)), vec4u(1u));
    workgroupBarrier();
    if i32(index) >= input::count() {
        return;
    }

    // A prefix sum packs the list.
    var slot = 0u;
    for (var other = 0u; other < index; other++) {
        slot += wave_counts[other];
    }
    for (var corner = 0u; corner < 4u; corner++) {
        if shares[corner] > MIN_SHARE {
            let steps = first_point + vec2f(vec2u(corner % 2u, corner / 2u));
            let frequency = fit_to_tile(heading(heading_at(grid, steps.x)) * wave_number_at(grid, steps.y) / TAU);
            let amplitude = sqrt(2.0 * bin.energy * shares[corner]);
            let hz = angular_frequency(TAU * length(frequency)) / TAU;
            write::sinusoids[slot] = sinusoid(frequency, amplitude, amplitude * input::choppiness(), hz, bin.phase + phase_at(index, steps));
            slot++;
        }
    }
    if i32(index) == input::count() - 1 {
        let frequency = fit_to_tile(heading(input::wind_direction() + bin.angle) * bin.wave_number / TAU);
        write::wave_list = WaveList(i32(slot), 1.0 / length(frequency));
    }
}

fn out_waves_surface(p: Point) -> Surface {
    return sum::surface(p, read::wave_list.count);
}

fn out_waves_velocity(p: Point) -> vec3f {
    return sum::velocity(p, read::wave_list.count);
}

fn out_waves_statistics(p: Point) -> Statistics {
    var statistics = sum::statistics(p, read::wave_list.count);
    statistics.ripple_slope = ripple_slope(statistics.kept.slope + statistics.lost.slope, read::wave_list.shortest_wavelength);
    statistics.weighted_peak = (statistics.kept.height + statistics.lost.height) * peak_frequency() / TAU;
    return statistics;
}

fn out_waves_wind() -> vec2f {
    return wind();
}

fn out_wind(p: Point) -> vec2f {
    return wind();
}

fn out_coverage(p: Point) -> f32 {
    return whitecap_coverage();
}
