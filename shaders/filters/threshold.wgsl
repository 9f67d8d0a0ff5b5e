// Threshold: takes the field to be a plane across the footprint, and box-filters the cut through that plane.

import package::filters::box::{filtered_line, filtered_step};
import package::filters::pixel::{pixel_of, pixel_tap};

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let pixel = pixel_of(p);
    var excess: array<f32, 3>;
    for (var tap = 0; tap < 3; tap++) {
        let at = pixel_tap(p, pixel, tap);
        excess[tap] = input::value(at) - input::level(at);
    }
    let gradient = (vec2f(excess[1], excess[2]) - excess[0]) / pixel.steps;
    let slope = length(gradient);
    let blur = max(length(gradient * pixel.sides), in.softness * slope);
    return Outputs(filtered_step(excess[0], blur), filtered_line(excess[0], 0.5 * in.line_width * slope, blur));
}
