// What the water reflects, other than the sun: the sky, or a body or the land where that is in the way.
// It is left in the picture, where `shade_surface` finds it.
import package::drawing::picture::{load_unfinished, store_texel};
import package::drawing::view_ray::{ViewRay, picture_size, view_ray};
import package::material::foam_texture::load_foam;
import package::material::gbuffer::{is_seen_from_below, load_water};
import package::material::mirrored::{Cone, mirrored_bodies, mirrored_land};
import package::material::ripples::rippled;
import package::material::specular::{Reflection, sky_reflection, visible_normal};
import package::material::water_point::slope_variance;
import package::packing::HALF_MAX;

// How many deviations of the slopes the mirror ray is lifted by. More shortens the reflections of low things.
const RAY_LIFT = 0.5;
// Half the angle of the fan of mirror rays: in deviations of the slopes, and at the least, in radians. An even fan of
// √6 has the spread of Gaussian slopes. The least hides the steps over land in still water.
const RAY_SPREAD = 2.0;
const LEAST_SPREAD = 0.02;
// Tracing the land is costly, and a faint reflection would not show it. It fades in between these reflectances.
const LAND_FADE_START = 0.03;
const LAND_FADE_END = 0.05;

// A rough surface hides the lowest of what it reflects, so the ray is lifted. It is not a unit vector.
fn mirror_ray(normal: vec3f, to_eye: vec3f, slope_variance: f32) -> vec3f {
    let mirrored = reflect(-to_eye, normal);
    return vec3f(mirrored.x, abs(mirrored.y) + RAY_LIFT * sqrt(slope_variance), mirrored.z);
}

// A pixel's water, as a mirror.
struct Mirror {
    normal: vec3f,
    slope_variance: f32,
    cone: Cone,
}

fn mirror_at(pixel: vec2u, ray: ViewRay) -> Mirror {
    let foam = load_foam(pixel);
    let water = rippled(load_water(pixel, ray), foam);
    let normal = visible_normal(water.normal, -ray.direction, water.resolved_variance);
    let variance = slope_variance(water, foam.bubbles);
    let spread = max(RAY_SPREAD * sqrt(variance), LEAST_SPREAD);
    let direction = normalize(mirror_ray(normal, -ray.direction, variance));
    return Mirror(normal, variance, Cone(water.point.world, direction, spread, water.point.footprint));
}

// At half the picture's width and height, since each takes several rays and the result is blurred anyway.
@compute @workgroup_size(8, 8)
fn reflect_bodies(@builtin(global_invocation_id) id: vec3u) {
    // The jitter picks among the four pixels, so that several pictures cover them all.
    let pixel = min(2u * id.xy + vec2u(engine::jitter() > vec2f()), picture_size() - 1u);
    let ray = view_ray(pixel);
    var seen = vec4f();
    if !ray.is_sky && !is_seen_from_below(pixel) {
        seen = mirrored_bodies(mirror_at(pixel, ray).cone, read::light);
    }
    textureStore(write::mirrored, id.xy, min(seen, vec4f(HALF_MAX)));
}

@if(wired::bodies && body_reflections)
fn load_mirrored_bodies(pixel: vec2u) -> vec4f {
    let uv = (vec2f(pixel) + 0.5) / (2.0 * vec2f(textureDimensions(read::mirrored)));
    return textureSampleLevel(read::mirrored, engine::clamp_sampler, uv, 0.0);
}

@if(!wired::bodies || !body_reflections)
fn load_mirrored_bodies(pixel: vec2u) -> vec4f {
    return vec4f();
}

fn reflection_in(mirror: Mirror, pixel: vec2u, to_eye: vec3f) -> Reflection {
    let sky = sky_reflection(mirror.normal, to_eye, mirror.slope_variance);
    var seen = load_mirrored_bodies(pixel);
    if sky.reflectance > LAND_FADE_START && seen.a < 1.0 {
        seen += (1.0 - seen.a) * smoothstep(LAND_FADE_START, LAND_FADE_END, sky.reflectance) * mirrored_land(mirror.cone, read::light);
    }
    return Reflection(sky.radiance * (1.0 - seen.a) + sky.reflectance * seen.rgb, sky.reflectance);
}

fn store_reflection(pixel: vec2u, reflection: Reflection) {
    store_texel(pixel, vec4f(reflection.radiance, reflection.reflectance));
}

fn load_reflection(pixel: vec2u) -> Reflection {
    let stored = load_unfinished(pixel);
    return Reflection(stored.rgb, stored.a);
}

@compute @workgroup_size(16, 8)
fn reflect_sky(@builtin(global_invocation_id) id: vec3u) {
    let ray = view_ray(id.xy);
    if any(id.xy >= picture_size()) || ray.is_sky || is_seen_from_below(id.xy) {
        return;
    }
    store_reflection(id.xy, reflection_in(mirror_at(id.xy, ray), id.xy, -ray.direction));
}
