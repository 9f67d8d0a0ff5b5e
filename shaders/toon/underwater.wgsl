// The Toon Material from under water: a crisp Snell's window, foam from below, the pattern's web on the bed, and fog.
// It draws over what `shade.wgsl` left in the wet pixels.
import package::drawing::ground::{bed_at, ground_normal};
import package::drawing::optics::WATER_IOR;
import package::drawing::picture::store_pixel;
import package::drawing::view_ray::{ViewRay, picture_size, pixel_footprint, screen_of, view_ray};
import package::toon::foam::{Shown, layers_at};
import package::toon::lighting::{level_lighting, lighting};
import package::toon::shade::shade_body;
import package::underwater::lens::lens_depth;
import package::underwater::sight::{BED, BODY, HOST_SCENE, SURFACE, sight_under_water};
import package::underwater::waterline::{may_lens_be_wet, picture_groups};
import spume::camera::camera;
import spume::host::scene_color;
import spume::waves::{displaced, normal};

// The fog is the water's colour times this straight down, and has this much of the shallow colour straight up.
const DEEP_TONE = 0.35;
const HIGH_TINT = 0.6;
// More keeps what is near clearer.
const FOG_POWER = 0.75;
// How much of the light foam's colour whitens the window, and how much of the shallow colour the mirror round it has.
const WINDOW_WHITENESS = 0.45;
const MIRROR_TINT = 0.35;
// How much of the shallow colour tints the bed, bodies and the host's scene.
const SOLID_TINT = 0.72;
// How much of the light foam's colour the pattern throws on the bed, and how many times finer it is there.
const WEB_BRIGHTNESS = 0.3;
const WEB_FINENESS = 3.0;

@compute @workgroup_size(1)
fn survey_lens() {
    write::wet_groups = vec4u(picture_groups(may_lens_be_wet()), 0u);
}

fn shade_underside(ray: ViewRay) -> vec3f {
    let water = input::waves::surface(ray.at_rest);
    let p = displaced(ray.at_rest, water);
    let in = inputs(p);
    let past_rim = acos(saturate(dot(ray.direction, normal(water)))) - asin(1.0 / WATER_IOR);
    let window = saturate(0.5 - past_rim / ray.pixel_angle);
    let mirror = mix(in.water_color.rgb, in.shallow_color.rgb, MIRROR_TINT);
    let clear = mix(mirror, mix(in.shallow_color.rgb, in.light_foam_color.rgb, WINDOW_WHITENESS), window);
    let foam = layers_at(p, ray.direction, 0.0, Shown(1.0, 1.0), in).light;
    return mix(clear, in.light_foam_color.rgb, foam * in.light_foam_color.a) * level_lighting();
}

fn shade_bed(position: vec3f, ray: ViewRay, width: f32) -> vec3f {
    let normal = ground_normal(position.xz, width, bed_at(position.xz, width));
    let in = inputs(point_at(position.xz, width));
    let finer = pixel_footprint(WEB_FINENESS * position.xz, ray.direction, WEB_FINENESS * width, abs(ray.direction.y));
    let web = layers_at(finer, ray.direction, 0.0, Shown(1.0, 0.0), in).light * normal.y * normal.y;
    return (in.land_color.rgb + WEB_BRIGHTNESS * web * in.light_foam_color.rgb) * lighting(normal, in.shading);
}

@compute @workgroup_size(16, 8)
fn shade_submerged(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= picture_size()) || lens_depth(screen_of(id.xy)) <= 0.0 {
        return;
    }
    let ray = view_ray(id.xy);
    let sight = sight_under_water(id.xy, ray, input::visibility());
    let at_eye = point_at(camera().eye.xz, 0.0);
    let shallow = input::shallow_color(at_eye).rgb;
    let tint = mix(vec3f(1.0), shallow, SOLID_TINT);
    var color = vec3f();
    if sight.kind == SURFACE {
        color = shade_underside(ray);
    } else if sight.kind == BED {
        color = tint * shade_bed(camera().eye + sight.range * ray.direction, ray, sight.range * ray.pixel_angle);
    } else if sight.kind == BODY {
        color = tint * shade_body(ray, sight.body);
    } else if sight.kind == HOST_SCENE {
        color = tint * scene_color(screen_of(id.xy));
    }
    let water = input::water_color(at_eye).rgb * mix(1.0, DEEP_TONE, saturate(-ray.direction.y));
    let fog = mix(water, shallow, HIGH_TINT * saturate(ray.direction.y)) * level_lighting();
    let hidden = pow(clamp(sight.range / input::visibility(), 1e-6, 1.0), FOG_POWER);
    // By way of the shallow colour, since sand and blue would mix to grey.
    color = mix(color, shallow * level_lighting(), hidden);
    store_pixel(id.xy, mix(color, fog, hidden), sight.range, false);
}
