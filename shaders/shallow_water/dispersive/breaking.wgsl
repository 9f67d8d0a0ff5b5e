// Marks the fronts that break. A marked cell drops back to the hydrostatic equations, in which a front is a bore and
// loses a bore's energy. The marks are not carried: each front marks the cells that it comes to.

import package::shallow_water::dispersive::column::{Vertical, is_dispersive, vertical_in};
import package::shallow_water::dispersive::flux::Gains;
import package::shallow_water::grid::nearest_inside;
import package::shallow_water::water::{FILM_DEPTH, water_in, wave_speed};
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
// A front that is this much older than the one before it, in seconds, is another and takes it over. Along a crest that
// peels, neighbours differ by far less.
const OVERRUN_SECONDS = 0.5;

// A vertical velocity over the speed of a long wave.
fn relative_rise(velocity: f32, depth: f32) -> f32 {
    let resolved = clamp(depth / (RESOLVED_DEPTH_CELLS * read::grid.cell_size), MIN_RESOLVED_SHARE, 1.0);
    return velocity / (wave_speed(max(depth, FILM_DEPTH)) * resolved);
}

fn is_on_front(vertical: Vertical) -> bool {
    return vertical.breaking > FRONT_MARK;
}

// It is 0 towards lower water, and towards a bank.
fn rise_to(cell: vec2i, neighbour: vec2i) -> f32 {
    let water = water_in(neighbour);
    return max(water.level - water_in(cell).level, 0.0) * f32(is_dispersive(water.depth));
}

// The front's age in the higher of a cell's two neighbours along an axis, and how much that counts.
fn uphill_age(cell: vec2i, axis: vec2i) -> vec2f {
    let behind = nearest_inside(cell - axis);
    let ahead = nearest_inside(cell + axis);
    let rises = vec2f(rise_to(cell, behind), rise_to(cell, ahead));
    let rise = max(rises.x, rises.y);
    return vec2f(vertical_in(select(behind, ahead, rises.y > rises.x)).front_age, rise * rise);
}

// A cell that a front has just reached takes its age from the cells up its face. Where breaking spreads along a crest
// those are unmarked, so it starts from 0 there, and the wave peels.
fn inherited_age(cell: vec2i) -> f32 {
    let x = uphill_age(cell, vec2i(1, 0));
    let z = uphill_age(cell, vec2i(0, 1));
    return (x.x * x.y + z.x * z.y) / max(x.y + z.y, 1e-12);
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
        // Water that has only just stopped breaking throws no second lip, nor does a young front that a bore overruns.
        let inherited = inherited_age(cell);
        if !is_on_front(last) || inherited > last.front_age + OVERRUN_SECONDS {
            next.front_age = max(inherited, last.front_age);
        }
        next.breaking = 1.0;
    } else {
        next.breaking = max(last.breaking - RECOVERY * seconds * sqrt(GRAVITY / max(depth, FILM_DEPTH)), 0.0);
    }
    next.front_age = select(0.0, next.front_age + seconds, next.breaking > 0.0);
    return next;
}
