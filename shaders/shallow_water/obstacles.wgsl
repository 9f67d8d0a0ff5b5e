// Bodies stand in the flow as a floor over the bed. One on the ground raises the floor to its top. One that floats raises
// it by its draft, which presses on the water as its weight does. Only the floor moves, so no water is ever lost.

import package::bodies::shapes::{NO_HIT, first_touch, reach_of, to_local, velocity_at};
import package::shallow_water::grid::{
    Floor, MAX_HEIGHT, WORKGROUP_SIZE, cell_point, from_sea_level, index_of, is_inside, nearest_inside, sanitize, side_offset,
};
import package::shallow_water::water::{WET_DEPTH, water_in};
import spume::bodies::{FIELD, PLANE};
import spume::math::TICK_SECONDS;

// A body is grown until it is this many cells thick, so that no wall falls between the cells' centres.
const MIN_THICKNESS = 1.002;
// Bodies may stand on each other this many high, in any order along their chain.
const STACK_HEIGHT = 3;
// A body stands on the ground if the water under it is thinner than this share of the depth.
const GROUNDED_GAP = 0.1;
// A rising floor lifts its water at most this far above the lowest beside it, in depths. More clears a fast body's path
// sooner, and lifts more water onto it.
const MAX_LIFT = 0.5;
// Water thinner than this many cells goes up with the floor.
const FILM_CELLS = 0.02;
// A body's speed counts this many cells beyond it, where the floor is still falling behind it.
const WAKE_CELLS = 2.0;
// Where no body moves faster than the first, in m/s, a floor that changes does so as if one had come at the second.
const STILL_SPEED = 0.01;
const PLACING_SPEED = 4.0;

// What the bodies ask of a cell.
struct Obstacle {
    floor: Floor,
    // Of the fastest near it, in m/s.
    speed: f32,
}

// The heights between which a body stands over a cell.
struct Span {
    bottom: f32,
    top: f32,
}

fn span_of(index: u32, position: vec2f) -> Span {
    let body = input::bodies::body(index);
    // A mesh may have thin parts however large it is.
    let half_thickness = select(min(min(body.half_size.x, body.half_size.y), body.half_size.z), 0.0, body.shape == FIELD);
    let margin = max(0.5 * MIN_THICKNESS * read::grid.cell_size - half_thickness, 0.0);
    let radius = select(reach_of(body) + margin, MAX_HEIGHT, body.shape == PLANE);
    let middle = to_local(body, vec3f(position.x, body.position.y, position.y));
    let up = vec3f(0.0, 1.0, 0.0) * body.turn;
    let from_below = first_touch(index, body, middle - radius * up, up, margin, 2.0 * radius);
    let from_above = first_touch(index, body, middle + radius * up, -up, margin, 2.0 * radius);
    if max(from_below, from_above) >= NO_HIT {
        return Span();
    }
    return Span(from_sea_level(body.position.y - radius + from_below + margin), from_sea_level(body.position.y + radius - from_above - margin));
}

// Where the floor is to be. It is worked out again only when a body or the bed has changed.
@compute @workgroup_size(WORKGROUP_SIZE.x, WORKGROUP_SIZE.y)
fn place_obstacles(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    if !is_inside(cell) {
        return;
    }
    let p = cell_point(cell);
    let bed = read::beds[index_of(cell)];
    let still = from_sea_level(input::edge_level(p));
    let gap = GROUNDED_GAP * max(still - bed, read::grid.cell_size);
    var ground = bed;
    var draft = 0.0;
    var speed = 0.0;
    for (var layer = 0; layer < STACK_HEIGHT; layer++) {
        draft = 0.0;
        for (var index = 0u; index < input::bodies::count(); index++) {
            let body = input::bodies::body(index);
            if distance(p.world.xz, body.position.xz) > reach_of(body) + WAKE_CELLS * read::grid.cell_size {
                continue;
            }
            speed = max(speed, length(velocity_at(body, p.world)));
            let span = span_of(index, p.world.xz);
            let is_grounded = span.top > span.bottom && span.bottom <= ground + gap;
            ground = select(ground, max(ground, span.top), is_grounded);
            draft = select(max(draft, min(span.top, still) - span.bottom), draft, is_grounded);
        }
    }
    let raised = sanitize(ground - bed + draft, 0.0, MAX_HEIGHT);
    write::obstacles[index_of(cell)] = Obstacle(Floor(bed + raised, raised), select(PLACING_SPEED, speed, speed > STILL_SPEED));
}

@compute @workgroup_size(WORKGROUP_SIZE.x, WORKGROUP_SIZE.y)
fn init_floors(@builtin(global_invocation_id) id: vec3u) {
    if is_inside(vec2i(id.xy)) {
        write::floors[index_of(vec2i(id.xy))] = read::obstacles[index_of(vec2i(id.xy))].floor;
    }
}

// A body covers a cell all at once. So the floor takes as long over the depth as the body takes over the cell, or each
// would send out a pulse. It also waits for its water to run off, which it would otherwise carry up onto the body.
@compute @workgroup_size(WORKGROUP_SIZE.x, WORKGROUP_SIZE.y)
fn move_floors(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    if !is_inside(cell) {
        return;
    }
    let wanted = read::obstacles[index_of(cell)];
    let last = read::floors[index_of(cell)].raised;
    var raised = wanted.floor.raised;
    let bed = wanted.floor.height - raised;
    if raised != last {
        let here = water_in(cell);
        var lowest = here.level;
        for (var side = 0; side < 4; side++) {
            lowest = min(lowest, water_in(nearest_inside(cell + side_offset(side))).level);
        }
        let depth = max(lowest - bed, read::grid.cell_size);
        let stride = wanted.speed * TICK_SECONDS * depth / read::grid.cell_size;
        let room = max(lowest + MAX_LIFT * depth - here.level, 0.0);
        if here.depth > max(FILM_CELLS * read::grid.cell_size, WET_DEPTH) {
            raised = min(raised, last + min(stride, room));
        }
        raised = max(raised, min(last, depth) - stride);
    }
    write::floors[index_of(cell)] = Floor(bed + raised, raised);
}
