// Scatter: texture bombing (Glanville, GPU Gems, 2004). A point looks through the cells whose stamps could reach it.
// Lengths are in cells.

import package::filters::box::filtered_line;
import package::filters::pixel::{Pixel, pixel_of, width_along};
import package::patterns::lattice::{inverse, lattice};
import package::patterns::sites::{Site, lives_now, mean_square, presence, site_in};
import package::patterns::space::position_of;
import package::patterns::stamp::{stamp_at, stamp_mean};
import spume::math::{pcg, ramp, turning};

// Stamps fade to their mean between these footprints. Later keeps more detail, and searches more cells.
const LOD_FADE_START = 0.3;
const LOD_FADE_END = 0.8;
// The long side of a grazing pixel counts as no more than this, which bounds the search.
const MAX_BLUR = 1.0;
// A stamp that is smaller than this is left out.
const MIN_SIZE = 1e-5;
// What `age` and `random` fade to where stamps cover all of the water.
const MEAN_RANDOM = 0.5;

struct Strewn {
    greatest: Any,
    sum: Any,
    age: f32,
    random: f32,
}

fn life_weight(age: f32, in: Inputs) -> f32 {
    return select(1.0, ramp(0.0, in.fade, min(age, 1.0 - age)), in.lifetime > 0.0);
}

// `middle` is where the site's own inputs are read.
fn copy_at(site: Site, middle: Point, pixel: Pixel, in: Inputs) -> Any {
    let full_size = in.size * (1.0 - in.size_variation * site.size) * (1.0 - in.growth * (1.0 - site.age));
    if length(site.offset) > 0.5 * length(full_size + pixel.sides.x) {
        return Any();
    }
    let size = full_size * input::scale(middle) * sqrt(presence(site, input::density(middle)));
    if min(size.x, size.y) < MIN_SIZE {
        return Any();
    }
    let axes = turning(input::rotation(middle) + in.rotation_variation * (2.0 * site.turn - 1.0));
    let at = site.offset * axes;
    let blur = vec2f(width_along(pixel, axes[0]), width_along(pixel, axes[1]));
    let within = filtered_line(at.x, 0.5 * size.x, blur.x) * filtered_line(at.y, 0.5 * size.y, blur.y);
    if within <= 0.0 {
        return Any();
    }
    return within * life_weight(site.age, in) * stamp_at(at, size, blur);
}

fn stamps_at(p: Point, in: Inputs) -> Strewn {
    var pixel = pixel_of(p);
    pixel.sides = min(pixel.sides / in.spacing, vec2f(MAX_BLUR));
    let grid = lattice(p, position_of(p), in.spacing);
    // On a tile the lattice is bent, so this is not quite the spacing.
    let to_metres = inverse(mat2x2f(lattice(p, vec2f(1.0, 0.0), in.spacing).at, lattice(p, vec2f(0.0, 1.0), in.spacing).at));
    let lives = lives_now(in.lifetime);
    let seed = pcg(bitcast<u32>(in.seed));
    let reach = 0.5 * (length(in.size + pixel.sides.x) + in.jitter);
    let first = vec2i(ceil(grid.at - 0.5 - reach));
    let side = i32(2.0 * reach) + 1;
    var found = Strewn();
    var strongest = 0.0;
    for (var index = 0; index < side * side; index++) {
        let site = site_in(grid, first + vec2i(index % side, index / side), seed, in.jitter, lives);
        let copy = copy_at(site, point_beside(p, -(to_metres * site.offset)), pixel, in);
        found.greatest = max(found.greatest, copy);
        found.sum += copy;
        if length(copy) > strongest {
            strongest = length(copy);
            found.age = site.age;
            found.random = site.label;
        }
    }
    return found;
}

// The sum's mean is exact. The greatest is estimated as for a mask, which each cell within reach may or may not put on
// the point, independently of the others.
fn mean_stamps(p: Point, in: Inputs) -> Strewn {
    let scale = input::scale(p);
    let area = in.size.x * in.size.y * scale * scale * mean_square(in.size_variation) * mean_square(in.growth);
    let sum = input::density(p) * area * select(1.0, 1.0 - in.fade, in.lifetime > 0.0) * stamp_mean();
    let cells = max(area + in.jitter * sqrt(area), 1.0);
    let greatest = 1.0 - pow(clamp(1.0 - sum / cells, Any(1e-9), Any(1.0)), Any(cells));
    let random = MEAN_RANDOM * saturate(length(greatest));
    return Strewn(greatest, sum, random, random);
}

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let fade = smoothstep(LOD_FADE_START, LOD_FADE_END, p.footprint / in.spacing);
    var near = Strewn();
    var far = Strewn();
    if fade < 1.0 {
        near = stamps_at(p, in);
    }
    if fade > 0.0 {
        far = mean_stamps(p, in);
    }
    return Outputs(
        mix(near.greatest, far.greatest, fade),
        mix(near.sum, far.sum, fade),
        mix(near.age, far.age, fade),
        mix(near.random, far.random, fade),
    );
}
