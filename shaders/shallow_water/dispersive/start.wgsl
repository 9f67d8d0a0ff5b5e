// The water at the start: the incoming waves, if they are to be there already, and the W and P that go with its surface.
// Any others would set the fast wave ringing, which is not physical, and take height from the true one.

import package::shallow_water::dispersive::band::{Band, still_depth, target_at, tide};
import package::shallow_water::dispersive::column::{
    BETA, GAMMA, Vertical, column_in, is_dispersive, pack_vertical, vertical_index,
};
import package::shallow_water::grid::{WORKGROUP_SIZE, index_of, is_inside, nearest_inside, side_offset};
import package::shallow_water::water::water_in;
import spume::math::GRAVITY;

// The waves are there from between these shares of the greatest depth round the edges. The shallows start still.
const WAVES_START = 0.3;
const WAVES_END = 0.7;

@compute @workgroup_size(WORKGROUP_SIZE.x, WORKGROUP_SIZE.y)
fn add_initial_waves(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    if !is_inside(cell) {
        return;
    }
    let share = smoothstep(WAVES_START, WAVES_END, still_depth(cell) / max(read::swell.deepest, 1e-3));
    let waves = target_at(cell, Band(1.0, vec2f(), share));
    let state = write::cells[index_of(cell)];
    let depth = max(state.x + tide() + waves.height, 0.0) * f32(state.x > 0.0);
    write::cells[index_of(cell)] = vec4f(depth, (state.yz + waves.discharge) * f32(depth > 0.0), state.w);
}

// One sweep of Jacobi's method on the linear (2γ - h²∇²) P = (1 - 2β) g h² ∇²η, which keeps W in step with the surface.
// W itself is -h ∇·u / 2.
@compute @workgroup_size(WORKGROUP_SIZE.x, WORKGROUP_SIZE.y)
fn settle_pressure(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    if !is_inside(cell) {
        return;
    }
    let here = water_in(cell);
    let width = read::grid.cell_size;
    var vertical = Vertical();
    if is_dispersive(here.depth) {
        var weights = 0.0;
        var sum = 0.0;
        var outflow = 0.0;
        for (var side = 0; side < 4; side++) {
            let offset = side_offset(side);
            let near = column_in(nearest_inside(cell + offset));
            let cells_deep = min(near.water.depth, here.depth) / width;
            let weight = cells_deep * cells_deep;
            weights += weight;
            sum += weight * (near.pressure + (1.0 - 2.0 * BETA) * GRAVITY * (near.water.level - here.level));
            outflow += cells_deep * dot(near.water.velocity - here.velocity, vec2f(offset));
        }
        vertical.conserved = here.depth * vec2f(-0.25 * outflow, sum / (2.0 * GAMMA + weights));
    }
    write::cells[index_of(cell)] = read::cells[index_of(cell)];
    write::cells[vertical_index(cell)] = pack_vertical(vertical);
}
