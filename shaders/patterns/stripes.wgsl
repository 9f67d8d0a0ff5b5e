// Stripes: a pulse train, box-filtered by its integral. Lengths are in lines.

import package::filters::pixel::{pixel_of, pixel_tap};
import package::patterns::lattice::skewed_lattice;
import package::patterns::space::position_of;
import spume::math::turning;

// The filter is at least this wide, since the mean divides by its width.
const MIN_FILTER = 1e-3;
// A box filter leaves moiré, so between these widths of it the lines fade to their mean.
const LOD_FADE_START = 0.35;
const LOD_FADE_END = 0.9;

// How much line lies between 0 and `x`, where each starts at a whole number.
fn covered(x: f32, coverage: f32) -> f32 {
    return floor(x) * coverage + min(fract(x), coverage);
}

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let to_lines = turning(-in.direction) * (1.0 / in.spacing);
    let pixel = pixel_of(p);
    var phases: array<f32, 3>;
    for (var tap = 0; tap < 3; tap++) {
        let at = pixel_tap(p, pixel, tap);
        phases[tap] = skewed_lattice(at, position_of(at), to_lines).at.y - input::shift(at);
    }
    let width = max(length((vec2f(phases[1], phases[2]) - phases[0]) * pixel.sides / pixel.steps), MIN_FILTER);
    let x = fract(phases[0] + 0.5 * in.coverage);
    let lines = (covered(x + 0.5 * width, in.coverage) - covered(x - 0.5 * width, in.coverage)) / width;
    return Outputs(mix(saturate(lines), in.coverage, smoothstep(LOD_FADE_START, LOD_FADE_END, width)));
}
