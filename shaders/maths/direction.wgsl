// The inverse of `heading`, in degrees. A vector of no length, for which `atan2` is undefined, points along +X.
fn direction_of(vector: vec2f) -> f32 {
    return select(degrees(atan2(vector.y, vector.x)), 0.0, all(vector == vec2f()));
}
