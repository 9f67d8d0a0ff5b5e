// The Toon Material's layers for compositing. Only `spume render --layers` runs this pass.
import package::drawing::ground::bed_at;
import package::drawing::layers::{middle_sample, seen_at, store_layers};
import package::drawing::view_ray::view_ray;
import package::toon::shade::foam_layers;
import spume::waves::displaced;

@compute @workgroup_size(8, 8)
fn find_layers(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= engine::viewport()) {
        return;
    }
    let pixel = middle_sample(id.xy);
    let ray = view_ray(pixel);
    var seen = seen_at(pixel, ray);
    if seen.is_surface {
        let p = displaced(ray.at_rest, input::waves::surface(ray.at_rest));
        let in = inputs(p);
        let depth = p.world.y - bed_at(ray.hit.xz, p.footprint);
        seen.layers.foam = foam_layers(ray, p, depth, in).light * in.light_foam_color.a;
    }
    store_layers(id.xy, seen.layers);
}
