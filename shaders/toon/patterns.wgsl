// The foam and distortion patterns: the artist's files or wires, or else our own.
import package::filters::scroll::scroll;
import package::patterns::cells::{Scatter, cells_at};
import package::patterns::gradients::{STILL, tiling_noise};
import package::patterns::lattice::{lattice, unit_lattice};
import package::patterns::mip::level_for;

const SIZE: f32 = node::PATTERN_SIZE;

// Red is rounded cells with thin walls and fat junctions, which are foam above 0.5. Green and blue are noise.
@compute @workgroup_size(8, 8)
fn draw_patterns(@builtin(global_invocation_id) id: vec3u) {
    let at = (vec2f(id.xy) + 0.5) / SIZE;
    let broad = vec2f(tiling_noise(at, 5, 1u, 3u), tiling_noise(at, 5, 1u, 4u));
    let fine = vec2f(tiling_noise(at, 13, 1u, 5u), tiling_noise(at, 13, 1u, 6u));
    let found = cells_at(unit_lattice(at + 0.045 * broad + 0.016 * fine, 6), Scatter(12u, 0.85, 0.2, 8.5, STILL));
    let noise = vec2f(tiling_noise(at, 4, 2u, 7u), tiling_noise(at, 4, 2u, 17u));
    textureStore(write::own_patterns, id.xy, vec4f(found.wall + 0.065, 0.5 + 0.8 * noise, 1.0));
}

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
fn wiggle(p: Point, strength: f32, metres: f32, velocity: vec2f) -> vec2f {
    let moving = scroll(velocity);
    var sum = vec2f();
    for (var copy = 0u; copy < moving.copies; copy++) {
        sum += moving.weights[copy] * distortion_pattern(point_beside(p, -velocity * moving.times[copy]), metres);
    }
    return strength * (2.0 * sum - 1.0);
}
