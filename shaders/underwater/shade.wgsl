// Lights what each wet pixel ends on, and stores that in the picture. `fog.wgsl` then puts the water in front of it.
import package::drawing::ground::{bed_at, ground_normal};
import package::drawing::picture::store_pixel;
import package::drawing::view_ray::{ViewRay, picture_size, pixel_footprint, screen_of, view_ray};
import package::material::bodies::shade_body;
import package::material::caustics::{caustics_in_water, caustics_on_bed, entry_point};
import package::material::land::{ground_color, ground_light, soft_shadow};
import package::material::light::Light;
import package::material::seabed::BED_WETNESS;
import package::material::shallows::SCENE_CAUSTICS;
import package::underwater::ceiling::foam_transmittance;
import package::underwater::lens::lens_depth;
import package::underwater::medium::{Medium, daylight_share, depth_in, visible_range};
import package::underwater::sight::{BED, BODY, OPEN_WATER, SURFACE, sight_under_water};
import package::underwater::underside::shade_underside;
import spume::camera::camera;
import spume::host::scene_color;
import spume::math::PI;

// The share of the sun's beam that is scattered for each metre of depth, and lights shadows in its place.
const DIFFUSION = 0.035;
// The fog lights things from all round, by this many times what it sends upwards.
const SIDE_LIGHT = 1.5;

// The light at a position before the water has dimmed it, given the caustics there.
fn light_at(medium: Medium, position: vec3f, caustics: f32) -> Light {
    let depth = depth_in(medium, position);
    var light = medium.light;
    let beam = exp(-DIFFUSION * depth) * foam_transmittance(entry_point(position, depth, light.sun.direction));
    light.ambient += (1.0 - beam) * light.sun.irradiance * light.sun.direction.y / PI;
    light.ambient += SIDE_LIGHT * medium.deep;
    light.sun.irradiance *= beam * caustics;
    return light;
}

fn shade_bed(position: vec3f, ray: ViewRay, width: f32, medium: Medium) -> vec3f {
    let height = bed_at(position.xz, width);
    let normal = ground_normal(position.xz, width, height);
    var p = pixel_footprint(position.xz, ray.direction, width, abs(dot(normal, ray.direction)));
    p.world.y = height;
    // A grazed pixel is long, and the caustics are read with one round tap.
    let widened = point_at(p.rest, p.footprint * sqrt(1.0 + length(p.stretch)));
    let sunlight = caustics_on_bed(widened) * soft_shadow(p.world, medium.light.sun.direction, p.footprint, 0.0);
    return ground_color(p, normal, BED_WETNESS) * ground_light(normal, light_at(medium, position, sunlight));
}

@compute @workgroup_size(16, 8)
fn shade_submerged(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= picture_size()) || lens_depth(screen_of(id.xy)) <= 0.0 {
        return;
    }
    let medium = read::survey.medium;
    let ray = view_ray(id.xy);
    let sight = sight_under_water(id.xy, ray, visible_range(medium));
    let position = camera().eye + sight.range * ray.direction;
    let width = sight.range * ray.pixel_angle;
    var color = vec3f();
    if sight.kind == SURFACE {
        color = shade_underside(id.xy, ray, medium);
    } else if sight.kind == BED {
        color = shade_bed(position, ray, width, medium) * daylight_share(medium, position);
    } else if sight.kind != OPEN_WATER {
        let depth = depth_in(medium, position);
        let caustics = caustics_in_water(entry_point(position, depth, medium.light.sun.direction), depth, width);
        if sight.kind == BODY {
            color = shade_body(sight.body, position, -ray.direction, width, light_at(medium, position, caustics));
        } else {
            // The host has lit its scene as if it were dry.
            color = scene_color(screen_of(id.xy)) * mix(1.0, caustics, SCENE_CAUSTICS);
        }
        color *= daylight_share(medium, position);
    }
    store_pixel(id.xy, color, sight.range, false);
}
