// Bodies stand in the flow as a floor over the bed. One on the ground raises the floor to its top. One that floats raises
// it by its draft, which presses on the water as its weight does. Only the floor moves, so no water is ever lost.

import package::bodies::shapes::{NO_HIT, first_touch, reach_of, to_local};
import package::shallow_water::grid::{
    Floor, MAX_HEIGHT, WORKGROUP_SIZE, cell_point, from_sea_level, index_of, is_inside, nearest_inside, sanitize, side_offset,
};
import package::shallow_water::water::{WET_DEPTH, water_in};
import spume::bodies::PLANE;

// A body is grown by this many cells, so that a wall or a pile that is thinner than a cell is not missed.
const MARGIN_CELLS = 0.35;
// A body stands on the ground if the water under it is thinner than this share of the depth.
const GROUNDED_GAP = 0.1;
// A rising floor lifts its water at most this far above the lowest beside it, in depths. More clears a fast body's path
// sooner, and lifts more water onto it.
const MAX_LIFT = 0.5;
// Water thinner than this many cells goes up with the floor.
const FILM_CELLS = 0.02;

// The heights between which a body stands over a cell.
struct Span {
    bottom: f32,
    top: f32,
}

fn span_of(index: u32, position: vec2f) -> Span {
    let body = input::bodies::body(index);
    let margin = MARGIN_CELLS * read::grid.cell_size;
    let radius = select(reach_of(body) + margin, MAX_HEIGHT, body.shape == PLANE);
    if distance(position, body.position.xz) >= radius && body.shape != PLANE {
        return Span();
    }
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
    var raised = 0.0;
    for (var index = 0u; index < input::bodies::count(); index++) {
        let span = span_of(index, p.world.xz);
        let is_grounded = span.bottom - bed <= GROUNDED_GAP * max(still - bed, read::grid.cell_size);
        let own = select(min(span.top, still) - span.bottom, span.top - bed, is_grounded);
        raised = max(raised, own * f32(span.top > span.bottom));
    }
    write::obstacles[index_of(cell)] = Floor(bed + sanitize(raised, 0.0, MAX_HEIGHT), raised);
}

@compute @workgroup_size(WORKGROUP_SIZE.x, WORKGROUP_SIZE.y)
fn init_floors(@builtin(global_invocation_id) id: vec3u) {
    if is_inside(vec2i(id.xy)) {
        write::floors[index_of(vec2i(id.xy))] = read::obstacles[index_of(vec2i(id.xy))];
    }
}

// The floor rises only as fast as its water runs off. At once, it would carry the water up onto the body.
@compute @workgroup_size(WORKGROUP_SIZE.x, WORKGROUP_SIZE.y)
fn move_floors(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    if !is_inside(cell) {
        return;
    }
    var floor = read::obstacles[index_of(cell)];
    let last = read::floors[index_of(cell)];
    let here = water_in(cell);
    if floor.raised > last.raised && here.depth > max(FILM_CELLS * read::grid.cell_size, WET_DEPTH) {
        var lowest = here.level;
        for (var side = 0; side < 4; side++) {
            lowest = min(lowest, water_in(nearest_inside(cell + side_offset(side))).level);
        }
        let room = max(lowest + MAX_LIFT * (here.depth + last.raised) - here.level, 0.0);
        let raised = min(floor.raised, last.raised + room);
        floor = Floor(floor.height - floor.raised + raised, raised);
    }
    write::floors[index_of(cell)] = floor;
}
