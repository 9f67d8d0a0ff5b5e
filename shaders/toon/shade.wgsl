// The pass that fills the Toon Material's picture, in colours that are ready for the screen.
import package::drawing::contact::contact;
import package::drawing::ground::{bed_at, ground_normal};
import package::drawing::host_scene::{is_scene_in_front, scene_hides_bed, scene_range, submerged_scene};
import package::drawing::picture::{store_pixel, store_scene_pixel};
import package::drawing::sun::key_light;
import package::drawing::trace::{Hit, body_surface, is_in_hull, trace_primary};
import package::drawing::view_ray::{FAR, ViewRay, picture_size, screen_of, view_ray};
import package::toon::foam::{Layers, layers_at};
import package::toon::lighting::{level_lighting, lighting};
import package::toon::shallows::{shore_foam, shown_at, under_light_foam};
import package::toon::sky::shade_sky;
import spume::camera::camera;
import spume::host::{NO_SCENE, scene_color};
import spume::math::ease;
import spume::view::display;
import spume::waves::{displaced, normal};

// The host's scene is looked for this many times as far as its line is wide, since the outermost taps are sparse.
// The line's edge is between these two values of `contact`.
const CONTACT_RADIUS = 1.5;
const CONTACT_EDGE_START = 0.3;
const CONTACT_EDGE_END = 0.37;
// How much of the host's scene shows through the shallowest water. The rest is the shallow colour.
const SCENE_CLARITY = 0.55;
// A metre of water along the ray hides the scene as this much depth does.
const DEPTH_BY_PATH = 0.6;
// Bodies have two tones, which meet where the sun's cosine is TERMINATOR.
const SHADED_TONE = 0.6;
const SUNLIT_TONE = 1.15;
const TERMINATOR = 0.05;

fn foam_layers(ray: ViewRay, p: Point, depth: f32, in: Inputs) -> Layers {
    return layers_at(p, ray.direction, shore_foam(depth, in), shown_at(p, depth, in), in);
}

fn water_color(pixel: vec2u, ray: ViewRay, p: Point, normal: vec3f, depth: f32, in: Inputs) -> vec3f {
    var layers = foam_layers(ray, p, depth, in);
    let near_scene = contact(ray, CONTACT_RADIUS * input::contact_width(p));
    layers.light = max(layers.light, smoothstep(CONTACT_EDGE_START, CONTACT_EDGE_END, near_scene));
    var color = under_light_foam(layers, depth, in);
    let scene = submerged_scene(pixel, ray, normal, depth);
    if scene.path < NO_SCENE {
        let clarity = 1.0 - ease(0.0, in.shallow_depth, max(p.world.y - scene.position.y, DEPTH_BY_PATH * scene.path));
        color = mix(color, in.shallow_color.rgb * mix(vec3f(1.0), saturate(scene.color), SCENE_CLARITY), clarity);
    }
    color = mix(color, in.light_foam_color.rgb, layers.light * in.light_foam_color.a);
    return color * lighting(normal, in.shading);
}

// Stores the water or the land. `to_scene` is the range of the host's scene, which may stand for the land.
fn draw_surface(pixel: vec2u, ray: ViewRay, to_scene: f32) {
    let water = input::waves::surface(ray.at_rest);
    let p = displaced(ray.at_rest, water);
    let in = inputs(p);
    let bed = bed_at(ray.hit.xz, p.footprint);
    let depth = p.world.y - bed;
    var color = water_color(pixel, ray, p, normal(water), depth, in);

    if depth < p.footprint {
        let land_normal = ground_normal(ray.hit.xz, p.footprint, bed);
        let water_share = saturate(0.5 + depth / max(p.footprint * length(land_normal.xz), 1e-4));
        var land = in.land_color.rgb * lighting(land_normal, in.shading);
        if to_scene < NO_SCENE && scene_hides_bed(ray, to_scene - ray.range, depth) {
            if water_share == 0.0 {
                store_scene_pixel(pixel, to_scene);
                return;
            }
            land = scene_color(screen_of(pixel));
        }
        color = mix(land, color, water_share);
    }
    let fog = input::sky::fog(ray.direction, ray.range);
    store_pixel(pixel, mix(color, display(fog.rgb), fog.a), ray.range, false);
}

fn shade_body(ray: ViewRay, hit: Hit) -> vec3f {
    let surface = body_surface(hit, camera().eye + hit.range * ray.direction, -ray.direction, hit.range * ray.pixel_angle);
    let is_sunlit = dot(surface.normal, key_light().direction) > TERMINATOR;
    return surface.albedo * level_lighting() * select(SHADED_TONE, SUNLIT_TONE, is_sunlit);
}

@compute @workgroup_size(8, 8)
fn shade(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= picture_size()) {
        return;
    }
    let ray = view_ray(id.xy);
    let body = trace_primary(camera().eye, ray.direction, ray.range);
    let to_scene = scene_range(id.xy);
    if body.range < to_scene {
        store_pixel(id.xy, shade_body(ray, body), body.range, false);
    } else if is_scene_in_front(ray, to_scene, body.range) {
        store_scene_pixel(id.xy, to_scene);
    } else if ray.is_sky || (ray.direction.y > 0.0 && is_in_hull(ray.hit)) {
        // From low in a hull, the sky is seen through the water's level.
        store_pixel(id.xy, shade_sky(ray.direction, ray.pixel_angle), FAR, false);
    } else {
        draw_surface(id.xy, ray, to_scene);
    }
}
