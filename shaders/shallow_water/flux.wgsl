// The finite-volume fluxes of the shallow water equations,
//   ∂h/∂t + ∇·(hu) = 0,   ∂(hu)/∂t + ∇·(hu ⊗ u) = -g h ∇(h + bed)
// with foam as a passive tracer. They are Rusanov's, with the hydrostatic reconstruction of Audusse et al. 2004, which
// keeps a lake at rest and lets cells dry out.
//
// A cell's net flux is its rate of change times its width.

import package::shallow_water::boundary::neighbours_at;
import package::shallow_water::water::{Conserved, Water, wave_speed};
import spume::math::GRAVITY;

// The generalised minmod limiter's θ, from 1 to 2. More keeps fronts sharper, and rings more behind them.
const LIMITER_THETA = 1.3;

const X_NORMAL = vec2f(1.0, 0.0);
const Z_NORMAL = vec2f(0.0, 1.0);

struct Face {
    // Without the pressure, which `net_flux` adds.
    flux: Conserved,
    // The depths on its two sides, over the higher of the two beds.
    low_depth: f32,
    high_depth: f32,
    // The discharges that bring what each side holds, in m²/s. The second is negative.
    from_low: f32,
    from_high: f32,
}

// `normal` points from `low` to `high`.
fn face_between(low: Water, high: Water, normal: vec2f) -> Face {
    return damped_face_between(low, high, normal, 1.0);
}

// With some share of Rusanov's damping.
fn damped_face_between(low: Water, high: Water, normal: vec2f, damping: f32) -> Face {
    let bed = max(low.level - low.depth, high.level - high.depth);
    // Rounding must not give a side more water than it has.
    let low_depth = clamp(low.level - bed, 0.0, low.depth);
    let high_depth = clamp(high.level - bed, 0.0, high.depth);
    let low_speed = dot(low.velocity, normal);
    let high_speed = dot(high.velocity, normal);
    let fastest = damping * max(abs(low_speed) + wave_speed(low_depth), abs(high_speed) + wave_speed(high_depth));
    let from_low = 0.5 * low_depth * (low_speed + fastest);
    let from_high = 0.5 * high_depth * (high_speed - fastest);
    var flux = from_low * vec4f(1.0, low.velocity, low.foam) + from_high * vec4f(1.0, high.velocity, high.foam);
    // With less than full damping, Rusanov's flux would take foam below 0.
    if input::foam_transport == input::foam_transport::upwind || input::dispersion {
        flux.w = flux.x * select(high.foam, low.foam, flux.x > 0.0);
    }
    return Face(flux, low_depth, high_depth, from_low, from_high);
}

// Through a cell's two faces along one axis. `level_drop` is the fall of the surface across the cell itself.
// Pressure is written as differences, which vanish exactly at rest.
fn net_flux(behind: Face, ahead: Face, normal: vec2f, depth: f32, level_drop: f32) -> Conserved {
    let sums = vec2f(behind.low_depth + behind.high_depth, ahead.low_depth + ahead.high_depth);
    let drops = vec2f(behind.low_depth - behind.high_depth, ahead.low_depth - ahead.high_depth);
    let pressure = GRAVITY * (0.25 * dot(sums, drops) + depth * level_drop);
    return behind.flux - ahead.flux + vec4f(0.0, pressure * normal, 0.0);
}

fn first_order_flux(before: Water, here: Water, after: Water, normal: vec2f) -> Conserved {
    return net_flux(face_between(before, here, normal), face_between(here, after, normal), normal, 0.0, 0.0);
}

@if(order == 1)
fn cell_flux(cell: vec2i, here: Water) -> Conserved {
    let near = neighbours_at(cell, 1);
    return first_order_flux(near[0], here, near[1], X_NORMAL) + first_order_flux(near[2], here, near[3], Z_NORMAL);
}

// Half the change across a cell, by the generalised minmod limiter.
fn limited_half_slope(before: vec4f, here: vec4f, after: vec4f) -> vec4f {
    let backward = LIMITER_THETA * (here - before);
    let forward = LIMITER_THETA * (after - here);
    let central = 0.5 * (after - before);
    let rising = max(min(min(backward, forward), central), vec4f());
    let falling = min(max(max(backward, forward), central), vec4f());
    return 0.5 * (rising + falling);
}

fn without_foam(water: Water) -> vec4f {
    return vec4f(water.depth, water.velocity, water.level);
}

// The water at a cell's two faces along one axis.
struct Reconstruction {
    low: Water,
    high: Water,
}

// MUSCL (van Leer 1979).
fn reconstruct(before: Water, here: Water, after: Water) -> Reconstruction {
    let slopes = limited_half_slope(without_foam(before), without_foam(here), without_foam(after));
    let foam_slope = limited_half_slope(vec4f(before.foam), vec4f(here.foam), vec4f(after.foam)).x;
    let change = Water(slopes.x, slopes.yz, foam_slope, slopes.w);
    return Reconstruction(
        Water(here.depth - change.depth, here.velocity - change.velocity, here.foam - change.foam, here.level - change.level),
        Water(here.depth + change.depth, here.velocity + change.velocity, here.foam + change.foam, here.level + change.level),
    );
}

// For the middle one of five cells in a line.
fn second_order_flux(line: array<Water, 5>, normal: vec2f) -> Conserved {
    let own = reconstruct(line[1], line[2], line[3]);
    let behind = face_between(reconstruct(line[0], line[1], line[2]).high, own.low, normal);
    let ahead = face_between(own.high, reconstruct(line[2], line[3], line[4]).low, normal);
    return net_flux(behind, ahead, normal, line[2].depth, own.low.level - own.high.level);
}

@if(order == 2)
fn cell_flux(cell: vec2i, here: Water) -> Conserved {
    let near = neighbours_at(cell, 1);
    let far = neighbours_at(cell, 2);
    return second_order_flux(array(far[0], near[0], here, near[1], far[1]), X_NORMAL)
        + second_order_flux(array(far[2], near[2], here, near[3], far[3]), Z_NORMAL);
}
