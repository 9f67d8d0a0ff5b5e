// Writes a row of numbers for each point that was uploaded: its X and Z at rest, and how far waves have moved it.

@compute @workgroup_size(64)
fn rows(@builtin(global_invocation_id) id: vec3u) {
    let given = read::arguments[id.x];
    var p = point_at(vec2f(given[0], given[1]), 0.0);
    p.world += vec3f(given[2], given[3], given[4]);
    var row = probe::row(p);
    for (var column = 0u; column < input::columns; column++) {
        write::rows[id.x * input::columns + column] = row[column];
    }
}
