import package::filters::scroll::scroll;
import spume::math::turning;

fn source_of(p: Point, shift: vec2f) -> Point {
    let scale = select(input::scale(), vec2f(1e-6), abs(input::scale()) < vec2f(1e-6));
    let back = mat2x2f(1.0 / scale.x, 0.0, 0.0, 1.0 / scale.y) * turning(-input::rotation());
    let world = back * (p.world.xz - shift);
    var source = p;
    source.rest = back * (p.rest - shift);
    source.world = vec3f(world.x, p.world.y, world.y);
    source.frame = back * p.frame;
    source.footprint /= min(abs(scale.x), abs(scale.y));
    source.stretch = turning(-input::rotation()) * p.stretch;
    return source;
}

fn out_value(p: Point) -> Any {
    let moving = scroll(input::velocity());
    var sum = Any();
    for (var copy = 0u; copy < moving.copies; copy++) {
        sum += moving.weights[copy] * input::value(source_of(p, input::offset() + input::velocity() * moving.times[copy]));
    }
    return sum;
}
