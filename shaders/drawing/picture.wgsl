// The texture `picture`, which a material shades into, and how its samples are resolved into the viewport's pixels.
// A texel is four half floats, in two layers of words: linear light, and the range from the eye. That is negative where
// what it shows is opaque. The Material's passes also keep their unfinished work on a pixel there, and change it in place.
import package::drawing::view_ray::{ViewRay, screen_of, view_ray};
import package::packing::{HALF_MAX, pack_halves, unpack_halves};
import spume::camera::camera;
import spume::host::{NO_SCENE, has_scene, scene_color, scene_distance};
import spume::math::finite_or_zero;

// The most by which a half float is off, as a share of its value.
const HALF_ROUNDING = 1e-3;
// A sample this bright counts half as much as a black one, so that one glint does not whiten a whole pixel.
const FIREFLY_LEVEL = 2.0;

fn store_texel(pixel: vec2u, texel: vec4f) {
    let words = pack_halves(texel);
    textureStore(write::picture, pixel, 0, vec4u(words.x));
    textureStore(write::picture, pixel, 1, vec4u(words.y));
}

fn load_texel(pixel: vec2u) -> vec4f {
    return unpack_halves(textureLoad(read::picture, pixel, 0, 0).x, textureLoad(read::picture, pixel, 1, 0).x);
}

// For a pass that goes on to store the same pixel.
fn load_unfinished(pixel: vec2u) -> vec4f {
    return unpack_halves(textureLoad(write::picture, pixel, 0).x, textureLoad(write::picture, pixel, 1).x);
}

// With its sign, so it is positive only for water.
fn load_range(pixel: vec2u) -> f32 {
    return unpack2x16float(textureLoad(read::picture, pixel, 1, 0).x).y;
}

// Particles under the surface show through a pixel that `is_water`.
fn store_pixel(pixel: vec2u, color: vec3f, range: f32, is_water: bool) {
    let light = max(finite_or_zero(vec4f(color, range)), vec4f());
    store_texel(pixel, vec4f(light.rgb, select(-light.a, light.a, is_water)));
}

// A pixel of the host's scene is only marked, by a colour below zero, so that the host gets its own back unrounded.
fn store_scene_pixel(pixel: vec2u, range: f32) {
    store_texel(pixel, vec4f(-1.0, -1.0, -1.0, -range));
}

fn is_scene_pixel(stored: vec4f) -> bool {
    return has_scene() && stored.r < 0.0;
}

// A pixel of the viewport, from its samples in the picture.
struct Resolved {
    // The mean of those that we shaded.
    color: vec3f,
    // The share that show the host's scene instead.
    scene_share: f32,
}

fn resolve(at: vec2u) -> Resolved {
    var sum = vec4f();
    var scene_samples = 0.0;
    for (var index = 0u; index < input::supersampling * input::supersampling; index++) {
        let within = vec2u(index % input::supersampling, index / input::supersampling);
        let color = load_texel(at * input::supersampling + within);
        if is_scene_pixel(color) {
            scene_samples += 1.0;
        } else {
            sum += vec4f(color.rgb, 1.0) / (FIREFLY_LEVEL + color.g);
        }
    }
    return Resolved(sum.rgb / max(sum.a, 1e-9), scene_samples / f32(input::supersampling * input::supersampling));
}

// The whole of that pixel, with the host's scene in its share.
fn with_scene(resolved: Resolved, at: vec2u) -> vec3f {
    if resolved.scene_share == 0.0 {
        return resolved.color;
    }
    let scene = scene_color((vec2f(at) + 0.5) / vec2f(engine::viewport()));
    return select(mix(resolved.color, scene, resolved.scene_share), scene, resolved.scene_share > 0.99);
}

// Whether a texel shows what its ray ends on, which is the water, the land or the sky, and not something else in its place.
fn shows_surface(stored: vec4f, ray: ViewRay) -> bool {
    return abs(abs(stored.a) - min(ray.range, HALF_MAX)) <= HALF_ROUNDING * abs(stored.a);
}

// Along the camera's axis, to what a pixel of the viewport shows.
fn distance_shown(at: vec2u) -> f32 {
    let pixel = at * input::supersampling + input::supersampling / 2u;
    let texel = load_texel(pixel);
    if is_scene_pixel(texel) {
        return scene_distance(screen_of(pixel));
    }
    let ray = view_ray(pixel);
    let ahead = dot(ray.direction, camera().forward);
    // The picture's range is a half float. Where it is that of the water or the sky, the depth buffer's is finer.
    if !shows_surface(texel, ray) {
        return abs(texel.a) * ahead;
    }
    return select(ray.range * ahead, NO_SCENE, ray.is_sky);
}
