// Reads the frame that has been loaded: a header, and three rows for each particle.
import package::axes::from_file;
import spume::liquid::Drop;

fn count() -> u32 {
    return u32(read::frame[0].x);
}

fn row(index: u32, which: u32) -> vec4f {
    return read::frame[1u + 3u * index + which];
}

// How long ago the frame was.
fn since() -> f32 {
    return clamp(seconds() - read::frame[0].y, 0.0, read::frame[0].z);
}

// Between frames a particle carries straight on.
fn drop_at(index: u32) -> Drop {
    let velocity = input::scale() * from_file(row(index, 1u).xyz);
    return Drop(input::scale() * from_file(row(index, 0u).xyz) + input::offset() + velocity * since(), velocity);
}

@compute @workgroup_size(1)
fn judge_frame() {
    write::is_still = read::frame[0].w;
}
