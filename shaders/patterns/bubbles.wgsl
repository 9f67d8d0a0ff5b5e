// Bubbles: layers of discs. Those of one layer share walls, as the cells of an additively weighted Voronoi diagram, and
// each layer shows only in the gaps of the coarser ones. Lengths are in the cells of a layer, unless they say otherwise.

import package::filters::box::{filtered_line, filtered_step};
import package::filters::pixel::{pixel_of, width_along};
import package::patterns::lattice::{Lattice, lattice};
import package::patterns::sites::{Lives, lives_now, mean_square, presence, site_in};
import package::patterns::space::position_of;
import spume::math::{PI, heading, pcg};

// Each layer's cells are this share of the last's. Less leaves more of a step between sizes.
const LAYER_RATIO = 0.43;
// The share of its cell in which a bubble's middle may lie. None outside the 3 × 3 cells is then nearer than the second.
const JITTER = 0.8;
const SEARCH_RADIUS = 1.5 - 0.5 * JITTER;
// The shares of its life in which a bubble swells, and in which it pops.
const SWELL = 0.3;
const POP = 0.02;
// The glint's distance from the middle, and its radius, in the bubble's radii.
const GLINT_OFFSET = 0.45;
const GLINT_RADIUS = 0.16;

// A layer fades to its mean between these footprints. Later keeps more detail, and shimmers more.
const LOD_FADE_START = 0.2;
const LOD_FADE_END = 0.7;
// Fitted to the means of the pattern: how many cells compete for a point, and a bubble's radius once it is pressed by
// others, as a share of its own.
const RIVAL_CELLS = 2.0;
const PRESSED_RADIUS = 0.8;
// The mean height of a hemisphere, in its radii.
const MEAN_DOME = 2.0 / 3.0;

struct Suds {
    rim: f32,
    mask: f32,
    glint: f32,
    height: f32,
}

fn add_suds(sum: Suds, layer: Suds, weight: f32, cell_metres: f32) -> Suds {
    let height = sum.height + weight * layer.height * cell_metres;
    return Suds(sum.rim + weight * layer.rim, sum.mask + weight * layer.mask, sum.glint + weight * layer.glint, height);
}

struct Nearest {
    // The signed distances to the nearest circle and to the next.
    first: f32,
    second: f32,
    // Of the nearest.
    radius: f32,
    offset: vec2f,
}

fn nearest_bubbles(grid: Lattice, seed: u32, lives: Lives, in: Inputs) -> Nearest {
    // Nothing further is known, so distances stop here and stay continuous from cell to cell.
    let horizon = SEARCH_RADIUS - in.radius;
    var found = Nearest(horizon, horizon, 0.0, vec2f());
    for (var neighbour = 0; neighbour < 9; neighbour++) {
        let site = site_in(grid, vec2i(floor(grid.at)) + vec2i(neighbour % 3, neighbour / 3) - 1, seed, JITTER, lives);
        let life = select(1.0, saturate(min(site.age / SWELL, (1.0 - site.age) / POP)), in.lifetime > 0.0);
        let radius = in.radius * (1.0 - in.size_variation * site.size) * sqrt(life * presence(site, in.density));
        let outside = select(horizon, length(site.offset) - radius, radius > 0.0);
        if outside < found.first {
            found = Nearest(outside, found.first, radius, site.offset);
        } else {
            found.second = min(found.second, outside);
        }
    }
    return found;
}

// `room` is the distance to the nearest bubble of a coarser layer, and `footprint` the pixel's width across the wall.
fn draw_layer(found: Nearest, room: f32, rim_width: f32, footprint: f32, in: Inputs) -> Suds {
    let depth = -found.first;
    let to_neighbour = min(0.5 * (found.second - found.first), room);
    let blur = max(footprint, in.softness * rim_width);
    // A bubble that is smaller than the footprint fades, and does not leave a dot of half strength.
    let mask = filtered_step(depth, footprint) - filtered_step(depth - 2.0 * found.radius, footprint);
    let own_rim = max(mask - filtered_step(depth - rim_width, blur), 0.0);
    let rim = max(own_rim, mask * filtered_line(to_neighbour, rim_width, blur));
    let from_glint = distance(found.offset, GLINT_OFFSET * found.radius * heading(in.glint_direction));
    let glint_radius = GLINT_RADIUS * found.radius;
    let glint = filtered_line(from_glint, glint_radius, footprint) * saturate(2.0 * glint_radius / max(footprint, 1e-12));
    let inset = clamp(min(depth, to_neighbour), 0.0, found.radius);
    return Suds(rim, mask, mask * glint, sqrt(inset * (2.0 * found.radius - inset)));
}

fn mean_layer(rim_width: f32, in: Inputs) -> Suds {
    let life = select(1.0, 1.0 - 0.5 * (SWELL + POP), in.lifetime > 0.0);
    let radius = in.radius * sqrt(mean_square(in.size_variation) * life);
    let area = in.density * PI * radius * radius;
    let mask = 1.0 - pow(max(1.0 - area / RIVAL_CELLS, 1e-9), RIVAL_CELLS);
    let pressed = mix(1.0, PRESSED_RADIUS, mask) * radius;
    let clear = saturate(1.0 - rim_width / pressed);
    return Suds(mask * (1.0 - clear * clear), mask, mask * GLINT_RADIUS * GLINT_RADIUS, mask * MEAN_DOME * pressed);
}

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let lives = lives_now(in.lifetime);
    let seed = pcg(bitcast<u32>(in.seed));
    let pixel = pixel_of(p);
    var suds = Suds();
    var cell_metres = in.scale;
    var room_metres = in.scale;
    for (var layer = 0; layer < in.layers && suds.mask < 1.0; layer++) {
        let rim_width = in.rim_width / cell_metres;
        let fade = smoothstep(LOD_FADE_START, LOD_FADE_END, p.footprint / cell_metres);
        let open = 1.0 - suds.mask;
        if fade < 1.0 {
            let found = nearest_bubbles(lattice(p, position_of(p), cell_metres), pcg(seed + u32(layer)), lives, in);
            let outward = found.offset / max(length(found.offset), 1e-9);
            let footprint = min(width_along(pixel, outward) / cell_metres, LOD_FADE_END);
            let drawn = draw_layer(found, room_metres / cell_metres, rim_width, footprint, in);
            suds = add_suds(suds, drawn, open * (1.0 - fade), cell_metres);
            room_metres = min(room_metres, max(found.first, 0.0) * cell_metres);
        }
        suds = add_suds(suds, mean_layer(rim_width, in), open * fade, cell_metres);
        cell_metres *= LAYER_RATIO;
    }
    return Outputs(suds.rim, suds.mask, max(suds.mask - suds.rim, 0.0), suds.glint, suds.height);
}
