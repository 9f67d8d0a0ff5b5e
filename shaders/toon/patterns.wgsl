// The foam and distortion patterns: the artist's files or wires, or else our own.
import package::filters::scroll::scroll;
import package::patterns::lattice::lattice;
import package::patterns::mip::level_for;

fn repeated(map: texture_2d<f32>, p: Point, metres: f32) -> vec4f {
    let lod = level_for(textureDimensions(map), vec2f(metres), p.footprint);
    return textureSampleLevel(map, engine::repeat_sampler, fract(lattice(p, p.rest, metres).at), lod);
}

@if(wired::foam_pattern)
fn foam_pattern(p: Point) -> f32 {
    return input::foam_pattern(p).r;
}

@if(!wired::foam_pattern && foam_pattern)
fn foam_pattern(p: Point) -> f32 {
    let texel = repeated(read::foam_image, p, input::foam_scale());
    return texel.r * texel.a;
}

@if(!wired::foam_pattern && !foam_pattern)
fn foam_pattern(p: Point) -> f32 {
    return repeated(read::own_patterns, p, input::foam_scale()).r;
}

@if(wired::distortion_pattern)
fn distortion_pattern(p: Point, metres: f32) -> vec2f {
    return input::distortion_pattern(p).rg;
}

@if(!wired::distortion_pattern && distortion_pattern)
fn distortion_pattern(p: Point, metres: f32) -> vec2f {
    return repeated(read::distortion_image, p, metres).rg;
}

@if(!wired::distortion_pattern && !distortion_pattern)
fn distortion_pattern(p: Point, metres: f32) -> vec2f {
    return repeated(read::own_patterns, p, metres).gb;
}

// How far a layer is pushed, in metres.
fn distortion(p: Point, strength: f32, metres: f32, velocity: vec2f) -> vec2f {
    let moving = scroll(velocity);
    var sum = vec2f();
    for (var copy = 0u; copy < moving.copies; copy++) {
        sum += moving.weights[copy] * distortion_pattern(point_beside(p, -velocity * moving.times[copy]), metres);
    }
    return strength * (2.0 * sum - 1.0);
}
