// The band inside the open edges, which lets the sea in and takes up the waves that leave.
//
// It pulls the level towards the incoming waves. The solver then makes the flow that goes with that level, for every
// wavelength at once. The discharge is known only for the dominant wave, so it is pulled only near the very edge.
//
// The incoming waves know nothing of the bed. Where they face an edge, they are stretched and shoaled to the depth under
// the band. Where they run along one and do not fit its depth, or have met land, there is no band, and `sides.wgsl` stands in.

import package::shallow_water::boundary::{EDGE_KINDS, OPEN, along_edge, edge_cell, inward_normal};
import package::shallow_water::dispersive::swell::runs_forwards;
import package::shallow_water::grid::{WORKGROUP_SIZE, bed_of, cell_point, from_sea_level, index_of, is_inside, sanitize};
import package::shallow_water::incoming::{MAX_WAVE_HEIGHT, driving_footprint};
import package::shallow_water::water::{Conserved, FILM_DEPTH, to_primitive};
import package::waves::linear::{angular_frequency, group_speed, tanh_kh, wave_number};
import spume::math::{TAU, TICK_SECONDS};

// The pull at the edge, over the ω of a wave as long as the band. More lets less through, and reflects more.
const PULL = 3.0;
// The waves are faded in over this many periods, since a sudden start would ring.
const START_PERIODS = 2.0;
// The incoming waves fit a depth if their wavelength there would differ by under the first share, and not from the second.
const FIT_START = 0.02;
const FIT_END = 0.06;
// An edge that crosses the surf lets the sea in from between these shares of its greatest depth.
const DEEP_END_START = 0.5;
const DEEP_END_END = 0.8;
// No crest or trough is asked for that is further from the still level than this share of the depth.
const MAX_AMPLITUDE_RATIO = 0.6;
// A second harmonic of more than this share of a wave would raise a hump in its trough.
const MAX_HARMONIC = 0.25;
// The most that the waves are shortened and raised across the band.
const MAX_STRETCH = 4.0;
const MAX_SHOALING = 1.5;
// In metres.
const MIN_DEPTH = 1e-2;

// The incoming waves' own mean level.
fn tide() -> f32 {
    return read::swell.moments.level;
}

fn still_level(cell: vec2i) -> f32 {
    return from_sea_level(input::edge_level(cell_point(cell)) + tide());
}

fn still_depth(cell: vec2i) -> f32 {
    return max(still_level(cell) - bed_of(cell), MIN_DEPTH);
}

// How far the incoming waves are to be trusted at a cell beside an edge, from 0 to 1.
fn trust(edge: u32, cell: vec2i) -> f32 {
    let depth = still_depth(cell);
    let misfit = abs(wave_number(read::swell.omega, depth) / read::swell.wave_number - 1.0);
    let is_in_lee = (f32(along_edge(edge, cell)) > read::swell.landfalls[edge]) == runs_forwards(edge, read::swell.heading);
    let fit = (1.0 - smoothstep(FIT_START, FIT_END, misfit)) * f32(!is_in_lee);
    let deep_end = smoothstep(DEEP_END_START, DEEP_END_END, depth / max(read::swell.facing_depth[edge], MIN_DEPTH));
    let is_calm = all(read::swell.heading == vec2f());
    return max(max(fit, read::swell.facing[edge] * deep_end), f32(is_calm));
}

struct Band {
    // From 0 at its inner side to 1 at the edge.
    nearness: f32,
    // To where the incoming waves have the phase that they would have reached here, in metres.
    shift: vec2f,
    shoaling: f32,
}

