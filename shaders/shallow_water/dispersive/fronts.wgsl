// Finds, for each cell near a breaking front, where that front is and what it is doing. The lip, the foam and the spray
// all follow from this.
//
// `mark_fronts` writes the texture `marks`, so that `find_fronts` can read between the cells. Its layers are
//   the face:  (the fall of the surface along X and Z, the fall times the front's age, the fall), on a front alone
//   the flow:  the discharge along X and Z times the breaking mark
//   the water: (the level, 1, the floor). The first two are 0 in a dry or a thin cell, whose level is that of the ground
// `find_fronts` writes `fronts`, which `surf.wgsl` reads and describes.

import package::shallow_water::dispersive::breaking::is_on_front;
import package::shallow_water::dispersive::column::{is_dispersive, vertical_in};
import package::shallow_water::dispersive::surf::{FRONT_LAYER, SURF_LAYER, WAVE_LAYER};
import package::shallow_water::grid::{SIZE, WORKGROUP_SIZE, bed_of, index_of, is_inside};
import package::shallow_water::resolve::difference_along;
import package::shallow_water::water::water_in;
import package::waves::lip::{Front, plunge_of, progress_after, splash_of, whiteness_of};
import spume::math::{TAU, TICK_SECONDS, finite_or, finite_or_zero};

const FACE_LAYER = 0u;
const FLOW_LAYER = 1u;
const WATER_LAYER = 2u;

// A cell looks for a front if the water is marked within about this many cells.
const LOOKOUT_CELLS = 2.5;
// It looks at this many points, of which this many lie behind it, at least a cell and this share of the depth apart.
const SEARCH_TAPS = 24;
const TAPS_BEHIND = 8;
const SEARCH_STEP = 0.2;
// A front is averaged over this many points to each side along its crest, this many steps apart. More makes a smoother lip.
const CREST_TAPS = 3;
const CREST_STEP = 1.5;
// Its crest and its trough are sought at this many points, this many steps apart.
const HEIGHT_TAPS = 4;
const HEIGHT_STEP = 1.5;
// The bed's slope is taken over this many steps behind the front, which is what the wave has just come up.
const SLOPE_STEPS = 16.0;
// A front counts in full where this share of the wave's height is on its marked face.
const FULL_FACE_SHARE = 0.3;
// Past this progress, and this age in seconds, nothing changes, and a half float would lose the fractions.
const MAX_PROGRESS = 4.0;
const MAX_AGE = 30.0;
// A level is read where at least this share of the cells round it are deep enough.
const MIN_WET_SHARE = 0.1;
// The water's agitation is averaged over this many periods.
const AGITATION_PERIODS = 1.5;
// In m²/s². Water counts as unsheltered from a sea whose vertical velocity has less variance than this.
const CALM_AGITATION = 1e-5;

@compute @workgroup_size(WORKGROUP_SIZE.x, WORKGROUP_SIZE.y)
fn mark_fronts(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    if !is_inside(cell) {
        return;
    }
    let here = water_in(cell);
    let vertical = vertical_in(cell);
    let x = difference_along(cell, here, vec2i(1, 0));
    let z = difference_along(cell, here, vec2i(0, 1));
    let fall = -0.5 * vec2f(x.level, z.level) / read::grid.cell_size * f32(is_on_front(vertical));
    let face = vec4f(fall, length(fall) * min(vertical.front_age, MAX_AGE), length(fall));
    textureStore(write::marks, cell, FACE_LAYER, face);
    textureStore(write::marks, cell, FLOW_LAYER, vec4f(vertical.breaking * here.depth * here.velocity, 0.0, 0.0));
    textureStore(write::marks, cell, WATER_LAYER, vec4f(f32(is_dispersive(here.depth)) * vec2f(here.level, 1.0), bed_of(cell), 0.0));

    let rise = -0.5 * (x.discharge + z.discharge) / read::grid.cell_size;
    let share = saturate(TICK_SECONDS * read::swell.omega / (TAU * AGITATION_PERIODS));
    write::agitation[index_of(cell)] = finite_or(mix(write::agitation[index_of(cell)], rise * rise, share), 0.0);
}

// `place` is in cells from the middle of the first.
fn marks_at(place: vec2f, layer: u32) -> vec4f {
    let uv = (clamp(place, vec2f(), vec2f(read::grid.count - 1)) + 0.5) / f32(SIZE);
    return textureSampleLevel(read::marks, engine::clamp_sampler, uv, layer, 0.0);
}

