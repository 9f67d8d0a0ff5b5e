// The view from above, for outputs that are not pictures: as much water as the camera sees at its target.

fn point_under(pixel: vec2u) -> Point {
    let range = max(distance(scene::camera_position(), scene::camera_target()), 0.01);
    let size = vec2f(engine::viewport());
    let metres = 2.0 * range * tan(radians(0.5 * scene::camera_fov())) / size.y;
    return point_at(engine::focus() + (vec2f(pixel) + 0.5 - 0.5 * size) * metres, metres);
}
