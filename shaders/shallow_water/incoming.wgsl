// The part of the incoming waves that the cells can carry.
import package::shallow_water::grid::{centre_of, index_of, tamed};
import package::waves::above::water_above;
import spume::math::GRAVITY;

// The solver would soon damp waves under this footprint, so they are laid on top of it instead.
fn driving_footprint() -> f32 {
    return input::ripple_cells() * read::grid.cell;
}

// Their flow along X and Z, and their height. The flow is that of a long wave, η √(g/d), along the
// way that the energy goes. Their own velocity is that of deep water, and would lose height at the join.
fn incoming_at(cell: vec2i) -> vec3f {
    var p = centre_of(cell);
    p.footprint = driving_footprint();
    let found = water_above(p);
    let height = tamed(found.water.displacement.y, -100.0, 100.0);
    let velocity = input::waves::velocity(found.at_rest);
    let rest_depth = max(-read::beds[index_of(cell)], 0.0);
    let slope = vec2f(found.water.along_x.y, found.water.along_z.y);
    let onward = height * velocity.xz - (rest_depth + 1.0) * velocity.y * slope;
    let way = onward / max(length(onward), 1e-9);
    let speed = 2.0 * sqrt(GRAVITY) * (sqrt(max(rest_depth + height, 0.0)) - sqrt(rest_depth));
    return vec3f(speed * vec2f(tamed(way.x, -1.0, 1.0), tamed(way.y, -1.0, 1.0)), height);
}
