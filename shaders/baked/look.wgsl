// The three functions that make a stand-in's look.

// Linear light, and in alpha the share of the pixel that is water. `scene_depth` is down to the engine's own scene, in metres.
@if(IS_TOON)
fn surface_color(p: Point, scene_depth: f32) -> vec4f {
    return package::baked::toon::surface_color(p, scene_depth);
}

@if(!IS_TOON)
fn surface_color(p: Point, scene_depth: f32) -> vec4f {
    return package::baked::lace::surface_color(p);
}

@if(IS_TOON)
fn sky_color(direction: vec3f, pixel_angle: f32) -> vec3f {
    return package::toon::sky::shade_sky(direction, pixel_angle);
}

@if(!IS_TOON)
fn sky_color(direction: vec3f, pixel_angle: f32) -> vec3f {
    return package::material::sky::shade_sky(direction, pixel_angle, input::sky::sun());
}

// What a screen shows for some exposed light. A tone curve would shift the colours that were picked for a cartoon.
fn shown(light: vec3f) -> vec3f {
    return select(spume::view::display(light), light, node::IS_TOON == 1);
}
