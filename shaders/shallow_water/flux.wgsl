// How a cell's water changes: Rusanov fluxes with the hydrostatic reconstruction of Audusse et al. 2004,
// which keeps a lake at rest and lets cells dry out.
import package::shallow_water::edges::cross_about;
import package::shallow_water::water::{Water, wave_speed};
import spume::math::GRAVITY;

struct Face {
    flux: vec4f,
    // The depths on its two sides, over the higher of the two beds.
    depths: vec2f,
}

fn face(low: Water, high: Water, normal: vec2f) -> Face {
    let sill = max(low.level - low.depth, high.level - high.depth);
    // Rounding must not give a side more water than it has.
    let depths = clamp(vec2f(low.level, high.level) - sill, vec2f(), vec2f(low.depth, high.depth));
    let speeds = vec2f(dot(low.flow, normal), dot(high.flow, normal));
    let fastest = max(abs(speeds.x) + wave_speed(depths.x), abs(speeds.y) + wave_speed(depths.y));
    let carried = 0.5 * depths * (speeds + vec2f(fastest, -fastest));
    var flux = carried.x * vec4f(1.0, low.flow, low.foam) + carried.y * vec4f(1.0, high.flow, high.foam);
    if input::foam_transport == input::foam_transport::upwind {
        flux.w = flux.x * select(high.foam, low.foam, flux.x > 0.0);
    }
    return Face(flux, depths);
}

// The gain through a cell's two faces along one axis, times the cell's width. `fall` is the drop of
// the surface across the cell. Pressure is written as differences, which vanish exactly at rest.
fn gain(behind: Face, ahead: Face, normal: vec2f, depth: f32, fall: f32) -> vec4f {
    let sums = vec2f(behind.depths.x + behind.depths.y, ahead.depths.x + ahead.depths.y);
    let drops = vec2f(behind.depths.x - behind.depths.y, ahead.depths.x - ahead.depths.y);
    let push = GRAVITY * (0.25 * dot(sums, drops) + depth * fall);
    return behind.flux - ahead.flux + vec4f(0.0, push * normal, 0.0);
}

fn flat_gain(before: Water, here: Water, after: Water, normal: vec2f) -> vec4f {
    return gain(face(before, here, normal), face(here, after, normal), normal, 0.0, 0.0);
}

@if(order == 1)
fn gain_of(cell: vec2i, here: Water) -> vec4f {
    let near = cross_about(cell, 1);
    return flat_gain(near[0], here, near[1], vec2f(1.0, 0.0)) + flat_gain(near[2], here, near[3], vec2f(0.0, 1.0));
}

// Half the change across a cell, by the generalised minmod limiter with θ = 1.3.
fn half_slope(before: vec4f, here: vec4f, after: vec4f) -> vec4f {
    let low = 1.3 * (here - before);
    let high = 1.3 * (after - here);
    let middle = 0.5 * (after - before);
    return 0.5 * (max(min(min(low, high), middle), vec4f()) + min(max(max(low, high), middle), vec4f()));
}

// MUSCL (van Leer 1979): the water at the low and the high face of the middle cell.
fn reconstruct(before: Water, here: Water, after: Water) -> array<Water, 2> {
    let a = half_slope(vec4f(before.depth, before.flow, before.level), vec4f(here.depth, here.flow, here.level), vec4f(after.depth, after.flow, after.level));
    let foam = half_slope(vec4f(before.foam), vec4f(here.foam), vec4f(after.foam)).x;
    return array(
        Water(here.depth - a.x, here.flow - a.yz, here.foam - foam, here.level - a.w),
        Water(here.depth + a.x, here.flow + a.yz, here.foam + foam, here.level + a.w),
    );
}

fn sloped_gain(line: array<Water, 5>, normal: vec2f) -> vec4f {
    let own = reconstruct(line[1], line[2], line[3]);
    let behind = face(reconstruct(line[0], line[1], line[2])[1], own[0], normal);
    let ahead = face(own[1], reconstruct(line[2], line[3], line[4])[0], normal);
    return gain(behind, ahead, normal, line[2].depth, own[0].level - own[1].level);
}

@if(order == 2)
fn gain_of(cell: vec2i, here: Water) -> vec4f {
    let near = cross_about(cell, 1);
    let far = cross_about(cell, 2);
    return sloped_gain(array(far[0], near[0], here, near[1], far[1]), vec2f(1.0, 0.0))
        + sloped_gain(array(far[2], near[2], here, near[3], far[3]), vec2f(0.0, 1.0));
}
