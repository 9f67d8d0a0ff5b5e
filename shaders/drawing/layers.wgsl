// What each pixel shows, for compositing. A material's own pass adds its foam, and stores it all.
import package::bodies::shapes::NO_HIT;
import package::drawing::ground::{bed_at, ground_normal};
import package::drawing::picture::{load_texel, shows_surface};
import package::drawing::splats::whitewater_at;
import package::drawing::trace::{body_surface, trace};
import package::drawing::view_ray::ViewRay;
import spume::camera::camera;
import spume::view::{Layers, empty_layers};
import spume::waves::normal;

// The picture holds a range as a half float, so what it shows is looked for within this share of that.
const RANGE_TOLERANCE = 0.01;

// The sample that stands for a pixel of the viewport.
fn middle_sample(at: vec2u) -> vec2u {
    return at * input::supersampling + input::supersampling / 2u;
}

fn ground_layers(position: vec2f, footprint: f32, range: f32) -> Layers {
    var layers = empty_layers();
    layers.normal = ground_normal(position, footprint, bed_at(position, footprint));
    layers.range = range;
    return layers;
}

// For a pixel that shows a body, a liquid, or the bed from under water.
fn layers_in_front(ray: ViewRay, range: f32, is_liquid: bool) -> Layers {
    var layers = empty_layers();
    let start = range * (1.0 - RANGE_TOLERANCE);
    let hit = trace(camera().eye + start * ray.direction, ray.direction, 2.0 * RANGE_TOLERANCE * range);
    let position = camera().eye + select(range, start + hit.range, hit.range < NO_HIT) * ray.direction;
    if hit.range < NO_HIT {
        layers.normal = body_surface(hit, position, -ray.direction, range * ray.pixel_angle).normal;
        layers.range = start + hit.range;
        layers.bodies = 1.0;
    } else if abs(position.y - bed_at(position.xz, 0.0)) <= RANGE_TOLERANCE * range {
        layers = ground_layers(position.xz, range * ray.pixel_angle, range);
    } else if is_liquid {
        layers.normal = -ray.direction;
        layers.range = range;
        layers.water = 1.0;
    }
    return layers;
}

// All but the foam and the spray. `is_surface` says whether foam may lie there.
struct Seen {
    layers: Layers,
    is_surface: bool,
}

fn seen_at(pixel: vec2u, ray: ViewRay) -> Seen {
    let stored = load_texel(pixel);
    if !shows_surface(stored, ray) {
        return Seen(layers_in_front(ray, abs(stored.a), stored.a > 0.0), false);
    }
    if ray.is_sky {
        return Seen(empty_layers(), false);
    }
    let water = input::waves::surface(ray.at_rest);
    if scene::sea_level() + water.displacement.y < bed_at(ray.hit.xz, ray.at_rest.footprint) {
        return Seen(ground_layers(ray.hit.xz, ray.at_rest.footprint, ray.range), false);
    }
    var layers = empty_layers();
    layers.normal = normal(water);
    layers.range = ray.range;
    layers.water = 1.0;
    return Seen(layers, true);
}

fn store_layers(at: vec2u, layers: Layers) {
    textureStore(write::geometry, at, vec4f(layers.normal, layers.range));
    textureStore(write::coverages, at, vec4f(layers.foam, 0.0, layers.water, layers.bodies));
}

fn layers_at(at: vec2u) -> Layers {
    let geometry = textureLoad(read::geometry, at, 0);
    let coverages = textureLoad(read::coverages, at, 0);
    let particles = whitewater_at(at);
    let foam = mix(coverages.x, 1.0, particles.foam);
    return Layers(geometry.xyz, geometry.w, foam, particles.spray, coverages.z, coverages.w);
}
