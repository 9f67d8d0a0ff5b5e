// Scene: the scene's settings as outputs. Each has its own function, so a wire depends on that setting alone.

fn out_sea_level(p: Point) -> f32 {
    return scene::sea_level();
}

fn out_loop_seconds(p: Point) -> f32 {
    return scene::loop_seconds();
}

fn out_tile_size(p: Point) -> f32 {
    return scene::tile_size();
}

fn out_camera_position(p: Point) -> vec3f {
    return scene::camera_position();
}

fn out_camera_target(p: Point) -> vec3f {
    return scene::camera_target();
}
