// The open edges that the incoming waves run along but do not fit, such as those that cross the surf.
//
// There the outermost row of cells is a one-dimensional model of a coast that carries on unchanged. It feels nothing of
// the rows inside, and they take it as the sea beyond. On such a coast every field depends on t - s n, where n runs across
// the edge and s is the waves' slowness that way, which Snell's law keeps constant. So ∂/∂n = -s ∂/∂t, and for waves of
// speed c that meet the row at an angle θ, with sin θ = c s:
//   the discharge across the edge is c² s η, and
//   what the row's own divergence does to the level, the whole does 1 / cos²θ times.

import package::shallow_water::boundary::{EDGE_KINDS, OPEN, along_edge, boundary_index, cells_along, edge_cell, inward_normal};
import package::shallow_water::dispersive::band::{still_depth, still_level, trust};
import package::shallow_water::dispersive::flux::Gains;
import package::shallow_water::grid::{bed_of, index_of, nearest_inside, sanitize};
import package::shallow_water::water::{FILM_DEPTH, to_primitive, wave_speed};
import package::waves::linear::wave_number;
import spume::math::{TAU, TICK_SECONDS};

// sin 55°. A row steps as if waves met it no more squarely, which the time step has room for.
const MAX_SINE = 0.82;
// A row takes up the mean current inside it over this many periods, so that a longshore current runs through.
const CURRENT_PERIODS = 2.0;

// A cell of an edge.
struct Side {
    // From 0 where the band drives it to 1 where it is the model.
    modelled: f32,
    // 1 / cos²θ.
    obliquity: f32,
}

fn side_at(edge: u32, cell: vec2i) -> Side {
    let boundary = read::boundary[boundary_index(edge, cell)];
    let is_on_edge = EDGE_KINDS[edge] == OPEN && all(edge_cell(edge, along_edge(edge, cell)) == cell);
    return Side(select(0.0, boundary.modelled, is_on_edge), select(1.0, boundary.obliquity, is_on_edge));
}

// The sum of a cell's gains along X and Z, as the model has them.
fn with_side_model(cell: vec2i, x: Gains, z: Gains) -> Gains {
    var weights = vec2f(1.0);
    var spreading = vec2f(1.0);
    if wired::waves && (any(cell == vec2i()) || any(cell == read::grid.count - 1)) {
        let x_side = side_at(u32(cell.x > 0), cell);
        let z_side = side_at(2u + u32(cell.y > 0), cell);
        weights = 1.0 - vec2f(x_side.modelled, z_side.modelled);
        spreading = weights * vec2f(z_side.obliquity, x_side.obliquity);
    }
    // Foam goes with the water.
    let x_scale = vec4f(spreading.x, weights.x, weights.x, spreading.x);
    let z_scale = vec4f(spreading.y, weights.y, weights.y, spreading.y);
    return Gains(
        x_scale * x.water + z_scale * z.water,
        weights.x * x.vertical + weights.y * z.vertical,
        spreading.x * x.boussinesq + spreading.y * z.boussinesq,
        weights.x * x.climb + weights.y * z.climb,
        weights.x * x.level_rise + weights.y * z.level_rise,
    );
}

// Once a tick, after `sample_boundary`: gives a modelled row its flow across the edge, and ghost cells like itself.
@compute @workgroup_size(64)
fn drive_edges(@builtin(global_invocation_id) id: vec3u) {
    let edge = id.y;
    let along = i32(id.x);
    if id.x >= cells_along(edge) || EDGE_KINDS[edge] != OPEN {
        return;
    }
    let cell = edge_cell(edge, along);
    let inward = inward_normal(edge);
    let still = still_depth(cell);
    let state = read::cells[index_of(cell)];
    let own = to_primitive(state, bed_of(cell));
    let inner = to_primitive(read::cells[index_of(nearest_inside(cell + vec2i(inward)))], 0.0);
    let omega = read::swell.omega;
    let slowness = dot(read::swell.heading, inward) * read::swell.wave_number / omega;
    let depth = max(own.depth, FILM_DEPTH);
    let speed = omega / wave_number(omega, max(still, depth));
    let sine = clamp(speed * slowness, -MAX_SINE, MAX_SINE);

    var boundary = write::boundary[boundary_index(edge, cell)];
    boundary.modelled = 1.0 - trust(edge, cell);
    boundary.obliquity = mix(1.0, 1.0 / (1.0 - sine * sine), boundary.modelled);
    boundary.current += boundary.modelled * dot(inner.velocity - own.velocity, inward) * TICK_SECONDS * omega / (TAU * CURRENT_PERIODS);
    boundary.current = sanitize(boundary.current, -wave_speed(depth), wave_speed(depth));
    // On the beach the wave's height is the whole depth.
    let height = min(own.level - still_level(cell), own.depth);
    boundary.crossing_speed = boundary.current + speed * sine * height / max(still, depth);
    boundary.level = mix(boundary.level, own.level, boundary.modelled);
    boundary.velocity = mix(boundary.velocity, own.velocity, boundary.modelled);
    write::boundary[boundary_index(edge, cell)] = boundary;
}

// A cell's discharge, with what the model asks for across its edge.
fn with_crossing_flow(cell: vec2i, state: vec4f) -> vec2f {
    var discharge = state.yz;
    if wired::waves && (any(cell == vec2i()) || any(cell == read::grid.count - 1)) {
        for (var axis = 0u; axis < 2u; axis++) {
            let edge = 2u * axis + u32(cell[axis] > 0);
            let inward = inward_normal(edge);
            let wanted = state.x * read::boundary[boundary_index(edge, cell)].crossing_speed;
            discharge += side_at(edge, cell).modelled * (wanted - dot(discharge, inward)) * inward;
        }
    }
    return discharge;
}
