// Boundary conditions, by ghost cells: the water just beyond each edge. Edges are numbered X min, X max, Z min, Z max.

import package::shallow_water::dispersive::band::{band_at, still_depth, target_at, tide};
import package::shallow_water::grid::{SIZE, bed_of, cell_point, from_sea_level, is_inside, nearest_inside, sanitize};
import package::shallow_water::incoming::{Incoming, incoming_at};
import package::shallow_water::water::{Water, water_in, wave_speed};
import spume::math::GRAVITY;

const EDGE_KINDS = vec4u(input::edge_x_min, input::edge_x_max, input::edge_z_min, input::edge_z_max);
const WALL = input::edge_x_min::wall;
const OPEN = input::edge_x_min::open;
const LEVEL = input::edge_x_min::level;

// In m²/s.
const MAX_INFLOW = 1e3;
// The least depth through which a negative inflow drains, in metres.
const MIN_DRAIN_DEPTH = 1e-3;

// What the inputs ask for beyond one cell of an edge.
struct Boundary {
    level: f32,
    // In m²/s.
    inflow: f32,
    velocity: vec2f,
    // These are `dispersive/sides.wgsl`'s. The speeds are inwards, in m/s.
    modelled: f32,
    obliquity: f32,
    current: f32,
    crossing_speed: f32,
}

// The cell inside the grid that lies some way along an edge.
fn edge_cell(edge: u32, along: i32) -> vec2i {
    let across = select(0, SIZE, edge % 2u == 1u);
    return nearest_inside(select(vec2i(along, across), vec2i(across, along), edge < 2u));
}

// The reverse: how far along an edge a cell lies.
fn along_edge(edge: u32, cell: vec2i) -> i32 {
    return select(cell.x, cell.y, edge < 2u);
}

fn cells_along(edge: u32) -> u32 {
    return u32(along_edge(edge, read::grid.count));
}

fn inward_normal(edge: u32) -> vec2f {
    return select(1.0, -1.0, edge % 2u == 1u) * select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), edge < 2u);
}

fn boundary_index(edge: u32, cell: vec2i) -> i32 {
    return i32(edge) * SIZE + along_edge(edge, cell);
}

@if(!dispersion)
fn waves_beyond(cell: vec2i) -> Incoming {
    return incoming_at(cell);
}

@if(dispersion)
fn waves_beyond(cell: vec2i) -> Incoming {
    let wanted = target_at(cell, band_at(cell));
    return Incoming(wanted.discharge / (still_depth(cell) + wanted.height), tide() + wanted.height);
}

// Once a tick, so that the steps evaluate no inputs.
@compute @workgroup_size(64)
fn sample_boundary(@builtin(global_invocation_id) id: vec3u) {
    let edge = id.y;
    let along = i32(id.x);
    let kind = EDGE_KINDS[edge];
    if along >= SIZE || kind == WALL {
        return;
    }
    let cell = edge_cell(edge, along);
    let p = cell_point(cell);
    var boundary = write::boundary[i32(edge) * SIZE + along];
    boundary.level = from_sea_level(input::edge_level(p));
    boundary.inflow = sanitize(input::inflow(p), -MAX_INFLOW, MAX_INFLOW);
    boundary.velocity = vec2f();
    if wired::waves && kind == OPEN {
        let incoming = waves_beyond(cell);
        boundary.level += incoming.height;
        boundary.velocity = incoming.velocity;
    }
    write::boundary[i32(edge) * SIZE + along] = boundary;
}

// The image, in the nearest edge, of a cell that lies outside.
fn mirrored_inside(cell: vec2i) -> vec2i {
    let inner = nearest_inside(cell);
    return nearest_inside(2 * inner + sign(cell - inner) - cell);
}

