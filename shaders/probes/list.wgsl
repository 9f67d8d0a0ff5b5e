// Writes one page of a list, and after it the length of the whole.

@compute @workgroup_size(64)
fn rows(@builtin(global_invocation_id) id: vec3u) {
    if id.x == 0u {
        write::rows[node::PAGE * input::columns] = f32(probe::count());
    }
    if read::arguments + id.x < probe::count() {
        var row = probe::row(read::arguments + id.x);
        for (var column = 0u; column < input::columns; column++) {
            write::rows[id.x * input::columns + column] = row[column];
        }
    }
}
