// The Material's layers for compositing. Only `spume render --layers` runs this pass.
import package::drawing::layers::{middle_sample, seen_at, store_layers};
import package::drawing::view_ray::view_ray;
import package::material::foam_light::foam_alpha;
import package::material::foam_texture::load_foam;
import package::material::gbuffer::load_point;

@compute @workgroup_size(8, 8)
fn find_layers(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= engine::viewport()) {
        return;
    }
    let pixel = middle_sample(id.xy);
    let ray = view_ray(pixel);
    var seen = seen_at(pixel, ray);
    if seen.is_surface {
        seen.layers.foam = foam_alpha(load_point(pixel, ray), load_foam(pixel));
    }
    store_layers(id.xy, seen.layers);
}
