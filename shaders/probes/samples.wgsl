// Writes a row of numbers for each point that was uploaded.

import spume::waves::displaced;

@compute @workgroup_size(64)
fn rows(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= input::capacity {
        return;
    }
    let at_rest = point_at(read::points[id.x], 0.0);
    var row = probe::row(displaced(at_rest, input::on::surface(at_rest)));
    for (var column = 0u; column < input::columns; column++) {
        write::rows[id.x * input::columns + column] = row[column];
    }
}
