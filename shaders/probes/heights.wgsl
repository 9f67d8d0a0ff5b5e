// Writes the height, the normal and the velocity of the water over each fixed point that was uploaded.

import package::waves::above::water_within;
import package::waves::newton::newton_step;
import spume::waves::normal;

// A batch takes as long as its slowest point, and each round of the search waits for the last. So it ends this near, in
// metres, and the slope gives the height over the rest of the way.
const TOLERANCE = 0.01;

// Queries are few, so small workgroups spread them over more of the GPU.
@compute @workgroup_size(32)
fn heights(@builtin(global_invocation_id) id: vec3u) {
    let place = read::arguments[id.x];
    let found = water_within(point_at(place, 0.0), TOLERANCE);
    let residual = place - found.at_rest.rest - found.water.displacement.xz;
    let step = select(vec2f(), newton_step(found.water, residual), length(residual) < TOLERANCE);
    let rise = step.x * found.water.along_x.y + step.y * found.water.along_z.y;
    let height = scene::sea_level() + found.water.displacement.y + rise;
    let n = normal(found.water);
    let v = input::waves::velocity(found.at_rest);
    write::rows[id.x] = array(height, n.x, n.y, n.z, v.x, v.y, v.z);
}