fn level_or(place: vec2f, otherwise: f32) -> f32 {
    let water = marks_at(place, WATER_LAYER);
    return select(otherwise, water.x / water.y, water.y > MIN_WET_SHARE);
}

// The water behind a front flows the way that it goes.
fn flow_of_marked_water(place: vec2f) -> vec2f {
    var flow = marks_at(place, FLOW_LAYER).xy;
    for (var corner = 0; corner < 4; corner++) {
        flow += marks_at(place + LOOKOUT_CELLS * (2.0 * vec2f(vec2i(corner % 2, corner / 2)) - 1.0), FLOW_LAYER).xy;
    }
    return flow;
}

struct Found {
    front: Front,
    // From 0 where there is no front to 1.
    weight: f32,
}

fn find_front(place: vec2f, depth: f32) -> Found {
    let flow = flow_of_marked_water(place);
    if length(flow) < 1e-6 {
        return Found();
    }
    let width = read::grid.cell_size;
    let step = max(SEARCH_STEP * depth / width, 1.0);
    let search = step * normalize(flow);
    // The front's middle is the centroid of its fall.
    var fall = 1e-6;
    var moment = 0.0;
    for (var tap = -TAPS_BEHIND; tap < SEARCH_TAPS - TAPS_BEHIND; tap++) {
        let own = max(dot(marks_at(place + f32(tap) * search, FACE_LAYER).xy, search), 0.0) * width;
        fall += own;
        moment += own * f32(tap);
    }
    let middle = place + moment / fall * search;

    var face = vec4f(1e-6 * search, 0.0, 1e-6);
    for (var tap = -CREST_TAPS; tap <= CREST_TAPS; tap++) {
        face += f32(CREST_TAPS + 1 - abs(tap)) * marks_at(middle + CREST_STEP * f32(tap) * vec2f(-search.y, search.x), FACE_LAYER);
    }
    var front = Front();
    front.direction = face.xy / max(length(face.xy), 1e-12);
    front.ahead = dot(place - middle, front.direction) * width;

    let forward = step * front.direction;
    var trough = level_or(middle, 0.0);
    front.crest = trough;
    for (var tap = 1; tap <= HEIGHT_TAPS; tap++) {
        front.crest = max(front.crest, level_or(middle - HEIGHT_STEP * f32(tap) * forward, front.crest));
        trough = min(trough, level_or(middle + HEIGHT_STEP * f32(tap) * forward, trough));
    }
    front.height = front.crest - trough;
    let bed_rise = marks_at(middle, WATER_LAYER).z - marks_at(middle - SLOPE_STEPS * forward, WATER_LAYER).z;
    let bed_slope = bed_rise / (SLOPE_STEPS * step * width);
    front.plunge = plunge_of(bed_slope, front.height, read::swell.omega) * saturate(input::lip());
    front.progress = min(progress_after(face.z / face.w, front.height), MAX_PROGRESS);
    return Found(front, smoothstep(0.0, FULL_FACE_SHARE, fall / max(front.height, 1e-3)) * f32(front.height > 1e-3));
}

@compute @workgroup_size(WORKGROUP_SIZE.x, WORKGROUP_SIZE.y)
fn find_fronts(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    if !is_inside(cell) {
        return;
    }
    let found = find_front(vec2f(cell), max(water_in(cell).depth, -bed_of(cell)));
    let front = found.front;
    let breaking = vertical_in(cell).breaking;
    let churn = breaking * breaking * mix(1.0, whiteness_of(front), found.weight);
    let exposure = (read::agitation[index_of(cell)] + CALM_AGITATION) / (read::swell.moments.squares.y + CALM_AGITATION);
    textureStore(write::fronts, cell, FRONT_LAYER, finite_or_zero(found.weight * vec4f(front.direction, front.ahead, front.progress)));
    textureStore(write::fronts, cell, WAVE_LAYER, finite_or_zero(found.weight * vec4f(front.crest, front.height, front.plunge, 1.0)));
    textureStore(write::fronts, cell, SURF_LAYER, finite_or_zero(vec4f(breaking, churn, found.weight * splash_of(front), min(exposure, 1.0))));
}
