// Orient: cross-fades between copies of a pattern that are turned by fixed angles. To turn it by the field's own angle
// would shear it, and the more the further from the origin.

import package::maths::direction::direction_of;
import spume::math::{ease, turning};

fn turned_point(p: Point, degrees: f32) -> Point {
    let inverse = turning(-degrees);
    let world = inverse * p.world.xz;
    var source = p;
    source.rest = inverse * p.rest;
    source.world = vec3f(world.x, p.world.y, world.y);
    source.frame = inverse * p.frame;
    source.stretch = inverse * p.stretch;
    return source;
}

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let count = f32(in.directions);
    let place = count * fract(direction_of(in.along) / 360.0);
    let onward = ease(-0.5 * in.blend, 0.5 * in.blend, fract(place) - 0.5);
    var sum = Any();
    for (var copy = 0; copy < 2; copy++) {
        let weight = select(1.0 - onward, onward, copy == 1);
        if weight > 0.0 {
            sum += weight * input::value(turned_point(p, 360.0 * (floor(place) + f32(copy)) / count));
        }
    }
    return Outputs(sum);
}
