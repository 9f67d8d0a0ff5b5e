// Gerstner: `count` waves of equal steepness, with wavelengths in even ratios. Together they have the energy of one wave
// of the given `amplitude`.

import package::waves::linear::tanh_kh;
import package::waves::sinusoid::{fit_to_tile, sinusoid};
import package::waves::sum;
import spume::math::{GRAVITY, TAU, hash_cell, heading, pcg, unit_float};
import spume::waves::{Statistics, Surface};

// In metres. From this depth even the longest waves are deep-water ones.
const BOTTOMLESS = 1000.0;

fn relative_length(index: i32) -> f32 {
    return pow(input::shortest(), f32(index) / f32(max(input::count() - 1, 1)));
}

@compute @workgroup_size(64)
fn generate_waves(@builtin(global_invocation_id) id: vec3u) {
    let index = i32(id.x);
    if index >= input::count() {
        return;
    }
    var energy = 0.0;
    for (var other = 0; other < input::count(); other++) {
        energy += relative_length(other) * relative_length(other);
    }
    let bits = hash_cell(vec2i(index, input::seed()), 0u);
    // The first wave is exactly the one that the inputs describe.
    let random_angle = select(unit_float(bits), 0.0, index == 0);
    let random_phase = select(unit_float(pcg(bits)), 0.0, index == 0);
    // Neighbours turn to opposite sides, so that even a few waves cross.
    let angle = input::spread() * sqrt(random_angle) * select(-1.0, 1.0, index % 2 == 0);
    let frequency = fit_to_tile(heading(input::direction() + angle) / (input::wavelength() * relative_length(index)));
    let amplitude = input::amplitude() * relative_length(index) / sqrt(energy);
    // ω² = g k tanh(kh).
    let hz = sqrt(GRAVITY * length(frequency) / TAU * select(tanh_kh(TAU * length(frequency), input::depth()), 1.0, input::depth() >= BOTTOMLESS));
    write::sinusoids[index] = sinusoid(frequency, amplitude, amplitude * input::choppiness(), hz, random_phase);
}

fn out_waves_surface(p: Point) -> Surface {
    return sum::surface(p, input::count());
}

fn out_waves_velocity(p: Point) -> vec3f {
    return sum::velocity(p, input::count());
}

fn out_waves_statistics(p: Point) -> Statistics {
    return sum::statistics(p, input::count());
}
