// One array type reaches the shader from the manifest, from an alias and as it is written here.

alias Row = array<f32, 4>;

struct Track {
    points: array<vec2f, 2>,
    row: Row,
}

var<workgroup> shared_row: Row;

fn row_of(x: f32) -> array<f32, 4> {
    return array(x, 2.0 * x, 3.0 * x, 4.0 * x);
}

fn last(row: Row) -> f32 {
    return row[3];
}

@compute @workgroup_size(64)
fn fill(@builtin(local_invocation_index) index: u32) {
    let x = f32(index);
    if index == 0u {
        shared_row = row_of(1.0);
        write::one_row = shared_row;
    }
    workgroupBarrier();
    write::rows[index] = shared_row;
    write::aliased_rows[index] = row_of(x);
    write::tracks[index] = Track(array(vec2f(), vec2f(x)), write::rows[index]);
    write::samples[index] = Any() + input::value(point_at(vec2f(x), f32()));
    if index < 4u {
        write::counted_row[index] = x;
    }
}

fn out_value(p: Point) -> Any {
    let index = u32(p.rest.x) % 64u;
    var row = read::one_row;
    if p.rest.y > 0.0 {
        row = read::aliased_rows[index];
    }
    let track = read::tracks[index];
    let sum = last(row) + last(read::rows[index]) + last(track.row) + track.points[1].x + read::counted_row[index % 4u];
    return read::samples[index] * sum;
}
