// Keeps Spectral Gerstner steady while its sea state changes.
//
// A wave that turned or stretched with the wind would pivot about the origin, and race a kilometre away. So no wave
// ever does. Each bin has a fixed grid of headings and wave numbers, and shares its energy among the grid points round
// the wave that it wants. The grid passes through the wave that it wants at the start, in a wind along +X.

import package::spectrum::sea_state::peak_frequency;
import package::spectrum::spreading::spreading;
import package::waves::spectral_bins::{Bin, bin_at, sharpness_at};
import spume::math::PI;

// The number of headings is a multiple of this, so that a wind along an axis falls on an even one.
const MIN_HEADINGS = 8.0;
// Wave numbers are half an octave apart.
const STEPS_PER_OCTAVE = 2.0;
// No heading counts as less likely than this, against downwind, so that energy never moves over in a rush.
const MIN_LIKELIHOOD = 0.02;

struct Grid {
    // Of grid point (0, 0), in degrees and rad/m.
    heading: f32,
    wave_number: f32,
    // In degrees.
    heading_step: f32,
}

// Where a wave lies along one axis of the grid.
struct Bracket {
    // The grid point before it.
    first: f32,
    // The shares of energy for that point and the next.
    shares: vec2f,
}

// Headings are no more than 2/√sharpness radians apart, which is about the width of the fan at the peak.
fn grid_through(bin: Bin) -> Grid {
    let headings = MIN_HEADINGS * max(ceil(PI * sqrt(sharpness_at(peak_frequency())) / MIN_HEADINGS), 1.0);
    return Grid(bin.angle, bin.wave_number, 360.0 / headings);
}

@compute @workgroup_size(64)
fn save_grids(@builtin(global_invocation_id) id: vec3u) {
    if i32(id.x) < input::count() {
        write::initial_grids[id.x] = grid_through(bin_at(id.x));
    }
}

@if(MAY_BE_ANIMATED)
fn grid_of(index: u32, bin: Bin) -> Grid {
    return read::initial_grids[index];
}

@if(!MAY_BE_ANIMATED)
fn grid_of(index: u32, bin: Bin) -> Grid {
    return grid_through(bin);
}

// The amplitudes are a cosine and a sine, which change at an even pace.
fn bracket_at(steps: f32) -> Bracket {
    let amplitudes = sin(0.5 * PI * vec2f(1.0 - fract(steps), fract(steps)));
    return Bracket(floor(steps), amplitudes * amplitudes);
}

fn wave_number_bracket(grid: Grid, bin: Bin) -> Bracket {
    return bracket_at(STEPS_PER_OCTAVE * log2(bin.wave_number / grid.wave_number));
}

fn likelihood(degrees_from_downwind: f32, sharpness: f32) -> f32 {
    let angle = radians(abs(degrees_from_downwind - 360.0 * round(degrees_from_downwind / 360.0)));
    return spreading(angle, sharpness) + MIN_LIKELIHOOD * spreading(0.0, sharpness);
}

// The heading nearer to downwind gets more, or the fan would widen between grid points. This is the balance
// heuristic of multiple importance sampling (Veach and Guibas 1995). It is eased off towards a grid point, where
// the fan is right already and it would only make a few waves change faster than the rest.
fn heading_bracket(grid: Grid, bin: Bin) -> Bracket {
    let wind = input::wind_direction() - 360.0 * round(input::wind_direction() / 360.0);
    let bracket = bracket_at((wind + (bin.angle - grid.heading)) / grid.heading_step);
    let first_angle = grid.heading + bracket.first * grid.heading_step - wind;
    let odds = likelihood(first_angle + grid.heading_step, bin.sharpness) / likelihood(first_angle, bin.sharpness);
    let weights = bracket.shares * vec2f(1.0, pow(odds, 4.0 * bracket.shares.x * bracket.shares.y));
    return Bracket(bracket.first, weights / (weights.x + weights.y));
}

fn heading_at(grid: Grid, steps: f32) -> f32 {
    return grid.heading + steps * grid.heading_step;
}

fn wave_number_at(grid: Grid, steps: f32) -> f32 {
    return grid.wave_number * exp2(steps / STEPS_PER_OCTAVE);
}

// In turns. Neighbours are a quarter turn apart, so their energies add even at the origin, where they keep in step.
// Bins take turns to lead and to lag, so that the sea there does not slide as a whole.
fn phase_at(index: u32, steps: vec2f) -> f32 {
    let is_odd = 2.0 * fract(0.5 * steps);
    return select(0.25, -0.25, index % 2u == 1u) * (is_odd.x + is_odd.y);
}
