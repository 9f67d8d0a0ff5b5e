// The passes that fill the picture. `shade_surface` shades the water and the land. `shade_others` then draws over it
// whatever is seen in their place: a liquid, a body, the host's scene or the sky.
import package::bodies::shapes::NO_HIT;
import package::drawing::host_scene::{is_scene_in_front, scene_hides_bed, scene_range, submerged_scene};
import package::drawing::picture::{store_pixel, store_scene_pixel};
import package::drawing::trace::{is_in_hull, trace_primary};
import package::drawing::view_ray::{FAR, picture_size, screen_of, view_ray};
import package::material::bodies::{body_shadow, shade_body};
import package::material::foam_texture::load_foam;
import package::material::gbuffer::{is_seen_from_below, load_water};
import package::material::land::soft_shadow;
import package::material::liquid::trace_liquid;
import package::material::reflection::load_reflection;
import package::material::shallows::Below;
import package::material::shore::{shade_shore, shore_under};
import package::material::sky::shade_sky;
import package::material::specular::face_forward;
import package::material::water::shade_water;
import package::spray::grid::spray_shadow;
import package::underwater::lens::lens_depth;
import spume::camera::camera;
import spume::host::{NO_SCENE, scene_color};

fn apply_fog(color: vec3f, direction: vec3f, range: f32) -> vec3f {
    let fog = input::sky::fog(direction, range);
    return mix(color, fog.rgb, fog.a);
}

@compute @workgroup_size(16, 8)
fn shade_surface(@builtin(global_invocation_id) id: vec3u) {
    let ray = view_ray(id.xy);
    if any(id.xy >= picture_size()) || ray.is_sky || is_seen_from_below(id.xy) {
        return;
    }
    let water = load_water(id.xy, ray);
    let shore = shore_under(water.point);
    let to_scene = scene_range(id.xy);
    let is_scene_ground = to_scene < NO_SCENE && scene_hides_bed(ray, to_scene - ray.range, shore.depth);
    if to_scene < ray.range || (is_scene_ground && shore.water_share == 0.0) {
        store_scene_pixel(id.xy, to_scene);
        return;
    }
    // On the water, or on the land where that is higher.
    let top = water.point.world + vec3f(0.0, max(-shore.depth, 0.0), 0.0);
    var light = read::light;
    light.sun.irradiance *= soft_shadow(top, light.sun.direction, water.point.footprint, shore.depth) * spray_shadow(top, light);
    let sun_on_bed = light.sun.irradiance;
    light.sun.irradiance *= body_shadow(top, light);

    let to_eye = -ray.direction;
    var color = vec3f();
    if shore.water_share > 0.0 {
        let scene = submerged_scene(id.xy, ray, face_forward(water.normal, to_eye), shore.depth);
        let below = Below(shore.depth, scene, sun_on_bed);
        color += shore.water_share * shade_water(water, load_foam(id.xy), load_reflection(id.xy), to_eye, below, light);
    }
    if shore.water_share < 1.0 && is_scene_ground {
        color += (1.0 - shore.water_share) * scene_color(screen_of(id.xy));
    } else if shore.water_share < 1.0 {
        color += (1.0 - shore.water_share) * shade_shore(shore, to_eye, light);
    }
    store_pixel(id.xy, apply_fog(color, ray.direction, ray.range), ray.range, shore.water_share > 0.5);
}

@compute @workgroup_size(8, 8)
fn shade_others(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= picture_size()) || (input::show == input::show::shaded && lens_depth(screen_of(id.xy)) > 0.0) {
        return;
    }
    let ray = view_ray(id.xy);
    let eye = camera().eye;
    let body = trace_primary(eye, ray.direction, ray.range);
    let to_scene = scene_range(id.xy);
    let to_opaque = min(select(ray.range, body.range, body.range < NO_HIT), to_scene);
    let liquid = trace_liquid(eye, ray.direction, to_opaque, ray.pixel_angle, read::light);
    if liquid.range < NO_HIT {
        store_pixel(id.xy, liquid.color, liquid.range, true);
    } else if wired::bodies && body.range < to_scene {
        let color = shade_body(body, eye + body.range * ray.direction, -ray.direction, body.range * ray.pixel_angle, read::light);
        store_pixel(id.xy, apply_fog(color, ray.direction, body.range), body.range, false);
    } else if is_scene_in_front(ray, to_scene, body.range) {
        store_scene_pixel(id.xy, to_scene);
    } else if ray.is_sky || (ray.direction.y > 0.0 && is_in_hull(ray.hit)) {
        // From low in a hull, the sky is seen through the water's level.
        store_pixel(id.xy, shade_sky(ray.direction, ray.pixel_angle, read::light.sun), FAR, false);
    }
}
