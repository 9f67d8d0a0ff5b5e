// Color Ramp: each stop in turn takes over from the colour so far, as `x` passes from the stop before to it.

import spume::math::ramp;

fn evaluate(p: Point, in: Inputs) -> Outputs {
    var color = input::stops::color(0u);
    for (var index = 1u; index < input::stops::count; index++) {
        let end = input::stops::at(index);
        var along = ramp(input::stops::at(index - 1u), end, in.x);
        if input::interpolation == input::interpolation::constant {
            along = step(end, in.x);
        } else if input::interpolation == input::interpolation::smooth {
            along = smoothstep(0.0, 1.0, along);
        }
        color = mix(color, input::stops::color(index), along);
    }
    return Outputs(color);
}
