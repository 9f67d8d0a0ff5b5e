// Blur: the mean of a field over a disc, from taps on a spiral. Each tap has a wider footprint, to fill the gaps.

import spume::math::heading;

const RINGS = input::taps / 4;
// A quarter of the golden angle, since each ring is the same after a quarter turn.
const TWIST_DEGREES = 34.377;

fn evaluate(p: Point, in: Inputs) -> Outputs {
    var wide = p;
    wide.footprint = length(vec2f(p.footprint, in.radius * sqrt(3.0 / input::taps)));
    var sum = Any();
    // Each ring of four stands for an equal share of the disc.
    for (var ring = 0; ring < RINGS; ring++) {
        let offset = in.radius * sqrt((f32(ring) + 0.5) / RINGS) * heading(45.0 + TWIST_DEGREES * f32(ring));
        let across = vec2f(-offset.y, offset.x);
        sum += input::value(point_beside(wide, offset)) + input::value(point_beside(wide, -offset))
            + input::value(point_beside(wide, across)) + input::value(point_beside(wide, -across));
    }
    return Outputs(sum / input::taps);
}
