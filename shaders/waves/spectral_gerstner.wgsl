// Lists the waves among which the bins share their energy, and sums them.
import package::spectrum::sea_state::{angular_frequency, peak_frequency};
import package::spectrum::wind::{ripple_slope, whitecap_coverage, wind};
import package::waves::sinusoid::{fit_to_tile, sinusoid};
import package::waves::spectral_bins::{Bin, bin_at};
import package::waves::spectral_grid::{Grid, grid_of, heading_at, heading_span, phase_at, wave_number_at, wave_number_span};
import package::waves::sum;
import spume::math::{TAU, heading};
import spume::waves::{Statistics, Surface};

const MAX_BINS: u32 = node::MAX_BINS;
// A wave with less of its bin's energy is left out. Most bins then have one wave or two, and not four.
const LEAST_SHARE = 1e-6;

struct Listing {
    count: i32,
    // In metres.
    shortest_wavelength: f32,
}

var<workgroup> wave_counts: array<u32, MAX_BINS>;

// One invocation for each bin.
@compute @workgroup_size(MAX_BINS)
fn draw_waves(@builtin(local_invocation_index) index: u32) {
    var bin = Bin();
    var grid = Grid();
    var first_point = vec2f();
    // For the four grid points from `first_point`, heading fastest.
    var shares = vec4f();
    if i32(index) < input::count() {
        bin = bin_at(index);
        grid = grid_of(index, bin);
        let headings = heading_span(grid, bin);
        let wave_numbers = wave_number_span(grid, bin);
        first_point = vec2f(headings.first, wave_numbers.first);
        shares = headings.shares.xyxy * wave_numbers.shares.xxyy;
    }
    wave_counts[index] = dot(vec4u(shares > vec4f(LEAST_SHARE)), vec4u(1u));
    workgroupBarrier();
    if i32(index) >= input::count() {
        return;
    }

    var slot = 0u;
    for (var other = 0u; other < index; other++) {
        slot += wave_counts[other];
    }
    for (var corner = 0u; corner < 4u; corner++) {
        if shares[corner] > LEAST_SHARE {
            let steps = first_point + vec2f(vec2u(corner % 2u, corner / 2u));
            let crests = fit_to_tile(heading(heading_at(grid, steps.x)) * wave_number_at(grid, steps.y) / TAU);
            let amplitude = sqrt(2.0 * bin.energy * shares[corner]) * vec2f(1.0, input::choppiness());
            let hz = angular_frequency(TAU * length(crests)) / TAU;
            write::sinusoids[slot] = sinusoid(crests, amplitude, hz, bin.phase + phase_at(index, steps));
            slot++;
        }
    }
    if i32(index) == input::count() - 1 {
        let crests = fit_to_tile(heading(input::wind_direction() + bin.turn) * bin.wave_number / TAU);
        write::listing = Listing(i32(slot), 1.0 / length(crests));
    }
}

fn out_waves_surface(p: Point) -> Surface {
    return sum::surface(p, read::listing.count);
}

fn out_waves_velocity(p: Point) -> vec3f {
    return sum::velocity(p, read::listing.count);
}

fn out_waves_statistics(p: Point) -> Statistics {
    var statistics = sum::statistics(p, read::listing.count);
    statistics.ripple_slope = ripple_slope(statistics.kept.slope + statistics.lost.slope, read::listing.shortest_wavelength);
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