// The cell lies outside along one axis only.
fn ghost_cell(cell: vec2i) -> Water {
    let inner = nearest_inside(cell);
    let outward = sign(cell - inner);
    let normal = vec2f(outward);
    let edge = select(2u, 0u, outward.x != 0) + u32(outward.x + outward.y > 0);
    let kind = EDGE_KINDS[edge];
    let is_inflow = kind != OPEN && kind != LEVEL;
    let boundary = read::boundary[boundary_index(edge, inner)];
    if kind == WALL || (is_inflow && boundary.inflow == 0.0) {
        var mirrored = water_in(mirrored_inside(cell));
        mirrored.velocity *= 1.0 - 2.0 * abs(normal);
        return mirrored;
    }

    var water = water_in(inner);
    let inner_outflow = dot(water.velocity, normal);
    let inner_wave_speed = wave_speed(water.depth);
    // The bed carries on at its last slope, so that a steady river leaves undisturbed.
    let inner_bed = bed_of(inner);
    let bed_step = inner_bed - bed_of(nearest_inside(inner - outward));
    var bed = inner_bed + bed_step * length(vec2f(cell - inner));
    let outer_wave_speed = wave_speed(max(boundary.level - inner_bed, 0.0));
    // The ghost's velocity along the normal, in m/s.
    var outflow = inner_outflow;
    if is_inflow {
        // A discharge q is never forced through less than its critical depth, (q²/g)^⅓.
        let critical_depth = pow(boundary.inflow * boundary.inflow / GRAVITY, 1.0 / 3.0);
        water.depth = max(water.depth, select(MIN_DRAIN_DEPTH, critical_depth, boundary.inflow > 0.0));
        outflow = min(-boundary.inflow / water.depth, inner_wave_speed);
        water.velocity = vec2f();
    } else if inner_outflow > inner_wave_speed {
        // Nothing can travel back against a supercritical outflow.
    } else if kind == LEVEL {
        // The depth is given, and the outgoing Riemann invariant, u + 2c, sets the velocity.
        water.depth = max(boundary.level - bed, 0.0) * f32(boundary.level > inner_bed);
        outflow = max(inner_outflow + 2.0 * (inner_wave_speed - outer_wave_speed), -outer_wave_speed);
    } else {
        // One Riemann invariant, u ± 2c, comes from each side, so waves leave without an echo.
        let from_inside = inner_outflow + 2.0 * inner_wave_speed;
        let from_outside = min(dot(boundary.velocity, normal) - 2.0 * outer_wave_speed, from_inside);
        outflow = 0.5 * (from_inside + from_outside);
        water.depth = (from_inside - from_outside) * (from_inside - from_outside) / (16.0 * GRAVITY);
        water.velocity = select(water.velocity, boundary.velocity, outflow < 0.0);
        bed = inner_bed;
    }
    water.velocity += normal * (outflow - dot(water.velocity, normal));
    // What flows in is clear.
    water.foam *= f32(outflow >= 0.0);
    water.level = bed + water.depth;
    return water;
}

fn water_or_ghost(cell: vec2i) -> Water {
    if is_inside(cell) {
        return water_in(cell);
    }
    return ghost_cell(cell);
}

// The water some cells away along -X, +X, -Z and +Z. No branch comes between the reads, so they wait together.
fn neighbours_at(cell: vec2i, radius: i32) -> array<Water, 4> {
    let x = vec2i(radius, 0);
    let z = vec2i(0, radius);
    var neighbours = array(water_in(cell - x), water_in(cell + x), water_in(cell - z), water_in(cell + z));
    if !is_inside(cell - radius) || !is_inside(cell + radius) {
        neighbours = array(water_or_ghost(cell - x), water_or_ghost(cell + x), water_or_ghost(cell - z), water_or_ghost(cell + z));
    }
    return neighbours;
}

// How far a position lies inside the nearest of some edges, in metres. It is negative outside.
fn distance_to_edges(position: vec2f, counted: vec4<bool>) -> f32 {
    let low = position - read::grid.corner;
    let high = vec2f(read::grid.count) * read::grid.cell_size - low;
    let distances = select(vec4f(1e30), vec4f(low.x, high.x, low.y, high.y), counted);
    return min(min(distances.x, distances.y), min(distances.z, distances.w));
}

// The relaxation zone is the band of `blend_width` in which the incoming waves drive the water. This runs from 0 at an
// open edge to 1 at the zone's inner side.
fn through_relaxation_zone(position: vec2f) -> f32 {
    let inside = distance_to_edges(position, EDGE_KINDS == vec4u(OPEN));
    return select(1.0, saturate(inside / max(input::blend_width(), 1e-6)), wired::waves);
}
