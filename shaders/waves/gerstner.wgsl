// Waves of equal steepness, with wavelengths in even ratios.
import package::waves::sinusoid::{fit_to_tile, sinusoid};
import package::waves::sum;
import spume::math::{GRAVITY, TAU, hash_cell, heading, pcg, unit_float};
import spume::waves::{Statistics, Surface};

fn relative_length(index: i32) -> f32 {
    return pow(input::shortest(), f32(index) / f32(max(input::count() - 1, 1)));
}

@compute @workgroup_size(64)
fn draw_waves(@builtin(global_invocation_id) id: vec3u) {
    let index = i32(id.x);
    if index >= input::count() {
        return;
    }
    var energy = 0.0;
    for (var other = 0; other < input::count(); other++) {
        energy += relative_length(other) * relative_length(other);
    }
    let bits = hash_cell(vec2i(index, input::seed()), 0u);
    let random = select(vec2f(unit_float(bits), unit_float(pcg(bits))), vec2f(), index == 0);
    // Neighbours turn to opposite sides, so that even a few waves cross.
    let turn = input::spread() * sqrt(random.x) * select(-1.0, 1.0, index % 2 == 0);
    let crests = fit_to_tile(heading(input::direction() + turn) / (input::wavelength() * relative_length(index)));
    let amplitude = input::amplitude() * relative_length(index) / sqrt(energy);
    // In deep water ω² = gk.
    let hz = sqrt(GRAVITY * length(crests) / TAU);
    write::sinusoids[index] = sinusoid(crests, amplitude * vec2f(1.0, input::choppiness()), hz, random.y);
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
