// For nodes with the input `up_axis`: between a file's axes and ours. Both are right-handed.

fn from_file(at: vec3f) -> vec3f {
    return select(at, vec3f(at.x, at.z, -at.y), input::up_axis == input::up_axis::z);
}

fn to_file(at: vec3f) -> vec3f {
    return select(at, vec3f(at.x, -at.z, at.y), input::up_axis == input::up_axis::z);
}
