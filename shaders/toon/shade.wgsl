// Flat colours, lit just enough to show the waves' shape.
import package::bodies::shapes::NO_HIT;
import package::drawing::ground::{bed_at, ground_normal};
import package::drawing::host_scene::{is_scene_in_front, scene_hides_bed, scene_range, submerged_scene};
import package::drawing::sight::{Sight, distance_shown, picture_size, resolved_pixel, screen_of, sight_through};
import package::drawing::sight::{store_pixel, store_scene_pixel, water_under, with_scene};
import package::drawing::solids::{paint_at, seen_solid};
import package::drawing::splats::whitewater_at;
import package::drawing::sun::key_light;
import package::toon::foam::layers_at;
import spume::camera::camera;
import spume::host::{NO_SCENE, scene_color};
import spume::math::{PI, ease};
import spume::view::display;
import spume::waves::{displaced, normal};

// In radians.
const SUN_RADIUS = 0.03;
// How much of the host's scene shows through the shallowest water. The rest is the shallow colour.
const SCENE_CLARITY = 0.55;
// A metre of water along the line of sight hides the scene as this much depth does.
const DEPTH_BY_PATH = 0.6;

fn light_on(facing: vec3f) -> vec3f {
    let sun = key_light();
    return input::sky::ambient() + sun.irradiance * max(dot(facing, sun.direction), 0.0) / PI;
}

// In daylight, level water shows exactly the colour that was picked. Dusk darkens and tints it.
fn lighting(facing: vec3f, shading: f32) -> vec3f {
    let level = light_on(vec3f(0.0, 1.0, 0.0));
    let brightness = max(dot(level, vec3f(1.0 / 3.0)), 1e-6);
    let daylight = mix(level, vec3f(1.0), smoothstep(0.3, 0.9, brightness));
    return daylight * max(1.0 + shading * (light_on(facing) - level) / brightness, vec3f());
}

fn shade_surface(pixel: vec2u, sight: Sight, to_scene: f32) {
    let water = input::waves::surface(sight.at_rest);
    let p = displaced(sight.at_rest, water);
    let in = inputs(p);
    let bed = bed_at(sight.hit.xz, p.footprint);
    let depth = p.world.y - bed;
    let is_scene_ground = to_scene < NO_SCENE && scene_hides_bed(sight, to_scene - sight.range, depth);

    let shallow = 1.0 - ease(0.0, in.shallow_depth, depth);
    let shore = 2.0 * in.foam_threshold * saturate(1.0 - depth / (0.16 * max(in.shallow_depth, 1e-3)));
    let layers = layers_at(p, sight.direction, shore, in);
    let fade = select(1.0, 1.0 - ease(in.fade_start, in.fade_end, camera_distance(p)), p.is_seen);
    var color = mix(in.water_color.rgb, in.dark_foam_color.rgb, fade * layers.dark * in.dark_foam_color.a);
    color = mix(color, in.shallow_color.rgb, shallow * (1.0 - 0.25 * fade * layers.dark));
    let scene = submerged_scene(pixel, sight, normal(water), depth);
    if scene.path < NO_SCENE {
        let clear = 1.0 - ease(0.0, in.shallow_depth, max(p.world.y - scene.position.y, DEPTH_BY_PATH * scene.path));
        color = mix(color, in.shallow_color.rgb * mix(vec3f(1.0), saturate(scene.color), SCENE_CLARITY), clear);
    }
    color = mix(color, in.light_foam_color.rgb, fade * layers.light * in.light_foam_color.a);
    color *= lighting(normal(water), in.shading);

    if depth < p.footprint {
        let facing = ground_normal(sight.hit.xz, p.footprint, bed);
        let wet = saturate(0.5 + depth / max(p.footprint * length(facing.xz), 1e-4));
        if is_scene_ground && wet == 0.0 {
            store_scene_pixel(pixel, to_scene);
            return;
        }
        var land = in.land_color.rgb * lighting(facing, in.shading);
        if is_scene_ground {
            land = scene_color(screen_of(pixel));
        }
        color = mix(land, color, wet);
    }
    let fog = input::sky::fog(sight.direction, sight.range);
    store_pixel(pixel, mix(color, display(fog.rgb), fog.a), sight.range, false);
}

fn shade_sky(sight: Sight) -> vec3f {
    let sun = key_light();
    let disc = saturate(0.5 + (SUN_RADIUS - distance(sight.direction, sun.direction)) / sight.pixel_angle);
    return mix(display(input::sky::radiance(sight.direction, sight.pixel_angle)), display(4.0 * sun.irradiance), disc * saturate(sun.irradiance.r));
}

@compute @workgroup_size(8, 8)
fn shade(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= picture_size()) {
        return;
    }
    let sight = sight_through(id.xy);
    let solid = seen_solid(camera().eye, sight.direction, sight.range);
    let to_scene = scene_range(id.xy);
    if solid.range < to_scene {
        let paint = paint_at(solid.index, camera().eye + solid.range * sight.direction);
        let is_sunlit = dot(paint.normal, key_light().direction) > 0.05;
        store_pixel(id.xy, paint.color * lighting(vec3f(0.0, 1.0, 0.0), 0.0) * select(0.6, 1.15, is_sunlit), solid.range, false);
    } else if is_scene_in_front(sight, to_scene, solid.range) {
        store_scene_pixel(id.xy, to_scene);
    } else if sight.is_sky {
        store_pixel(id.xy, shade_sky(sight), sight.range, false);
    } else {
        shade_surface(id.xy, sight, to_scene);
    }
}

// Spray and foam are cut to an edge, like the rest.
fn out_view_pixel(at: vec2u) -> vec4f {
    let hidden = whitewater_at(at);
    let white = input::light_foam_color(point_at(vec2f(), 0.0)).rgb * lighting(vec3f(0.0, 1.0, 0.0), 0.0);
    let resolved = resolved_pixel(at);
    return vec4f(mix(with_scene(resolved.color, at, resolved.scene_share), white, smoothstep(0.3, 0.45, max(hidden.x, hidden.y))), 1.0);
}

// A tone curve would shift the colours that were picked.
fn out_view_display(light: vec3f) -> vec3f {
    return light;
}

fn out_view_point(at: vec2u) -> Point {
    return water_under(at);
}

fn out_view_distance(at: vec2u) -> f32 {
    return distance_shown(at);
}
