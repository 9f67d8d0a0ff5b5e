// The signed distance to a box that is centred on the origin.

fn box_distance(local: vec3f, half_size: vec3f) -> f32 {
    let beyond = abs(local) - half_size;
    return length(max(beyond, vec3f())) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
}
