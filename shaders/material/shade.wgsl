// Shades the water and the land, and then the sky, bodies, liquid and host's scene that are seen in their place.
import package::bodies::shapes::NO_HIT;
import package::drawing::host_scene::{is_scene_in_front, scene_hides_bed, scene_range, submerged_scene};
import package::drawing::sight::{picture_size, screen_of, sight_through, store_pixel, store_scene_pixel};
import package::drawing::solids::seen_solid;
import package::material::foam_passes::foam_seen;
import package::material::land::clearance;
import package::material::liquid::seen_liquid;
import package::material::shallows::Below;
import package::material::shore::{shade_shore, shore_under};
import package::material::solids::{shade_solid, sun_reaches};
import package::material::survey::{facing, water_seen};
import package::material::water::shade_water;
import spume::camera::camera;
import spume::host::{NO_SCENE, scene_color};
import spume::math::PI;

// In radians.
const SUN_RADIUS = 0.0075;

fn through_air(color: vec3f, direction: vec3f, range: f32) -> vec3f {
    let fog = input::sky::fog(direction, range);
    return mix(color, fog.rgb, fog.a);
}

@compute @workgroup_size(8, 8)
fn shade_surface(@builtin(global_invocation_id) id: vec3u) {
    let sight = sight_through(id.xy);
    if any(id.xy >= picture_size()) || sight.is_sky {
        return;
    }
    let water = water_seen(id.xy, sight);
    let shore = shore_under(water.point);
    let to_scene = scene_range(id.xy);
    let is_scene_ground = to_scene < NO_SCENE && scene_hides_bed(sight, to_scene - sight.range, shore.depth);
    if to_scene < sight.range || (is_scene_ground && shore.covered == 0.0) {
        store_scene_pixel(id.xy, to_scene);
        return;
    }
    let top = water.point.world + vec3f(0.0, max(-shore.depth, 0.0), 0.0);
    var light = read::light;
    light.sun.irradiance *= clearance(top, light.sun.direction, water.point.footprint) * sun_reaches(top, light);
    var color = vec3f();
    if shore.covered > 0.0 {
        let below = Below(shore.depth, submerged_scene(id.xy, sight, facing(water.normal, -sight.direction), shore.depth));
        color += shore.covered * shade_water(water, foam_seen(id.xy), textureLoad(read::reflected, id.xy, 0), -sight.direction, below, light);
    }
    if shore.covered < 1.0 && is_scene_ground {
        color += (1.0 - shore.covered) * scene_color(screen_of(id.xy));
    } else if shore.covered < 1.0 {
        color += (1.0 - shore.covered) * shade_shore(shore, -sight.direction, light);
    }
    store_pixel(id.xy, through_air(color, sight.direction, sight.range), sight.range, shore.covered > 0.5);
}

fn shade_sky(direction: vec3f, pixel_angle: f32) -> vec3f {
    let sun = read::light.sun;
    let disc = saturate(0.5 + (SUN_RADIUS - distance(direction, sun.direction)) / pixel_angle);
    return input::sky::radiance(direction, pixel_angle) + disc * sun.irradiance / (PI * SUN_RADIUS * SUN_RADIUS);
}

@compute @workgroup_size(8, 8)
fn shade_rest(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= picture_size()) {
        return;
    }
    let sight = sight_through(id.xy);
    let eye = camera().eye;
    let solid = seen_solid(eye, sight.direction, sight.range);
    let to_scene = scene_range(id.xy);
    let to_opaque = min(select(sight.range, solid.range, solid.range < NO_HIT), to_scene);
    let liquid = seen_liquid(eye, sight.direction, to_opaque, sight.pixel_angle, read::light);
    if liquid.a < NO_HIT {
        store_pixel(id.xy, liquid.rgb, liquid.a, true);
    } else if wired::bodies && solid.range < to_scene {
        let color = shade_solid(solid, eye + solid.range * sight.direction, -sight.direction, read::light);
        store_pixel(id.xy, through_air(color, sight.direction, solid.range), solid.range, false);
    } else if is_scene_in_front(sight, to_scene, solid.range) {
        store_scene_pixel(id.xy, to_scene);
    } else if sight.is_sky {
        store_pixel(id.xy, shade_sky(sight.direction, sight.pixel_angle), sight.range, false);
    }
}
