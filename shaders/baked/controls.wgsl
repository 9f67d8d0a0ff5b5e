// Hands on what a game may change in a baked picture.

fn out_sun_direction(p: Point) -> vec3f {
    return input::sun_direction();
}

fn out_sun_light(p: Point) -> vec3f {
    return input::sun_light();
}

fn out_shift(p: Point) -> vec2f {
    return input::patch_shift().xz;
}

fn out_draws_land(p: Point) -> f32 {
    return input::draws_land();
}
