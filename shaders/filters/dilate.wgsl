// Dilate: the greatest of a field over a disc, from evenly spaced rings of taps. The last ring is the disc's rim.

import spume::math::heading;

// Each ring has this many taps more than the one inside it.
const TAPS_PER_RING = 8;

fn evaluate(p: Point, in: Inputs) -> Outputs {
    var greatest = Any(-3e38);
    // Ring 0 is the point itself.
    for (var ring = 0; ring <= in.rings; ring++) {
        let taps = max(TAPS_PER_RING * ring, 1);
        let radius = in.radius * f32(ring) / f32(in.rings);
        for (var tap = 0; tap < taps; tap++) {
            greatest = max(greatest, input::value(point_beside(p, radius * heading(360.0 * f32(tap) / f32(taps)))));
        }
    }
    return Outputs(greatest);
}
