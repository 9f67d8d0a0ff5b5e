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
