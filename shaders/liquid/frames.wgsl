// Reads the buffer `frame`, which holds one frame of a particle file: a header, and then three rows for each particle.

import package::axes::from_file;
import spume::liquid::Drop;

struct Header {
    count: u32,
    // The frame's time, and the longest that it is played for.
    seconds: f32,
    duration: f32,
    // 1 if no velocities could be read or worked out, and otherwise 0.
    is_still: f32,
}

fn header() -> Header {
    let row = read::frame[0];
    return Header(u32(row.x), row.y, row.z, row.w);
}

// In the file's own axes and units.
struct Record {
    position: vec3f,
    // -1 in a file with no sizes.
    size: f32,
    velocity: vec3f,
    age: f32,
    tier: u32,
    id: u32,
}

fn record(index: u32) -> Record {
    let first = read::frame[1u + 3u * index];
    let second = read::frame[2u + 3u * index];
    let third = read::frame[3u + 3u * index];
    return Record(first.xyz, first.w, second.xyz, second.w, u32(third.x), u32(third.y));
}

fn seconds_since_frame() -> f32 {
    return clamp(seconds() - header().seconds, 0.0, header().duration);
}

// Between frames a particle carries straight on.
fn drop_at(index: u32) -> Drop {
    let stored = record(index);
    let velocity = input::scale() * from_file(stored.velocity);
    return Drop(input::scale() * from_file(stored.position) + input::offset() + velocity * seconds_since_frame(), velocity);
}

@compute @workgroup_size(1)
fn report_stillness() {
    write::is_still = header().is_still;
}