fn band_of_edge(cell: vec2i, edge: u32) -> Band {
    let rim = edge_cell(edge, along_edge(edge, cell));
    let inward = inward_normal(edge);
    let distance = dot(vec2f(cell - rim), inward) * read::grid.cell_size;
    let nearness = 1.0 - distance / max(input::blend_width(), 1e-6);
    if EDGE_KINDS[edge] != OPEN || nearness <= 0.0 {
        return Band();
    }
    let omega = read::swell.omega;
    let depths = vec2f(still_depth(rim), still_depth(cell));
    let k = vec2f(wave_number(omega, depths.x), wave_number(omega, depths.y));
    let shoaling = sqrt(group_speed(omega, k.x, depths.x) / group_speed(omega, k.y, depths.y));
    // By Snell's law only the part of k along the normal changes.
    let cosine = dot(read::swell.heading, inward) / max(length(read::swell.heading), 1e-6);
    let incoming_squared = read::swell.wave_number * read::swell.wave_number;
    let mean_k = 0.5 * (k.x + k.y);
    let normal_squared = max(mean_k * mean_k - incoming_squared * (1.0 - cosine * cosine), 0.0);
    let stretch = min(sqrt(normal_squared / max(incoming_squared * cosine * cosine, 1e-12)), MAX_STRETCH);
    let shift = read::swell.facing[edge] * (stretch - 1.0) * distance * inward;
    return Band(nearness * sqrt(trust(edge, cell)), shift, min(shoaling, MAX_SHOALING));
}

// In a corner the nearer edge counts for more.
fn band_at(cell: vec2i) -> Band {
    var band = Band();
    var total = 1e-12;
    for (var edge = 0u; edge < 4u; edge++) {
        let own = band_of_edge(cell, edge);
        let weight = own.nearness * own.nearness;
        band = Band(max(band.nearness, own.nearness), band.shift + weight * own.shift, band.shoaling + weight * own.shoaling);
        total += weight;
    }
    return Band(band.nearness, band.shift / total, band.shoaling / total);
}

// Stokes's second harmonic, a² k (3 - t²) / 4t³ cos 2θ with t = tanh kh, of the wave `linear`, which is a (cos θ, sin θ).
// A sinusoid alone would shed that as a free wave, and where the two beat, the waves would break early or late.
fn bound_harmonic(linear: vec2f, k: f32, depth: f32) -> f32 {
    let t = tanh_kh(k, depth);
    let amplitude = max(length(linear), 1e-9);
    let share = min(amplitude * k * (3.0 - t * t) / (4.0 * t * t * t), MAX_HARMONIC);
    return share * (linear.x * linear.x - linear.y * linear.y) / amplitude;
}

struct Target {
    // Over the still level, in metres.
    height: f32,
    // In m²/s.
    discharge: vec2f,
}

fn target_at(cell: vec2i, band: Band) -> Target {
    var p = point_beside(cell_point(cell), band.shift);
    p.footprint = driving_footprint();
    let depth = still_depth(cell);
    let started = select(smoothstep(0.0, 1.0, read::swell.seconds * read::swell.omega / (TAU * START_PERIODS)), 1.0, input::initial_waves);
    let limit = min(MAX_AMPLITUDE_RATIO * depth, MAX_WAVE_HEIGHT);
    let k = wave_number(read::swell.omega, depth);
    let linear = started * band.shoaling * vec2f(input::waves::surface(p).displacement.y - tide(), input::waves::velocity(p).y / read::swell.omega);
    let height = sanitize(linear.x + bound_harmonic(linear, k, depth), -limit, limit);
    // A wave of height η carries the discharge c η.
    return Target(height, read::swell.omega / k * height * read::swell.heading);
}

@compute @workgroup_size(WORKGROUP_SIZE.x, WORKGROUP_SIZE.y)
fn relax_band(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    if !is_inside(cell) {
        return;
    }
    let band = band_at(cell);
    // A river that leaves above the still level has no sea to be pulled to.
    if band.nearness == 0.0 || (!wired::waves && bed_of(cell) >= still_level(cell)) {
        return;
    }
    let wanted = target_at(cell, band);
    let state = write::cells[index_of(cell)];
    let ramp = band.nearness * band.nearness;
    let pull = PULL * angular_frequency(TAU / max(input::blend_width(), 1e-3), max(still_depth(cell), state.x)) * TICK_SECONDS;
    let pulls = pull * vec2f(ramp, ramp * ramp * ramp * f32(wired::waves));
    let shares = pulls / (1.0 + pulls);
    let depth = mix(state.x, max(still_level(cell) + wanted.height - bed_of(cell), 0.0), shares.x);
    let discharge = mix(state.yz, wanted.discharge, shares.y) * f32(depth > FILM_DEPTH);
    write::cells[index_of(cell)] = Conserved(depth, discharge, depth * to_primitive(state, 0.0).foam);
}
