// Transform: moves, turns, scales and scrolls a field, by reading it at the inversely transformed point.

import package::filters::scroll::scroll;
import spume::math::turning;

fn source_point(p: Point, shift: vec2f) -> Point {
    let scale = select(input::scale(), vec2f(1e-6), abs(input::scale()) < vec2f(1e-6));
    let inverse = mat2x2f(1.0 / scale.x, 0.0, 0.0, 1.0 / scale.y) * turning(-input::rotation());
    let world = inverse * (p.world.xz - shift);
    var source = p;
    source.rest = inverse * (p.rest - shift);
    source.world = vec3f(world.x, p.world.y, world.y);
    source.frame = inverse * p.frame;
    source.footprint /= min(abs(scale.x), abs(scale.y));
    source.stretch = turning(-input::rotation()) * p.stretch;
    return source;
}

fn out_value(p: Point) -> Any {
    let moving = scroll(input::velocity());
    var sum = Any();
    for (var copy = 0u; copy < moving.copies; copy++) {
        sum += moving.weights[copy] * input::value(source_point(p, input::offset() + input::velocity() * moving.times[copy]));
    }
    return sum;
}
