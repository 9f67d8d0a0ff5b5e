// The bodies, as the grid's nodes see them.

import package::bodies::shapes::{reach_of, solid_distance, solid_normal, to_local, velocity_at};
import package::liquid::tank::{CELL_SIZE, node_count, node_position, tank_corner};

// The body that fills most of a node's cell.
struct Solid {
    normal: vec3f,
    // From 0 in the open to 1 inside it.
    filled: f32,
    velocity: vec3f,
    friction: f32,
}

@compute @workgroup_size(64)
fn voxelize_bodies(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= node_count() {
        return;
    }
    let position = tank_corner() + node_position(id.x);
    var solid = Solid();
    for (var index = 0u; index < input::bodies::count(); index++) {
        let body = input::bodies::body(index);
        if distance(position, body.position) - CELL_SIZE.x < reach_of(body) {
            let local = to_local(body, position);
            let filled = saturate(0.5 - solid_distance(index, body, local) / CELL_SIZE.x);
            if filled > solid.filled {
                solid = Solid(body.turn * solid_normal(index, body, local), filled, velocity_at(body, position), body.friction);
            }
        }
    }
    write::solids[id.x] = solid;
}
