// The fluxes of `column.wgsl`'s equations along one axis. They are the hydrostatic ones, with W and P carried along.
//
// A limiter and Rusanov's full damping would take a fifth of a short wave's height in each wavelength. So smooth water
// is reconstructed to third order with no limiter, and damped a quarter as much. Fronts and shores keep both.

import package::shallow_water::dispersive::column::{BETA, Column, is_dispersive};
import package::shallow_water::flux::{Face, damped_face_between, limited_half_slope, net_flux, without_foam};
import package::shallow_water::water::{Conserved, Water};
import spume::math::GRAVITY;

// The share of Rusanov's damping that is left between smooth cells.
const SMOOTH_DAMPING = 0.25;
// Water is not smooth where the least of three depths is under this share of the greatest.
const MIN_DEPTH_RATIO = 0.5;

// A cell's water at its two faces.
struct Sides {
    low: Column,
    high: Column,
    // From 0 at a front or a shore to 1.
    smoothness: f32,
}

fn smoothness_of(before: Column, here: Column, after: Column) -> f32 {
    let least = min(min(before.water.depth, here.water.depth), after.water.depth);
    let greatest = max(max(before.water.depth, here.water.depth), after.water.depth);
    return select(0.0, 1.0 - here.breaking, is_dispersive(least) && least > MIN_DEPTH_RATIO * greatest);
}

// The values at the low face and the high one. MUSCL with κ = 1/3 where it is smooth (van Leer 1977).
fn face_values(before: vec4f, here: vec4f, after: vec4f, smoothness: vec4f) -> mat2x4f {
    let backward = here - before;
    let forward = after - here;
    let limited = limited_half_slope(before, here, after);
    let low = here - mix(limited, (2.0 * backward + forward) / 6.0, smoothness);
    let high = here + mix(limited, (backward + 2.0 * forward) / 6.0, smoothness);
    return mat2x4f(low, high);
}

fn carried_values(column: Column) -> vec4f {
    return vec4f(column.water.foam, column.vertical_velocity, column.pressure, 0.0);
}

fn column_from(flow: vec4f, carried: vec4f) -> Column {
    return Column(Water(flow.x, flow.yz, carried.x, flow.w), carried.y, carried.z, 0.0);
}

fn sides_of(before: Column, here: Column, after: Column) -> Sides {
    let smoothness = smoothness_of(before, here, after);
    let flow = face_values(without_foam(before.water), without_foam(here.water), without_foam(after.water), vec4f(smoothness));
    // Foam is always limited, so that it stays between 0 and 1.
    let carried = face_values(carried_values(before), carried_values(here), carried_values(after), smoothness * vec4f(0.0, 1.0, 1.0, 0.0));
    return Sides(column_from(flow[0], carried[0]), column_from(flow[1], carried[1]), smoothness);
}

// Across the cell, in metres.
fn level_rise(sides: Sides) -> f32 {
    return sides.high.water.level - sides.low.water.level;
}

struct DispersiveFace {
    hydrostatic: Face,
    // Of (hW, hP).
    vertical_flux: vec2f,
    // It is 0 against a dry wall, so rocks and breakwaters need no case of their own.
    depth: f32,
    pressure: f32,
    // h² ∂η/∂x, in m². It comes from the cells' own slopes: the plain difference of their levels is unstable in deep water.
    tilt: f32,
}

fn dispersive_face(behind: Sides, ahead: Sides, normal: vec2f) -> DispersiveFace {
    let low = behind.high;
    let high = ahead.low;
    let face = damped_face_between(low.water, high.water, normal, mix(1.0, SMOOTH_DAMPING, min(behind.smoothness, ahead.smoothness)));
    let vertical_flux = face.from_low * vec2f(low.vertical_velocity, low.pressure) + face.from_high * vec2f(high.vertical_velocity, high.pressure);
    let depth = min(face.low_depth, face.high_depth);
    let tilt = depth * depth * (level_rise(behind) + level_rise(ahead)) / (2.0 * read::grid.cell_size);
    return DispersiveFace(face, vertical_flux, depth, 0.5 * (low.pressure + high.pressure), tilt);
}

// Each is a rate of change times the cell's width.
struct Gains {
    water: Conserved,
    // Of (hW, hP), by transport.
    vertical: vec2f,
    // Of hW, by the Boussinesq term.
    boussinesq: f32,
    // u·∇(η + bed).
    climb: f32,
    // The change of the level across the cell, along X and Z.
    level_rise: vec2f,
}

// For the middle one of five cells in a line.
fn axis_gains(line: array<Column, 5>, normal: vec2f) -> Gains {
    let here = line[2];
    let own = sides_of(line[1], here, line[3]);
    let behind = dispersive_face(sides_of(line[0], line[1], here), own, normal);
    let ahead = dispersive_face(own, sides_of(here, line[3], line[4]), normal);

    let rise = level_rise(own);
    let width = read::grid.cell_size;
    // The equations hold for a mild slope, so a cliff counts as 45°.
    let bed_rise = clamp(rise - own.high.water.depth + own.low.water.depth, -width, width);
    let push = ahead.depth * (ahead.pressure - here.pressure) + behind.depth * (here.pressure - behind.pressure) + here.pressure * (rise + bed_rise);
    let depth = 0.5 * (own.low.water.depth + own.high.water.depth);
    return Gains(
        net_flux(behind.hydrostatic, ahead.hydrostatic, normal, depth, -rise) - vec4f(0.0, push * normal, 0.0),
        behind.vertical_flux - ahead.vertical_flux,
        BETA * GRAVITY * (ahead.tilt - behind.tilt),
        dot(here.water.velocity, normal) * (rise + bed_rise),
        rise * normal,
    );
}
