// Marks the fronts that break. A marked cell drops back to the hydrostatic equations, in which a front is a bore and
// loses a bore's energy. The marks are not carried: each front marks the cells that it comes to.

import package::shallow_water::dispersive::column::{Vertical, is_dispersive, vertical_in};
import package::shallow_water::dispersive::flux::Gains;
import package::shallow_water::grid::nearest_inside;
import package::shallow_water::water::{FILM_DEPTH, wave_speed};
import spume::math::GRAVITY;

// A front starts to break when the surface rises at the first of these shares of √(gh), and goes on down to the second
// (Smit, Zijlema and Stelling 2013).
const ONSET_RISE = 0.6;
const LASTING_RISE = 0.3;
// It also does at this slope, tan 30°.
const ONSET_SLOPE = 0.58;
// In water under two cells deep the grid blunts a front, so the rise that it needs falls, to this share at least.
const RESOLVED_DEPTH_CELLS = 2.0;
const MIN_RESOLVED_SHARE = 0.3;
// A mark over this is still on the front.
const FRONT_MARK = 0.9;
// Behind the front a mark falls at this many times √(g/h).
const RECOVERY = 0.5;

// A vertical velocity over the speed of a long wave.
fn relative_rise(velocity: f32, depth: f32) -> f32 {
    let resolved = clamp(depth / (RESOLVED_DEPTH_CELLS * read::grid.cell_size), MIN_RESOLVED_SHARE, 1.0);
    return velocity / (wave_speed(max(depth, FILM_DEPTH)) * resolved);
}

fn is_on_front(vertical: Vertical) -> bool {
    return vertical.breaking > FRONT_MARK;
}

// A cell that a front has just reached takes its age from the cells up its face. Where breaking spreads along a crest
// those are unmarked, so it starts from 0 there, and the wave peels.
fn inherited_age(cell: vec2i, level_rise: vec2f) -> f32 {
    let uphill = vec2i(sign(level_rise));
    let along_x = vertical_in(nearest_inside(cell + vec2i(uphill.x, 0)));
    let along_z = vertical_in(nearest_inside(cell + vec2i(0, uphill.y)));
    let ages = vec2f(along_x.front_age * f32(is_on_front(along_x)), along_z.front_age * f32(is_on_front(along_z)));
    let weights = abs(level_rise);
    return dot(ages, weights) / max(weights.x + weights.y, 1e-12);
}

fn is_beside_front(cell: vec2i) -> bool {
    let along_x = max(vertical_in(nearest_inside(cell - vec2i(1, 0))).breaking, vertical_in(nearest_inside(cell + vec2i(1, 0))).breaking);
    let along_z = max(vertical_in(nearest_inside(cell - vec2i(0, 1))).breaking, vertical_in(nearest_inside(cell + vec2i(0, 1))).breaking);
    return max(along_x, along_z) > FRONT_MARK;
}

// After a step of some seconds with these gains.
fn with_breaking(last: Vertical, cell: vec2i, depth: f32, gains: Gains, seconds: f32) -> Vertical {
    let width = read::grid.cell_size;
        let rise = relative_rise(gains.water.x / width, depth);
var is_front = rise > ONSET_RISE || length(gains.level_rise) > ONSET_SLOPE * width;
    if rise > LASTING_RISE {
        is_front = is_front || is_on_front(last) || is_beside_front(cell);
    }
    var next = last;
    if is_front && is_dispersive(depth) {
        if !is_on_front(last) {
            next.front_age = inherited_age(cell, gains.level_rise);
        }
        next.breaking = 1.0;
    } else {
        next.breaking = max(last.breaking - RECOVERY * seconds * sqrt(GRAVITY / max(depth, FILM_DEPTH)), 0.0);
    }
    next.front_age = select(0.0, next.front_age + seconds, next.breaking > 0.0);
    return next;
}
