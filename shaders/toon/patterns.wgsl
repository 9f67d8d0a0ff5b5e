// The foam and distortion patterns: the artist's files or wires, or else our own.
import package::filters::scroll::scroll;
import package::patterns::cells::{Scatter, cells_at};
import package::patterns::gradients::{STILL, tiling_noise};
import package::patterns::lattice::{lattice, unit_lattice};
import package::patterns::mip::level_for;

const SIZE: f32 = node::PATTERN_SIZE;
// Our foam is a Voronoi pattern with this many cells a side. They are this irregular in place and in size, and more
// sharpness makes their walls thinner.
const CELLS = 6;
const CELL_JITTER = 0.85;
const CELL_SIZE_VARIATION = 0.2;
const CELL_SHARPNESS = 8.5;
// More makes the lines between them fatter.
const LINE_WEIGHT = 0.065;
// Two noises bend those lines: how many cells each has a side, and how far it pushes, in tiles.
const BROAD_CELLS = 5;
const BROAD_WARP = 0.045;
const FINE_CELLS = 13;
const FINE_WARP = 0.016;
// Our distortion is a noise with this many cells a side, and this contrast.
const DISTORTION_CELLS = 4;
const DISTORTION_CONTRAST = 0.8;

// Red is rounded cells with thin walls and fat junctions, which are foam above 0.5. Green and blue are noise.
@compute @workgroup_size(8, 8)
fn draw_patterns(@builtin(global_invocation_id) id: vec3u) {
    let at = (vec2f(id.xy) + 0.5) / SIZE;
    let broad = vec2f(tiling_noise(at, BROAD_CELLS, 1u, 3u), tiling_noise(at, BROAD_CELLS, 1u, 4u));
    let fine = vec2f(tiling_noise(at, FINE_CELLS, 1u, 5u), tiling_noise(at, FINE_CELLS, 1u, 6u));
    let scatter = Scatter(12u, CELL_JITTER, CELL_SIZE_VARIATION, CELL_SHARPNESS, STILL);
    let cells = cells_at(unit_lattice(at + BROAD_WARP * broad + FINE_WARP * fine, CELLS), scatter);
    let noise = vec2f(tiling_noise(at, DISTORTION_CELLS, 2u, 7u), tiling_noise(at, DISTORTION_CELLS, 2u, 17u));
    textureStore(write::own_patterns, id.xy, vec4f(cells.wall + LINE_WEIGHT, 0.5 + DISTORTION_CONTRAST * noise, 1.0));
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
fn distortion(p: Point, strength: f32, metres: f32, velocity: vec2f) -> vec2f {
    let moving = scroll(velocity);
    var sum = vec2f();
    for (var copy = 0u; copy < moving.copies; copy++) {
        sum += moving.weights[copy] * distortion_pattern(point_beside(p, -velocity * moving.times[copy]), metres);
    }
    return strength * (2.0 * sum - 1.0);
}
