// Camera Distance: the horizontal distance from the camera, and a fade by it.

import spume::math::ease;

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let metres = camera_distance(p);
    return Outputs(metres, 1.0 - ease(in.fade_start, in.fade_end, metres));
}
