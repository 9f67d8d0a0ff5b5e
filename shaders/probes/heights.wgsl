// Writes the height, the normal and the velocity of the water over each fixed point that was uploaded.

import package::waves::above::water_above;
import spume::waves::normal;

// Queries are few, so small workgroups spread them over more of the GPU.
@compute @workgroup_size(32)
fn heights(@builtin(global_invocation_id) id: vec3u) {
    let found = water_above(point_at(read::arguments[id.x], 0.0));
    let height = scene::sea_level() + found.water.displacement.y;
    let n = normal(found.water);
    let v = input::waves::velocity(found.at_rest);
    write::rows[id.x] = array(height, n.x, n.y, n.z, v.x, v.y, v.z);
}
