// The water just beyond each edge. Edges are numbered X min, X max, Z min, Z max.
import package::shallow_water::grid::{SIZE, centre_of, from_sea_level, index_of, is_inside, nearest_inside, tamed};
import package::shallow_water::incoming::incoming_at;
import package::shallow_water::water::{Water, water_in, wave_speed};
import spume::math::GRAVITY;

const KINDS = vec4u(input::edge_x_min, input::edge_x_max, input::edge_z_min, input::edge_z_max);
const WALL = input::edge_x_min::wall;
const OPEN = input::edge_x_min::open;
const LEVEL = input::edge_x_min::level;

struct Beyond {
    level: f32,
    // In m²/s.
    inflow: f32,
    flow: vec2f,
}

@compute @workgroup_size(64)
fn read_edges(@builtin(global_invocation_id) id: vec3u) {
    let along = i32(id.x);
    let across = select(0, SIZE, id.y % 2u == 1u);
    let kind = KINDS[id.y];
    if along >= SIZE || kind == WALL {
        return;
    }
    let cell = nearest_inside(select(vec2i(along, across), vec2i(across, along), id.y < 2u));
    let p = centre_of(cell);
    var beyond = Beyond(from_sea_level(input::edge_level(p)), tamed(input::inflow(p), -1e3, 1e3), vec2f());
    if wired::waves && kind == OPEN {
        let incoming = incoming_at(cell);
        beyond.level += incoming.z;
        beyond.flow = incoming.xy;
    }
    write::edges[i32(id.y) * SIZE + along] = beyond;
}

// The cell lies outside along one axis only.
fn ghost(cell: vec2i) -> Water {
    let last = nearest_inside(cell);
    let out = sign(cell - last);
    let normal = vec2f(out);
    let edge = select(2, 0, out.x != 0) + i32(out.x + out.y > 0);
    let kind = KINDS[edge];
    let beyond = read::edges[edge * SIZE + select(last.x, last.y, edge < 2)];
    if kind == WALL || (kind != OPEN && kind != LEVEL && beyond.inflow == 0.0) {
        var mirrored = water_in(nearest_inside(2 * last + out - cell));
        mirrored.flow *= 1.0 - 2.0 * abs(normal);
        return mirrored;
    }

    var water = water_in(last);
    let leaving = dot(water.flow, normal);
    let speed = wave_speed(water.depth);
    let inner_bed = read::beds[index_of(last)];
    let fall = inner_bed - read::beds[index_of(nearest_inside(last - out))];
    var bed = inner_bed + fall * length(vec2f(cell - last));
    let outer_speed = wave_speed(max(beyond.level - inner_bed, 0.0));
    var outward = leaving;
    if kind != OPEN && kind != LEVEL {
        // A flow is never forced through less than its critical depth.
        water.depth = max(water.depth, select(1e-3, pow(beyond.inflow * beyond.inflow / GRAVITY, 1.0 / 3.0), beyond.inflow > 0.0));
        outward = min(-beyond.inflow / water.depth, speed);
        water.flow = vec2f();
    } else if leaving > speed {
        // Nothing can travel back against a supercritical outflow.
    } else if kind == LEVEL {
        water.depth = max(beyond.level - bed, 0.0) * f32(beyond.level > inner_bed);
        outward = max(leaving + 2.0 * (speed - outer_speed), -outer_speed);
    } else {
        // One Riemann invariant comes from each side, so waves leave without an echo.
        let from_inside = leaving + 2.0 * speed;
        let from_outside = min(dot(beyond.flow, normal) - 2.0 * outer_speed, from_inside);
        outward = 0.5 * (from_inside + from_outside);
        water.depth = (from_inside - from_outside) * (from_inside - from_outside) / (16.0 * GRAVITY);
        water.flow = select(water.flow, beyond.flow, outward < 0.0);
        bed = inner_bed;
    }
    water.flow += normal * (outward - dot(water.flow, normal));
    water.foam *= f32(outward >= 0.0);
    water.level = bed + water.depth;
    return water;
}

fn water_at(cell: vec2i) -> Water {
    if is_inside(cell) {
        return water_in(cell);
    }
    return ghost(cell);
}

// The water some cells to the west, east, north and south. No branch comes between the reads, so they wait together.
fn cross_about(cell: vec2i, reach: i32) -> array<Water, 4> {
    let x = vec2i(reach, 0);
    var cross = array(water_in(cell - x), water_in(cell + x), water_in(cell - x.yx), water_in(cell + x.yx));
    if !is_inside(cell - reach) || !is_inside(cell + reach) {
        cross = array(water_at(cell - x), water_at(cell + x), water_at(cell - x.yx), water_at(cell + x.yx));
    }
    return cross;
}

// How far a place lies inside the nearest of some edges, in metres.
fn inside_edges(place: vec2f, counted: vec4<bool>) -> f32 {
    let low = place - read::grid.corner;
    let high = vec2f(read::grid.count) * read::grid.cell - low;
    let distances = select(vec4f(1e30), vec4f(low.x, high.x, low.y, high.y), counted);
    return min(min(distances.x, distances.y), min(distances.z, distances.w));
}

// From 0 at an open edge to 1 where the incoming waves no longer drive the water.
fn through_blend(place: vec2f) -> f32 {
    return select(1.0, saturate(inside_edges(place, KINDS == vec4u(OPEN)) / max(input::blend_width(), 1e-6)), wired::waves);
}
