// The pass that shows a baked picture inside Spume, through the same functions as an engine's shader.
import package::baked::look::{sky_color, surface_color};
import package::drawing::picture::store_pixel;
import package::drawing::view_ray::{FAR, picture_size, view_ray};
import spume::host::NO_SCENE;

@compute @workgroup_size(8, 8)
fn shade(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= picture_size()) {
        return;
    }
    let ray = view_ray(id.xy);
    if ray.is_sky {
        store_pixel(id.xy, sky_color(ray.direction, ray.pixel_angle), FAR, false);
        return;
    }
    var p = ray.at_rest;
    p.world = ray.hit;
    store_pixel(id.xy, surface_color(p, NO_SCENE).rgb, ray.range, false);
}
