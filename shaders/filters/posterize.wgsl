// Posterize: a staircase, box-filtered over the range that the field spans within the footprint.

import package::filters::pixel::{pixel_of, pixel_tap};

// The filter is at least this many tones wide, since the mean divides by its width.
const MIN_SPAN = 1e-4;

// The mean of `floor` from `low` to `high`, where each is measured from the foot of the stair that `low` is on.
fn mean_floor(low: Any, high: Any) -> Any {
    let stairs = floor(high);
    return stairs * (high - 0.5 * (stairs + 1.0)) / (high - low);
}

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let pixel = pixel_of(p);
    let tones = f32(in.tones);
    var values: array<Any, 3>;
    for (var tap = 0; tap < 3; tap++) {
        values[tap] = tones * saturate(input::value(pixel_tap(p, pixel, tap)));
    }
    let along = (values[1] - values[0]) * (pixel.sides.x / pixel.steps.x);
    let across = (values[2] - values[0]) * (pixel.sides.y / pixel.steps.y);
    let half_span = 0.5 * sqrt(along * along + across * across);
    // There is no stair below the first tone or above the last.
    let low = clamp(values[0] - half_span, Any(), Any(tones - 2.0 * MIN_SPAN));
    let high = min(values[0] + half_span, Any(tones));
    let foot = floor(low);
    let tone = foot + mean_floor(low - foot, max(high - foot, low - foot + MIN_SPAN));
    return Outputs(saturate(tone / (tones - 1.0)));
}
